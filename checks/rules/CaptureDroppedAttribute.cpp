#include "checks/analyses/Captures.h"
#include "checks/analyses/Grid.h"
#include "checks/hip/Capture.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace hiptidy {

using hip::Attribute;
using hip::Feature;

namespace {

struct Wording {
  Feature What;
  StringRef Detail, Lost, Effect, Advice;
};

constexpr Wording Wordings[] = {
    {Feature::Cluster, "cluster", "the cluster dimensions",
     "the graph replays the kernel without clusters",
     "give the kernel __cluster_dims__, which capture keeps, or set the "
     "attribute on the graph's node"},
    {Feature::Prefetch, "prefetch", "the prefetch hint",
     "the graph replays the kernel without it",
     "leave the hint out of the captured launch, or launch outside the graph"},
    {Feature::Cooperative, "cooperative", "the cooperative flag",
     "the graph replays the kernel on an ordinary queue",
     "launch outside the graph on that release; HIP 7.2 keeps the flag"},
    {Feature::AnyOrder, "any-order", "the hipExtAnyOrderLaunch flag",
     "the graph replays the kernel in stream order",
     "put independent kernels on forked streams instead"},
    {Feature::StopEvent, "stop-event", "the stop event",
     "no replay of the graph records it",
     "record the event outside the graph, after launching it"},
    {Feature::PartialBlock, "partial-block", "the last, partial block",
     "the graph leaves its work-items out",
     "round the size up to a multiple of the block"},
};

/// One way in which a launch asks for a feature.
struct Request {
  const Term *When;
  /// The value that asks for it, which decides where the finding goes.
  Value Asks;
  const engine::LaunchAttribute *Through = nullptr;
};

} // namespace

/// Whether the program later puts the cluster shape on a graph's node itself.
static bool restoresCluster(RuleContext &C, const Launch &L) {
  return any_of(C.Events.Calls, [&](const engine::ApiCall &Call) {
    const hip::Effect *Set = Call.Api->find(hip::Effect::SetNodeAttribute);
    return Set && Call.Sequence > L.Sequence &&
           Call.argument(Set->On)->Bounds.contains(
               unsigned(Attribute::ClusterDimension));
  });
}

static const Term *needsClusterAttribute(RuleContext &C, const Launch &L,
                                         const engine::LaunchAttribute &A) {
  domain::Terms &Make = C.Make;
  const Term *IsTrivial = Make.all(map_to_vector(A.Cluster, [&](Value Size) {
    return Make.equal(Size.T, Make.constant(1));
  }));
  const Term *HasOwnShape = engine::takes(Make, L.Kernel.T, [&](const Term *T) {
    const ir::Function *Kernel = C.Events.kernel(T);
    return Kernel && Kernel->Device->Cluster;
  });
  return Make.both(Make.negate(IsTrivial), Make.negate(HasOwnShape));
}

static SmallVector<Request> requests(RuleContext &C, const Launch &L,
                                     Feature What) {
  domain::Terms &Make = C.Make;
  SmallVector<Request> Found;
  auto IfKnown = [&](const Term *When, Value Asks) {
    Found.push_back({Make.both(When, engine::isKnown(Make, Asks.T)), Asks});
  };
  switch (What) {
  case Feature::Cluster:
  case Feature::Prefetch:
    // A direct launch that is cooperative ignores both as well.
    for (const engine::LaunchAttribute &A : L.Attributes) {
      const Term *When = Make.negate(mayBeCooperative(C, L));
      if (What == Feature::Prefetch)
        When = Make.both(hasId(C, A, Attribute::ExtDynDataPrefetch), When);
      else if (!restoresCluster(C, L))
        When = Make.all({hasId(C, A, Attribute::ClusterDimension), When,
                         needsClusterAttribute(C, L, A)});
      else
        continue;
      Found.push_back({When, A.Id, &A});
    }
    break;
  case Feature::Cooperative:
    Found.push_back({Make.truth(true)});
    break;
  case Feature::AnyOrder:
    // Flags that the caller passes in are the caller's choice.
    if (!L.Flags->isVariable())
      IfKnown(Make.isTrue(Make.binary(ir::BinaryOp::And, ir::UInt32, L.Flags.T,
                                      Make.constant(hip::AnyOrderFlag))),
              L.Flags);
    break;
  case Feature::StopEvent:
    IfKnown(Make.isTrue(L.StopEvent.T), L.StopEvent);
    break;
  case Feature::PartialBlock:
    for (const hip::Axis A : hip::AllAxes)
      IfKnown(Make.all({engine::isKnown(Make, L.Block[A].T),
                        Make.less(L.Block[A].T, L.Grid[A].T),
                        Make.isTrue(Make.binary(ir::BinaryOp::Rem, ir::UInt32,
                                                L.Grid[A].T, L.Block[A].T))}),
              L.Grid[A]);
    break;
  }
  return Found;
}

static void check(RuleContext &C, const Launch &L, const Wording &Words,
                  hip::Releases Versions, const Request &R) {
  const Site At = R.Through ? blame(L, L.Where, R.Asks.born()) : siteOf(L);
  const Term *Asks = C.Make.both(R.When, C.runsOn(Versions));
  const Term *Captures = isCapturing(C, L, L.Capture);
  judgeCapture(C, L, L.Capture, [&]() -> const Loss * {
    // What the launch asks for matters only if it is captured.
    if (R.Asks.T && !Captures->isConstant(0) && C.Target.includes(Versions))
      if (const Loss *Lost = R.Through ? findAttributeLoss(C, L, *R.Through)
                                       : domain::findLoss(R.Asks.T))
        return Lost;
    return Asks->isConstant(0) ? nullptr
                               : findCaptureLoss(C, L, L.Stream, L.Capture);
  });
  const Term *Goal = C.Make.both(Captures, Asks);
  if (Goal->isConstant(0))
    return;
  std::optional<engine::Witness> Example =
      C.isSettled(At) ? std::nullopt : findCase(C.Make, L, Goal, L.Stream.T);
  if (!Example)
    return C.judge(At, Goal, {L.Stream.T, L.Capture.T});

  FindingBuilder Out = C.warn(
      At, formatv("capture drops {0} of '{1}' on AMD GPUs with {2}, so {3}",
                  Words.Lost, L.Form->Name, Versions.str(), Words.Effect));
  Scenario How =
      describeLaunch(Scenario::Fault::LostInCapture, C, L, &*Example);
  How.Detail = Words.Detail;
  How.Captured = true;
  if (R.Through)
    explainAttribute(Out, *R.Through,
                     Words.What == Feature::Cluster
                         ? Attribute::ClusterDimension
                         : Attribute::ExtDynDataPrefetch);
  for (const hip::Axis A : hip::AllAxes)
    if (Words.What == Feature::Cluster)
      How.Cluster[A] =
          Range{1, 16}.nearest(Example->value(R.Through->Cluster[A].T));
  explainCapture(Out, L.Capture, L.Stream, *Example);
  Out.reach(L, "the launch is here")
      .advise(Words.Advice)
      .reproduce(std::move(How));
}

/// Finds launch attributes and flags that stream capture loses.
void checkDroppedAttribute(RuleContext &C) {
  for (const Launch &L : C.Events.Launches)
    for (const Wording &Words : Wordings)
      if (std::optional<hip::Releases> Versions =
              hip::lostInCapture(Words.What, *L.Form))
        for (const Request &R : requests(C, L, Words.What))
          check(C, L, Words, *Versions, R);
}

} // namespace hiptidy
