// What becomes of the blocks that a clamp leaves out, and how to tighten one.

#include "checks/analyses/Grid.h"

using namespace llvm;

namespace hiptidy {

bool skipsClampedBlocks(RuleContext &C, const Dimension &D) {
  const ir::Function *Kernel = C.Events.kernel(D.L.Kernel.T);
  // A kernel that is told the size of its grid can stride without gridDim.
  return Kernel && (Kernel->Device->UnstridedAxes & 1 << D.A) &&
         none_of(D.L.KernelArguments, [&](const Value &Arg) {
           bool IsTold = false;
           walk(Arg.T, [&](const Term *T) {
             IsTold |= T == domain::uncast(D.Blocks);
             return !IsTold;
           });
           return IsTold;
         });
}

void tightenClamp(RuleContext &C, FindingBuilder &Out, const Dimension &D,
                  GridFault &Fault) {
  Violation &V = Fault.What;
  if (V.Why != Violation::WideClamp || D.L.Form->Path == hip::WorkItemPath)
    return;
  auto IsTheBound = [&](const Origin *Step) {
    return Step->Kind <= Origin::Compute && Step->Subject &&
           Step->Subject->isConstant(V.Bound);
  };
  const auto Steps = story(D.L.Grid[D.A].O, [&](const Origin *Step) {
    return Step->Kind == Origin::Bound && !story(Step, IsTheBound).empty() &&
           !findStep(Step, Origin::Parameter);
  });
  const ir::Function *Kernel = C.Events.kernel(D.L.Kernel.T);
  const bool MayLoseWork =
      (Kernel && Kernel->Device->IsPassedOver) || skipsClampedBlocks(C, D);
  if (Steps.empty() || (!D.L.InLoop && MayLoseWork))
    return;
  const Origin *Marked = Steps.front();
  const ir::Bound &Written = C.Events.Program.Bounds[Marked->Subject->Number];

  Int Most = Fault.Limit.Max;
  if (Fault.IsWorkItems) {
    // One edit must serve every block size with which the clamp is used.
    const Value Threads = D.L.Block[D.A];
    const Site At = D.site();
    const bool IsFixed = Threads->K == Term::Constant &&
                         !At.In->Function->IsTemplate &&
                         Threads.born() >= At.In->Entered &&
                         Marked->Where.File == At.Where.File &&
                         Marked->Where > At.In->Function->Where &&
                         Marked->Where.Line <= At.Where.Line + 1;
    Most /= IsFixed ? Threads->Bounds.Lo : hip::MaxThreadsPerBlock;
  }
  std::vector<ir::Position> Done;
  for (const ir::Spelling &Text :
       D.L.InLoop ? Written.WithStep : Written.AtClamp) {
    if (!is_contained(Done, Text.Where))
      Out.edit(Text.Where, Text.Text,
               Text.Prefix + domain::toString(Most) + Text.Suffix);
    Done.push_back(Text.Where);
  }
}

} // namespace hiptidy
