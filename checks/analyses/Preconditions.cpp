#include "checks/analyses/Preconditions.h"
#include "checks/ir/Names.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace llvm;

namespace hiptidy {

namespace {
/// The variables that any launch of a trace is tested by, and that a rule asks
/// about. Most traces have none, which spares a walk along each launch's path.
struct TestedVariables {
  SmallPtrSet<const Term *, 4> WaveSizes, Environment;
  bool AreCollected = false;

  static const TestedVariables &of(RuleContext &C);
};
} // namespace

const TestedVariables &TestedVariables::of(RuleContext &C) {
  auto &Tested = C.shared<TestedVariables>();
  if (std::exchange(Tested.AreCollected, true))
    return Tested;
  DenseSet<const domain::Path *> Steps;
  SetVector<const Term *> Terms;
  for (const Launch &L : C.Events.sizedLaunches())
    for (const domain::Path *Step = L.Path;
         Step->Parent && Steps.insert(Step).second; Step = Step->Parent)
      Terms.insert(Step->Condition);
  for (size_t Next = 0; Next < Terms.size(); ++Next) {
    const Term *T = Terms[Next];
    if (T->K != Term::Select && !T->isIdentity())
      Terms.insert(T->Operands.begin(), T->Operands.end());
    if (!T->isVariable())
      continue;
    if (T->isOpaque() && T->K != Term::Select &&
        T->Cause->Subject.ends_with("getenv"))
      Tested.Environment.insert(T);
    else if (const StringRef Name = ownName(T);
             T->Ty.isInteger() && !Name.empty() &&
             ir::namesTopology(Name) == ir::Topology::WaveSize)
      Tested.WaveSizes.insert(T);
  }
  return Tested;
}

bool isOnlyForOtherWaves(RuleContext &C, const Launch &L) {
  const auto &Sizes = TestedVariables::of(C).WaveSizes;
  return !Sizes.empty() && isTestedOnPath(L, [&](const Term *T) {
    return Sizes.contains(T) &&
           !engine::Witness::find(C.Make, *L.Path,
                                  C.Make.equal(T, C.Make.constant(32)));
  });
}

bool needsEnvironment(RuleContext &C, const Launch &L) {
  const auto &Settings = TestedVariables::of(C).Environment;
  return !Settings.empty() && isTestedOnPath(L, [&](const Term *T) {
    return Settings.contains(T) &&
           engine::cannotHold(C.Make, L, C.Make.equal(T, C.Make.constant(0)));
  });
}

} // namespace hiptidy
