#include "checks/analyses/CaptureBans.h"
#include "checks/hip/Capture.h"

using namespace llvm;

namespace hiptidy {

using hip::Ban;
using hip::Effect;

namespace {
struct Wording {
  /// Reads on from "is called".
  StringRef Situation, Advice;
  /// Whether the companions' template shows this kind of fault.
  bool HasCompanion = false;
};
} // namespace

static Wording wordingOf(const hip::Entry &Api, Ban When) {
  const StringRef During = "during a capture";
  switch (When) {
  case Ban::ByMode:
    if (Api.has(Effect::Allocate) || Api.has(Effect::Free))
      return {During,
              "make the call outside the capture, or use hipMallocAsync and "
              "hipFreeAsync",
              true};
    [[fallthrough]];
  case Ban::OnStreamByMode:
  case Ban::OnRecordedEventByMode:
    return {During,
            "make the call after the capture, or capture in relaxed mode",
            !Api.has(Effect::UseEvent)};
  case Ban::DuringOwnCapture:
    return {During, "make the call before the capture begins"};
  case Ban::DuringGlobalCapture:
  case Ban::DuringAnyCapture:
    return {During,
            Api.has(Effect::BlockOnDevice)
                ? "wait after the capture; order captured work with events"
                : "use the asynchronous form on the capturing stream",
            true};
  case Ban::OnCapturingStream:
  case Ban::OnCapturedEvent:
    return {During,
            "make the call after the capture, or skip it when "
            "hipStreamIsCapturing says so",
            true};
  case Ban::BesideBlockingCapture:
    return {"on another stream while a blocking stream is capturing",
            "pass the capturing stream, or create that with "
            "hipStreamNonBlocking"};
  case Ban::OnNullStreamBesideBlockingCapture:
    return {"on the null stream while a blocking stream is capturing",
            "make the call outside the capture, or on a stream of its own"};
  case Ban::OnNullStream:
    return {"on the null stream, which cannot be captured",
            "pass a stream that was created, or hipStreamPerThread"};
  case Ban::OnNullStreamWithCapturedEvent:
    return {"on the null stream, which cannot join the event's capture",
            "wait on a stream that was created"};
  case Ban::OnEventFromBeforeCapture:
    return {"for an event that was recorded before its stream began to capture",
            "record the event after the capture has begun, or make this call "
            "before"};
  case Ban::OnBegunStream:
    return {"on a stream that is capturing already",
            "end the earlier capture first"};
  case Ban::OnIdleStream:
    return {"on a stream that is not capturing",
            "pass the stream that began the capture, while that is open"};
  case Ban::OnForkedStream:
    return {"on a forked stream", "pass the stream that began the capture"};
  case Ban::OnOtherThread:
    return {"by another thread than the one that began the capture",
            "end the capture where it began, or begin it in relaxed mode"};
  }
  llvm_unreachable("covered switch");
}

static std::string consequenceOf(const Effect &Forbid) {
  if (Forbid.Error.empty())
    return "the runtime crashes";
  return ("it fails with " + Forbid.Error +
          (Forbid.Invalidates ? " and invalidates the capture" : ""))
      .str();
}

static void report(RuleContext &C, const engine::Event &At, StringRef Name,
                   const BanCase &Case, const Wording &Words) {
  const OpenCapture &Open = Case.Because;
  std::optional<engine::Witness> Example =
      C.isSettled(siteOf(At)) ? std::nullopt
                              : findCase(C.Make, At, Open.When, Open.Stream.T);
  if (!Example)
    return C.judge(siteOf(At), Open.When, {Open.Stream.T, Open.State.T});
  FindingBuilder Out = C.warn(
      siteOf(At), "'" + Name + "' is called " + Words.Situation + "; " +
                      consequenceOf(*Case.Ban) + ", on " + Case.Where.Text);
  if (const Origin *Record = findStep(Open.Stream.O, HipStep::Record))
    Out.note(Record->Where, "the event is recorded here");
  if (!Open.State->isConstant(engine::NotCapturing))
    explainCapture(Out, Open.State, Open.Stream, *Example);
  for (const engine::Frame *Call = At.Stack; Call->Caller; Call = Call->Caller)
    if (!Call->Function->IsSystem)
      Out.note(Call->CallSite, "'" + Call->Function->Name + "' is called here");
  Out.advise(Words.Advice);
  if (!Words.HasCompanion)
    return;
  Scenario How{Scenario::Fault::IllegalInCapture, Name.str()};
  How.Captured = true;
  if (Open.Begun) {
    How.Mode = Range{hip::GlobalMode, hip::RelaxedMode}.nearest(
        Example->value(Open.Begun->Mode));
    How.OtherThread = Open.Begun->Thread != At.Thread;
  }
  Out.reproduce(std::move(How));
}

static void checkCall(RuleContext &C, const engine::ApiCall &Call) {
  for (const BanCase &Case : findBans(C, Call))
    report(C, Call, Call.Name, Case, wordingOf(*Call.Api, Case.Ban->When));
  judgeCapture(C, Call, Call.Capture, [&] { return findBanLoss(C, Call); });
}

/// Checks a launch that the runtime refuses to capture if \p Given holds.
static void checkLaunch(RuleContext &C, const Launch &L, const Effect &Forbid,
                        const Term *Given, StringRef Advice) {
  const Affected Where = affected(C, Forbid.In, Forbid.OnNvidia);
  Given = C.Make.both(Given, Where.When);
  if (Given->isConstant(0))
    return;
  const OpenCapture Own{C.Make.both(Given, isCapturing(C, L, L.Capture)),
                        nullptr, L.Stream, L.Capture};
  report(C, L, L.Form->Name, {&Forbid, Own, Where},
         {"during a capture", Advice, true});
  judgeCapture(C, L, L.Capture,
               [&] { return findCaptureLoss(C, L, L.Stream, L.Capture); });
}

/// Finds calls that fail because of a capture, or that misuse one.
void checkIllegalCall(RuleContext &C) {
  for (const engine::ApiCall &Call : C.Events.Calls)
    if (Call.Api->has(Effect::Forbid))
      checkCall(C, Call);
  for (const Launch &L : C.Events.Launches) {
    for (const Effect &Forbid : L.Form->api().all(Effect::Forbid))
      checkLaunch(C, L, Forbid, C.Make.truth(true),
                  "launch it outside the capture");
    if (const Effect *Forbid =
            hip::refusedInCapture(hip::Feature::Prefetch, *L.Form))
      for (const engine::LaunchAttribute &A : L.Attributes)
        checkLaunch(C, L, *Forbid,
                    hasId(C, A, hip::Attribute::ExtDynDataPrefetch),
                    "leave the prefetch hint out of the captured launch");
  }
}

} // namespace hiptidy
