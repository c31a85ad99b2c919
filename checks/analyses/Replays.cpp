#include "checks/analyses/Replays.h"

using namespace llvm;

namespace hiptidy {

using engine::ApiCall;
using hip::Effect;

static bool actsOnGraph(const ApiCall &Call, Effect::Kind Does) {
  const Effect *E = Call.Api->find(Does);
  return E && E->Handle == hip::Object::Graph;
}

/// The handle that a call has stored.
static const Term *createdBy(RuleContext &C, const ApiCall &Call) {
  for (const engine::Assignment &A : C.Events.Assignments)
    if (A.Sequence == Call.Sequence && A.New->K == Term::Handle)
      return A.New.T;
  return nullptr;
}

static void noteReplay(RuleContext &C, const ApiCall &Call,
                       const Term *Executable, GraphLife &Life) {
  const auto Graphs =
      alternatives(C.Make, Call.Path->resolve(Call.argument(0).T));
  if (none_of(Graphs,
              [&](domain::Alternative One) { return One.Value == Executable; }))
    return;
  Life.Replays.push_back(&Call);
  for (const auto &[When, Other] : Graphs) {
    // A test that is not understood may be what has the graph captured anew.
    Life.IsUpdated |= any_of(variables(When), std::mem_fn(&Term::isLost));
    if (!Life.Reuse && Other != Executable && Other->K != Term::Constant &&
        (Other->isVariable() || Other->Id < Executable->Id))
      Life.Reuse = &Call;
  }
}

GraphLife followGraph(RuleContext &C, const Launch &Captured) {
  GraphLife Life;
  const Term *Executable = nullptr;
  for (const ApiCall &Call : C.Events.Calls) {
    if (Call.Sequence < Captured.Sequence) {
      if (Call.Api->has(Effect::BeginCapture) && Call.Within == Captured.Within)
        Life.Begin = &Call;
    } else if (!Life.End && Call.Api->has(Effect::EndCapture)) {
      Life.End = &Call;
    } else if (Life.End && Call.Api->has(Effect::DescribeNode)) {
      Life.IsUpdated = true;
    } else if (Life.End && !Executable && actsOnGraph(Call, Effect::Create)) {
      Executable = createdBy(C, Call);
    } else if (Executable && actsOnGraph(Call, Effect::Destroy)) {
      Life.IsDestroyed |= Call.argument(0).T == Executable;
    } else if (Executable && Call.Name == "hipGraphLaunch") {
      noteReplay(C, Call, Executable, Life);
    }
  }
  return Life;
}

} // namespace hiptidy
