#include "checks/analyses/CaptureBans.h"
#include "checks/hip/Capture.h"

using namespace llvm;

namespace hiptidy {
namespace {

/// A call that puts work on a stream.
struct Work {
  const engine::Event &At;
  StringRef Name;
  const hip::Entry &Api;
  Value Stream, Capture;
  ArrayRef<Value> Arguments;
};

} // namespace

static void report(RuleContext &C, const Work &W, const Term *Goal,
                   const OpenCapture &Open, StringRef Detail,
                   hip::Releases Versions, const Twine &Problem,
                   const Twine &Advice) {
  const Site At = Detail == "call" ? siteOf(W.At)
                                   : blame(W.At, W.At.Where, W.Stream.born());
  const Affected Where = affected(C, Versions, Detail != "call");
  Goal = C.Make.all({Open.When, Goal, Where.When});
  if (Goal->isConstant(0))
    return;
  std::optional<engine::Witness> Example =
      C.isSettled(At) ? std::nullopt
                      : findCase(C.Make, W.At, Goal, Open.Stream.T);
  if (!Example)
    return C.judge(At, Goal, {Open.Stream.T, Open.State.T});
  FindingBuilder Out =
      C.warn(At, "'" + W.Name + "' " + Problem +
                     "; it runs at once and is missing from the graph, on " +
                     Where.Text);
  explainCapture(Out, Open.State, Open.Stream, *Example);
  Scenario How{Scenario::Fault::EscapedWork, W.Api.Name.str(), Detail.str()};
  How.Captured = true;
  Out.reach(W.At, "the work is issued here")
      .advise(Advice)
      .reproduce(std::move(How));
}

/// Whether captured work is given one of the pointers that \p W is.
static bool sharesMemoryWithGraph(RuleContext &C, const Work &W) {
  auto IsShared = [&](const Value &Arg) {
    return Arg->isVariable() &&
           (Arg->Ty.Kind == ir::Type::Other || !Arg->isInput()) &&
           any_of(W.Arguments,
                  [&](const Value &Own) { return Own.T == Arg.T; });
  };
  return any_of(C.Events.Launches, [&](const Launch &L) {
    return L.Capture->Bounds.Hi >= engine::FirstCapture &&
           any_of(L.KernelArguments, IsShared);
  });
}

/// Whether the host waits for the stream of \p W before the capture ends, which
/// shows that the work is meant to run at once.
static bool isAwaited(RuleContext &C, const Work &W, const OpenCapture &Open) {
  return any_of(C.Events.Calls, [&](const engine::ApiCall &Call) {
    const Term *Awaited =
        Call.Api->has(hip::Effect::BlockOnStream)  ? Call.Stream.T
        : Call.Api->has(hip::Effect::BlockOnEvent) ? Call.RecordedOn.T
                                                   : nullptr;
    return Awaited == W.Stream.T && Call.Sequence > W.At.Sequence &&
           any_of(openCaptures(C, Call), [&](const OpenCapture &Later) {
             return Later.Begun == Open.Begun;
           });
  });
}

/// A call that \p MayFail because of a capture is left to another check.
static void check(RuleContext &C, const Work &W, bool MayFail) {
  domain::Terms &Make = C.Make;
  const hip::Effect *Escape = W.Api.find(hip::Effect::Escape);
  if (Escape)
    report(C, W, Make.truth(true),
           {isCapturing(C, W.At, W.Capture), nullptr, W.Stream, W.Capture},
           "call", Escape->In, "is not captured",
           "use a form that is captured on those releases, or make the call "
           "outside the capture");

  const Term *IsDefault = usesNullStream(C, W.Stream);
  // A member or an element may be another name for the capturing stream.
  const bool IsApart = (W.Stream->K == Term::Handle ||
                        W.Stream->isConstant(hip::PerThreadStream) ||
                        (W.Stream->K == Term::Symbol && W.Stream->isInput())) &&
                       W.Capture->Bounds.Hi < engine::FirstCapture;
  for (const OpenCapture &Open : openCaptures(C, W.At)) {
    // Other threads go about their own business.
    if (MayFail || Open.thread() != W.At.Thread)
      continue;
    report(C, W, IsDefault, Open, "null-stream", hip::OtherStreamsEscape,
           "uses the null stream during a capture",
           "pass the capturing stream");
    if (Open.Begun && IsApart && sharesMemoryWithGraph(C, W) &&
        !isAwaited(C, W, Open))
      report(
          C, W, engine::isKnown(Make, W.Capture.T), Open, "other-stream",
          hip::OtherStreamsEscape,
          "works on the graph's data, but on a stream that is not part of the "
          "capture",
          "pass the capturing stream, or fork this one from it with an event");
  }
  judgeCapture(C, W.At, W.Capture, [&]() -> const Loss * {
    if (!IsDefault->isConstant(0))
      return findCaptureLoss(C, W.At);
    // Work on a stream whose capture was lost is either captured or after it.
    const bool IsOwnCapture = any_of(W.At.Capturing, [&](const auto &Stream) {
      return Stream.Key == W.Stream.T;
    });
    if (IsOwnCapture && !(Escape && C.Target.includes(Escape->In)))
      return nullptr;
    return findCaptureLoss(C, W.At, W.Stream, W.Capture);
  });
}

/// Finds work that runs at once during a capture, and is missing from the
/// graph.
void checkEscapedWork(RuleContext &C) {
  for (const Launch &L : C.Events.Launches)
    if (L.Form->usesStream())
      check(C,
            {L, L.Form->api().Name, L.Form->api(), L.Stream, L.Capture,
             L.KernelArguments},
            /*MayFail=*/false);
  for (const engine::ApiCall &Call : C.Events.Calls) {
    // A call that waits for its own work is meant to run at once.
    if (!Call.Stream.T || !Call.Api->has(hip::Effect::Enqueue) ||
        Call.Api->has(hip::Effect::BlockOnStream))
      continue;
    check(
        C,
        {Call, Call.Name, *Call.Api, Call.Stream, Call.Capture, Call.Arguments},
        !findBans(C, Call).empty());
  }
}

} // namespace hiptidy
