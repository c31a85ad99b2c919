#include "checks/engine/Engine.h"
#include "checks/engine/Interpreter.h"
#include <map>

using namespace llvm;

namespace hiptidy::engine {
namespace {

class Scheduler {
public:
  Scheduler(const ir::Program &P, function_ref<void(Trace &)> Consume)
      : P(P), Facts(P), Consume(Consume), Reached(P.Functions.size()) {}

  Coverage run() {
    for (ir::FunctionId Id = 0; Id < P.Functions.size(); ++Id)
      if (Facts.isEntryPoint(Id))
        start({Id, Source::Input});
    // What is left has no caller that was seen to call it. Code that has its
    // address may pass anything; of other callers nothing is known.
    for (const bool Called : {false, true})
      for (auto [Id, F] : enumerate(P.Functions))
        if (!Reached[Id] && Facts[Id].IsCalled == Called && !F.IsSystem &&
            Facts[Id].has(Summary::UsesHip) && !F.Body.empty())
          start({ir::FunctionId(Id), Facts[Id].IsAddressTaken && !F.IsMethod
                                         ? Source::Input
                                         : Source::Unknown});
    pairWithFreezers();
    listLaunches();
    return std::move(Result);
  }

private:
  void start(const EntryPoint &Entry) {
    Trace T(P);
    Interpreter Machine(Facts, T);
    Machine.run(Entry);
    Consume(T);
    Reached |= Machine.Reached;
    if (Entry.After)
      return;
    Entries.push_back(Entry);
    if (Machine.IsExhausted)
      Result.Exhausted.push_back(Entry.Function);
    for (const uint32_t Global : Machine.FrozenGlobals)
      Freezers.try_emplace(Global, Entry.Function);
  }

  /// One function may keep the current device in a global for another to use.
  void pairWithFreezers() {
    for (const auto &[Global, Freezer] : Freezers)
      for (EntryPoint Entry : Entries)
        if (Entry.Function != Freezer && !P.Functions[Freezer].IsMain &&
            !P.Functions[Entry.Function].IsMain &&
            Facts.reaches(Entry.Function, Global)) {
          Entry.After = Freezer;
          start(Entry);
        }
  }

  void listLaunches() {
    for (const unsigned Id : Reached.set_bits())
      for (const ir::Instruction &I : P.Functions[Id].Body)
        if (I.Op == ir::Opcode::Call && Facts[I.Immediate].Launch && I.Where)
          Result.Launches.push_back(I.Where);
  }

  const ir::Program &P;
  const Summaries Facts;
  function_ref<void(Trace &)> Consume;
  BitVector Reached;
  std::vector<EntryPoint> Entries;
  std::map<uint32_t, ir::FunctionId> Freezers;
  Coverage Result;
};

} // namespace

Coverage interpret(const ir::Program &P, function_ref<void(Trace &)> Consume) {
  return Scheduler(P, Consume).run();
}

} // namespace hiptidy::engine
