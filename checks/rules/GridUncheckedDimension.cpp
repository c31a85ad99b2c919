#include "checks/analyses/Grid.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace hiptidy {

/// Finds inputs that reach a grid dimension with no bound.
void checkUncheckedDimension(RuleContext &C) {
  for (const Launch &L : C.Events.sizedLaunches()) {
    std::optional<FindingBuilder> Out;
    for (const hip::Axis A : {hip::Y, hip::Z, hip::X}) {
      const Dimension D(C, L, A);
      if (!Out && C.isSettled(D.site()))
        continue;
      std::optional<GridFault> Fault = findGridFault(C, D);
      if (!Fault || Fault->IsWorkItems ||
          Fault->What.Why != Violation::Unchecked)
        continue;
      if (Out) {
        recordInputs(*Out, D.Blocks, Fault->What);
        Out->advise(
            formatv("dimension {0} has no bound either; it comes from {1}",
                    axisName(A), quote(Fault->What.Input, "an input")));
        continue;
      }
      Out.emplace(C.warn(
          D.site(),
          formatv(
              "grid dimension {0} can exceed the limit of {1} blocks; {2} {3}",
              axisName(A), Fault->Limit.Max, D.form(), Fault->Limit.Where)));
      explainFault(C, *Out, D, *Fault);
    }
    if (Out)
      Out->advise("reject larger sizes first, launch in chunks, or clamp the "
                  "grid and let the kernel loop over the rest");
    for (const hip::Axis A : hip::AllAxes)
      judgeBlockCount(C, {C, L, A});
  }
}

} // namespace hiptidy
