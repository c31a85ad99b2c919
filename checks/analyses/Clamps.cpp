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
  if (Steps.empty())
    return;
  const ir::Bound &Written =
      C.Events.Program.Bounds[Steps.front()->Subject->Number];
  if (Written.Axis != D.A)
    return;

  Int Most = Fault.Limit.Max;
  if (Fault.IsWorkItems) {
    // One edit must serve every block size with which the clamp is used.
    const Value Threads = D.L.Block[D.A];
    const bool IsFixed = Threads->K == Term::Constant && !Written.IsShared &&
                         Threads.born() >= D.L.Stack->Entered;
    Most /= IsFixed ? Threads->Bounds.Lo : hip::MaxThreadsPerBlock;
  }
  for (const ir::Spelling &Text : Written.Spellings)
    Out.edit(Text.Where, Text.Text,
             Text.Prefix + domain::toString(Most) + Text.Suffix);
}

} // namespace hiptidy
