#include "checks/analyses/Captures.h"
#include "checks/analyses/Grid.h"
#include "checks/hip/Attributes.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace hiptidy {

using hip::Attribute;

static void checkShape(RuleContext &C, const Launch &L,
                       const std::array<Value, 3> &Cluster, const Term *Given,
                       const engine::LaunchAttribute *Through) {
  domain::Values &Make = C.Make;
  auto Report = [&](Value Size, const Term *Goal, StringRef Detail, hip::Axis A,
                    const Twine &Problem, const Twine &Advice) {
    const Site At =
        blame(L, L.GridArgument, std::max(Size.born(), Cluster[A].born()));
    std::optional<Violation> V =
        C.isSettled(At)
            ? std::nullopt
            : findViolation(Make, L, Size.T, Make.both(Given, Goal));
    if (!V)
      return;
    V->Test = nullptr;
    // hipDrvLaunchKernelEx computes the test, and ignores the result.
    FindingBuilder Out =
        C.warn(At, Problem + "; '" + L.Form->Name +
                       (L.Form->Path == hip::DriverPath && Detail != "zero"
                            ? "' does not reject that"
                            : "' then fails") +
                       " on AMD GPUs with " + hip::ClusterReleases.str());
    Scenario How =
        describeLaunch(Scenario::Fault::InvalidCluster, C, L, &V->Example);
    How.Detail = Detail;
    How.Axis = A;
    for (const hip::Axis Each : hip::AllAxes)
      How.Cluster[Each] = V->Example.value(Cluster[Each].T);
    if (const Origin *Set = findStep(Cluster[A].O, Origin::Literal))
      Out.note(Set->Where, formatv("the cluster's {0} is {1}", axisName(A),
                                   How.Cluster[A]));
    if (Through)
      explainAttribute(Out, *Through, Attribute::ClusterDimension);
    explainSize(C, Out, L, Size, *V);
    Out.advise(Advice).reproduce(std::move(How));
  };

  // A shape that the caller passes in is the caller's choice.
  if (any_of(Cluster, [](const Value &Size) {
        return domain::uncast(Size.T)->isVariable();
      }))
    return;
  const Term *Blocks = Make.constant(1);
  for (const hip::Axis A : hip::AllAxes) {
    Blocks = Make.binary(ir::BinaryOp::Mul, ir::UInt64, Blocks, Cluster[A].T);
    if (!Cluster[A]->HasInput)
      Report({Cluster[A].T,
              Cluster[A].O || !Through ? Cluster[A].O : Through->Id.O},
             Make.equal(Cluster[A].T, Make.constant(0)), "zero", A,
             formatv("cluster dimension {0} is zero", axisName(A)),
             "give each dimension of the cluster at least 1");
  }
  if (!Blocks->HasInput)
    Report({Blocks, Cluster[hip::X].O},
           Make.above(Blocks, hip::MaxClusterBlocks), "size", hip::X,
           formatv("the cluster has more than {0} blocks, the most that a GPU "
                   "is known to take",
                   hip::MaxClusterBlocks),
           "ask hipOccupancyMaxPotentialClusterSize for the limit");
  for (const hip::Axis A : hip::AllAxes) {
    const Term *Rest =
        Make.binary(ir::BinaryOp::Rem, ir::UInt32, L.Grid[A].T, Cluster[A].T);
    // The default tier leaves a number of blocks that the caller passes to the
    // caller.
    if (C.Settings.Strict || !domain::uncast(L.Grid[A].T)->isVariable())
      Report(L.Grid[A],
             Make.all({Make.isTrue(Cluster[A].T),
                       engine::isKnown(Make, Cluster[A].T), Make.isTrue(Rest)}),
             "divide", A,
             formatv("grid dimension {0} {1} a multiple of the cluster's",
                     axisName(A),
                     Rest->K == Term::Constant ? "is not" : "need not be"),
             "round the grid up to a multiple of the cluster");
  }
}

/// Finds clusters that are empty, too large, or do not divide the grid.
void checkInvalidCluster(RuleContext &C) {
  domain::Values &Make = C.Make;
  if (!C.Target.includes(hip::ClusterReleases, hip::AnyGpu))
    return;
  for (const Launch &L : C.Events.sizedLaunches()) {
    // The kernel's own shape overrides an attribute.
    const ir::Function *Kernel = C.Events.kernel(L.Kernel.T);
    if (Kernel && Kernel->Device->Cluster) {
      std::array<Value, 3> Shape;
      for (auto [Size, Fixed] : zip(Shape, *Kernel->Device->Cluster))
        Size = {Make.constant(Fixed),
                new (Make.Arena) Origin{Origin::Literal, Kernel->Where, 0,
                                        Make.constant(Fixed)}};
      checkShape(C, L, Shape, Make.truth(true), nullptr);
      continue;
    }
    for (const engine::LaunchAttribute &A : L.Attributes)
      if (const Term *Given = hasId(C, A, Attribute::ClusterDimension);
          !Given->isConstant(0))
        checkShape(C, L, A.Cluster, Given, &A);
  }
}

} // namespace hiptidy
