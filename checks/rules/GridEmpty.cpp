#include "checks/analyses/Grid.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace hiptidy {

/// Finds grid dimensions that are, or can be, zero.
void checkGridEmpty(RuleContext &C) {
  for (const Launch &L : C.Events.sizedLaunches())
    for (const hip::Axis A : hip::AllAxes) {
      const Dimension D(C, L, A);
      const Term *Size = L.Grid[A].T;
      const Term *IsEmpty = C.Make.equal(Size, C.Make.constant(0));
      if (C.needsJudging(L, Verdict::Strict))
        C.judge(L, L.Path->range(Size).Lo > 0 ||
                           engine::cannotHold(C.Make, L, IsEmpty)
                       ? Verdict::Safe
                       : Verdict::Strict);
      // A size that was cut to zero, or never set, is another mistake.
      if (C.isSettled(D.site()) ||
          (!C.Settings.Strict && !Size->isConstant(0)) || !L.Grid[A].O ||
          (IsEmpty->isConstant(1) && findStep(L.Grid[A].O, Origin::Cut)))
        continue;
      std::optional<Violation> V = findViolation(C.Make, L, Size, IsEmpty);
      if (!V) {
        C.judge(D.site(), IsEmpty, Size);
        continue;
      }
      V->Test = nullptr;
      FindingBuilder Out = C.warn(
          D.site(),
          formatv("grid dimension {0} {1} zero; {2} then fails, on AMD GPUs "
                  "with {3} and on NVIDIA GPUs",
                  axisName(A), V->Why == Violation::Always ? "is" : "can be",
                  D.form(), hip::Releases().str()));
      explainSize(C, Out, L, L.Grid[A], *V);
      Scenario How =
          describeLaunch(Scenario::Fault::EmptyGrid, C, L, &V->Example);
      How.Axis = A;
      How.Grid[A] = 0;
      Out.advise(
             "round the count up, and skip the launch when there is no work")
          .reproduce(std::move(How));
    }
}

} // namespace hiptidy
