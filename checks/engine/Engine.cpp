#include "checks/engine/Engine.h"
#include "checks/engine/Interpreter.h"
#include "checks/engine/Verdict.h"

using namespace llvm;

namespace hiptidy::engine {

/// The globals from whose first contents any of \p Roots is computed.
static SetVector<uint32_t> globalsIn(ArrayRef<const Term *> Roots) {
  SetVector<uint32_t> Globals;
  SetVector<const Term *> Seen(Roots.begin(), Roots.end());
  for (size_t Next = 0; Next < Seen.size(); ++Next) {
    const Term *T = Seen[Next];
    if (T->K == Term::Static && T->Number >= 0)
      Globals.insert(T->Number);
    Seen.insert(T->Operands.begin(), T->Operands.end());
  }
  return Globals;
}

static SmallVector<const Term *> launchSizes(const Trace &T) {
  SmallVector<const Term *> Sizes;
  for (const Launch &L : T.sizedLaunches())
    for (const Value &Size : concat<const Value>(L.Grid, L.Block))
      Sizes.push_back(Size.T);
  return Sizes;
}

/// The devices and handles that a trace uses, and what it calls unseen.
static SmallVector<const Term *> handlesAndCallees(const Trace &T) {
  SmallVector<const Term *> Used(T.UnknownCallees);
  for (const Launch &L : T.Launches)
    Used.append({L.Device.T, L.Stream.T, L.Kernel.T});
  for (const LibraryLaunch &L : T.LibraryLaunches)
    Used.append({L.Device.T, L.Stream.T});
  for (const ApiCall &Call : T.Calls)
    if (!Call.Api->has(hip::Effect::Destroy) &&
        (Call.Stream.T || Call.TheEvent.T))
      Used.append({Call.Device.T, Call.Stream.T, Call.TheEvent.T});
  llvm::erase(Used, nullptr);
  return Used;
}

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
    for (const uint32_t Global : globalsIn(handlesAndCallees(T)))
      Result.GlobalReaders.emplace_back(P.Globals[Global].Identity, Self);
    for (const uint32_t Global : globalsIn(launchSizes(T)))
      Result.SizeReaders.emplace_back(P.Globals[Global].Identity, Self);
    for (HandleSite &Seen : T.Stored->handleSites()) {
      Seen.Entry = Self;
      Result.HandleSites.push_back(std::move(Seen));
    }
  }
  return Result;
}

} // namespace hiptidy::engine
