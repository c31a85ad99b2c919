#include "checks/analyses/Captures.h"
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

/// Reports a cooperative grid that is too large for any GPU, whatever the
/// input.
static void checkResidency(RuleContext &C, const Launch &L) {
  // Capture skips the runtime's test.
  if (!C.Target.includes({}) || L.Capture->Bounds.Hi >= engine::FirstCapture ||
      (!L.Form->isCooperative() &&
       L.Path->range(mayBeCooperative(C, L)).Lo < 1))
    return;
  const auto Least = [&](ArrayRef<Value> Sizes) {
    Int Product = 1;
    for (const Value &Size : Sizes)
      Product *= L.Path->range(Size.T).Lo;
    return Product;
  };
  const Int Blocks = Least(L.Grid);
  if ((Blocks <= hip::MaxResidentBlocks &&
       Blocks * Least(L.Block) <= hip::MaxResidentThreads) ||
      !findCase(C.Make, L, C.Make.truth(true)))
    return;
  C.warn(Dimension(C, L, hip::X).site(),
         "the cooperative grid has more blocks than any known GPU can hold at "
         "once; '" +
             L.Form->Name +
             "' then fails with "
             "hipErrorCooperativeLaunchTooLarge on AMD GPUs with " +
             hip::Releases().str())
      .reach(L, "the launch is here")
      .advise(
          "size the grid with hipOccupancyMaxActiveBlocksPerMultiprocessor, "
          "and let the kernel loop over the rest");
}

/// Finds grids that are, or whose bound allows them to be, above the limit.
void checkGridExceedsLimit(RuleContext &C) {
  for (const Launch &L : C.Events.sizedLaunches()) {
    for (const hip::Axis A : hip::AllAxes) {
      const Dimension D(C, L, A);
      check(C, D);
      judgeBlockCount(C, D);
    }
    checkResidency(C, L);
  }
}

} // namespace hiptidy
