#include "checks/engine/Engine.h"
#include "checks/engine/Interpreter.h"
#include "checks/engine/Verdict.h"

using namespace llvm;

namespace hiptidy::engine {

Coverage interpret(const ProgramInfo &Facts, const Task &Work,
                   function_ref<void(Trace &)> Consume) {
  const ir::Program &P = Facts.Program;
  Coverage Result;
  DenseSet<ir::FunctionId> Reached;
  CallHistory PlainCalls;
  for (const EntryPoint &Entry : Work.Entries) {
    if (Entry.IsLeftOver && Reached.contains(Entry.Function))
      continue;
    Trace T(P);
    Interpreter Machine(Facts, PlainCalls, T);
    Machine.run(Entry);
    Consume(T);
    for (const ir::FunctionId Id : Machine.Reached)
      if (Facts[Id].has(FunctionInfo::UsesHip) && Reached.insert(Id).second)
        Result.Reached.push_back(P.Functions[Id].Identity);
    for (const ir::FunctionId Id : Machine.Escaped)
      Result.Escaped.push_back(P.Functions[Id].Identity);
    if (Entry.After)
      continue;
    const ir::Digest Self = P.Functions[Entry.Function].Identity;
    if (Machine.IsExhausted || hasSearchedTooLong(T.Make))
      Result.Exhausted.push_back(Self);
    for (const uint32_t Global : Machine.FrozenGlobals)
      Result.Freezers.emplace_back(P.Globals[Global].Identity, Self);
  }
  return Result;
}

} // namespace hiptidy::engine
