#include "checks/engine/Engine.h"
#include "checks/engine/Interpreter.h"
#include "checks/engine/Verdict.h"

using namespace llvm;

namespace hiptidy::engine {

Coverage interpret(Summaries &Known, const Task &Work,
                   function_ref<void(Trace &)> Consume) {
  const ir::Program &P = Known.Facts.Program;
  Known.beginTask();
  Coverage Result;
  DenseSet<ir::FunctionId> Reached;
  for (const EntryPoint &Entry : Work.Entries) {
    if (Entry.IsLeftOver && Reached.contains(Entry.Function))
      continue;
    Trace T(P, Known.Hints);
    Interpreter Machine(Known, T);
    Machine.run(Entry);
    T.Stored.emplace(T, Entry.Assumed);
    Consume(T);
    for (const ir::FunctionId Id : Machine.Covered.Reached)
      if (Reached.insert(Id).second)
        Result.Reached.push_back(P.Functions[Id].Identity);
    for (const ir::FunctionId Id : Machine.Covered.Escaped)
      Result.Escaped.push_back(P.Functions[Id].Identity);
    if (Entry.After || !Entry.Assumed.empty())
      continue;
    const ir::Digest Self = P.Functions[Entry.Function].Identity;
    for (const ir::FunctionId Id : Machine.Covered.Exhausted)
      Result.Exhausted.push_back(P.Functions[Id].Identity);
    if (hasSearchedTooLong(T.Make))
      Result.Exhausted.push_back(Self);
    for (const uint32_t Global : Machine.WrittenGlobals)
      Result.GlobalWriters.emplace_back(P.Globals[Global].Identity, Self);
    for (HandleSite &Seen : T.Stored->handleSites()) {
      Seen.Entry = Self;
      Result.HandleSites.push_back(std::move(Seen));
    }
  }
  return Result;
}

} // namespace hiptidy::engine
