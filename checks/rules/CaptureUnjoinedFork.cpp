#include "checks/analyses/Captures.h"
#include "checks/hip/Capture.h"

using namespace llvm;

namespace hiptidy {

static void check(RuleContext &C, const engine::PendingFork &Fork) {
  domain::Terms &Make = C.Make;
  const Term *IsUnjoined = Make.all({Fork.IsMember, Make.isTrue(Fork.HasWork.T),
                                     Make.negate(Make.isTrue(Fork.IsJoined))});
  const Term *Goal =
      Make.all({IsUnjoined, engine::isKnown(Make, Fork.Capture.T),
                engine::isKnown(Make, Fork.HasWork.T),
                engine::isKnown(Make, Fork.IsJoined)});
  // A helper that only ends the capture cannot know what was forked.
  const Origin *Forked = findStep(Fork.Capture.O, HipStep::Fork);
  const Site At = blame(Fork, Fork.Where, Forked ? Forked->Born : 0);
  const Origin *Work = findStep(Fork.HasWork.O, HipStep::Work);
  C.explain(Fork, Work ? Work->Where : Fork.Where,
            "a forked stream has work that is not seen to be joined on every "
            "path");
  std::optional<engine::Witness> Example =
      findCase(Make, Fork, Goal, Fork.Stream);
  if (!Example)
    return C.judge(At, IsUnjoined,
                   {Fork.IsJoined, Fork.HasWork.T, Fork.Capture.T});

  FindingBuilder Out = C.warn(
      At, Twine("the capture ") + (Goal->isConstant(1) ? "ends" : "can end") +
              " while a forked stream has work that is not joined; "
              "'hipStreamEndCapture' then fails with "
              "hipErrorStreamCaptureUnjoined on AMD GPUs with " +
              hip::UnjoinedForkFails.str());
  explainCapture(Out, Fork.Capture, {}, *Example);
  if (Work)
    Out.note(Work->Where, "this work is not waited for");
  Out.reach(Fork, "the capture ends here")
      .advise("on every path, record an event on the forked stream and wait "
              "for it on the capturing one")
      .reproduce({Scenario::Fault::UnjoinedFork, "hipStreamEndCapture"});
}

/// Finds forked streams that are not joined before their capture ends.
void checkUnjoinedFork(RuleContext &C) {
  if (!C.Target.includes(hip::UnjoinedForkFails, hip::AnyGpu))
    return;
  for (const engine::ApiCall &Call : C.Events.Calls)
    if (Call.Api->has(hip::Effect::EndCapture) && Call.Stream.T)
      judgeCapture(C, Call, Call.Capture, [&] {
        return findCaptureLoss(C, Call, Call.Stream, Call.Capture);
      });
  for (const engine::PendingFork &Fork : C.Events.PendingForks)
    check(C, Fork);
}

} // namespace hiptidy
