#include "checks/analyses/Grid.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace hiptidy {

static void check(RuleContext &C, const Dimension &D) {
  if (C.isSettled(D.site()))
    return;
  std::optional<GridFault> Fault = findGridFault(C, D);
  if (!Fault || Fault->IsWorkItems || Fault->What.Why == Violation::Unchecked)
    return;
  FindingBuilder Out = C.warn(
      D.site(),
      formatv("grid dimension {0} {1} the limit of {2} blocks; {3} {4}",
              axisName(D.A),
              Fault->What.Why == Violation::Always ? "exceeds" : "can exceed",
              Fault->Limit.Max, D.form(), Fault->Limit.Where));
  explainFault(C, Out, D, *Fault);
  Out.advise(Fault->What.Test && Fault->What.Why != Violation::Always
                 ? formatv("lower the bound to {0}", Fault->Limit.Max).str()
                 : "launch in chunks, or clamp the grid and let the kernel "
                   "loop over the rest");
}

/// Finds grids that are, or whose bound allows them to be, above the limit.
void checkGridExceedsLimit(RuleContext &C) {
  for (const Launch &L : C.Events.Launches)
    for (const hip::Axis A : hip::AllAxes) {
      const Dimension D(C, L, A);
      check(C, D);
      judgeBlockCount(C, D);
    }
}

} // namespace hiptidy
