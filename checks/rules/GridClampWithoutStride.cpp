#include "checks/analyses/Grid.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace hiptidy {

using domain::uncast;

/// If \p Size is the lesser of a count and a bound that no input decides, the
/// condition under which the count is cut, and the count.
static std::optional<domain::Alternative> clampedCount(RuleContext &C,
                                                       const Term *Size) {
  Size = uncast(Size);
  if (Size->K != Term::Choice || !(*Size)[0]->is(ir::BinaryOp::Less))
    return std::nullopt;
  const Term *Test = (*Size)[0];
  if (uncast((*Test)[0]) != uncast((*Size)[1]) ||
      uncast((*Test)[1]) != uncast((*Size)[2]))
    return std::nullopt;
  const bool CountFirst = (*Test)[0]->HasInput;
  const Term *Count = (*Test)[!CountFirst], *Bound = (*Test)[CountFirst];
  if (!Count->HasInput || Bound->HasInput)
    return std::nullopt;
  return domain::Alternative{
      C.Make.both(C.Make.less(Bound, Count), engine::isKnown(C.Make, Bound)),
      Count};
}

/// Whether another launch of the kernel may take care of the rest.
static bool isFollowedUp(RuleContext &C, const Launch &L) {
  const auto IsRepeat = [&](const Launch &Other) {
    return Other.Where != L.Where ||
           std::ranges::equal(Other.KernelArguments, L.KernelArguments,
                              [](Value A, Value B) { return A.T == B.T; });
  };
  // A loop that launches it again with the same arguments gets no further.
  const bool OnlyRepeats =
      L.InLoop && all_of(C.Events.Launches, IsRepeat) &&
      count_if(C.Events.Launches,
               [&](const Launch &Other) { return Other.Where == L.Where; }) > 1;
  return (L.InLoop && !OnlyRepeats) ||
         any_of(C.Events.Launches, [&](const Launch &Other) {
           return Other.Kernel.T == L.Kernel.T && Other.Sequence > L.Sequence &&
                  any_of(hip::AllAxes,
                         [&](hip::Axis A) {
                           return Other.Grid[A].T != L.Grid[A].T;
                         }) &&
                  findCase(C.Make, Other, follows(C.Make, L, Other));
         });
}

/// Whether another dimension may take what does not fit in this one.
static bool isSpread(const Dimension &D, const Term *Count) {
  bool Found = false;
  for (const hip::Axis Other : hip::AllAxes)
    if (Other != D.A)
      walk(D.L.Grid[Other].T, [&](const Term *T) {
        Found |= T == uncast(Count);
        return !Found;
      });
  return Found;
}

/// Finds clamped grids whose kernel does not loop, so that work is skipped.
void checkClampWithoutStride(RuleContext &C) {
  for (const Launch &L : C.Events.sizedLaunches())
    for (const hip::Axis A : hip::AllAxes) {
      const Dimension D(C, L, A);
      const std::optional<domain::Alternative> Count =
          clampedCount(C, D.Blocks);
      if (!Count || C.isSettled(D.site()) || !skipsClampedBlocks(C, D) ||
          isSpread(D, Count->Value) || isFollowedUp(C, L))
        continue;
      std::optional<Violation> V =
          findViolation(C.Make, L, Count->Value, Count->When);
      if (!V)
        continue;
      const ir::Function &Kernel = *C.Events.kernel(L.Kernel.T);
      Scenario How =
          describeLaunch(Scenario::Fault::SkippedWork, C, L, &V->Example);
      How.Axis = A;
      How.Limit = How.Grid[A];
      How.Grid[A] = V->Example.value(Count->Value);
      V->Test = nullptr;

      FindingBuilder Out =
          C.warn(D.site(), formatv("grid dimension {0} is clamped, but the "
                                   "kernel does not loop over it; "
                                   "the rest of the work is silently skipped, "
                                   "with any HIP release on any GPU",
                                   axisName(A)));
      explainSize(C, Out, L, {Count->Value, L.Grid[A].O}, *V);
      Out.note((*uncast(D.Blocks))[0]->Where,
               formatv("it is clamped to {0} here", How.Limit))
          .note(Kernel.Where,
                formatv("'{0}' uses blockIdx.{1}, but not gridDim.{1}",
                        Kernel.Name, axisName(A)))
          .advise(formatv("loop in the kernel: for (size_t i = blockIdx.{0}; i "
                          "< count; i += gridDim.{0})",
                          axisName(A)))
          .reproduce(std::move(How));
    }
}

} // namespace hiptidy
