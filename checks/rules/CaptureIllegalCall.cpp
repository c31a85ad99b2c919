#include "checks/analyses/Captures.h"

using namespace llvm;

namespace hiptidy {

using hip::Ban;

namespace {
/// The values of hipStreamCaptureMode.
enum Mode { Global, ThreadLocal, Relaxed };
} // namespace

/// The test of hip_internal.hpp: a thread that is not relaxed must respect its
/// own captures that are not, and if it is global, everyone's that are global.
static const Term *isRestricted(RuleContext &C, const engine::ApiCall &Call,
                                const OpenCapture &Open) {
  domain::Terms &Make = C.Make;
  auto Is = [&](const Term *Actual, Mode Wanted) {
    return engine::takes(Make, Actual,
                         [&](const Term *T) { return T->isConstant(Wanted); });
  };
  const Term *Captures = Open.Begun ? Open.Begun->Mode : Make.constant(Global);
  if ((Open.Begun ? Open.Begun->Thread : 0) != Call.Thread)
    return Make.both(Is(Call.ThreadMode, Global), Is(Captures, Global));
  return Make.both(
      Make.either(Is(Call.ThreadMode, Global),
                  Is(Call.ThreadMode, ThreadLocal)),
      Make.either(Is(Captures, Global), Is(Captures, ThreadLocal)));
}

static void report(RuleContext &C, const engine::Event &At, StringRef Name,
                   const Term *Goal, const OpenCapture &Open, StringRef Error,
                   const Affected &Where, const Twine &Advice) {
  if (C.isSettled(siteOf(At)))
    return;
  std::optional<engine::Witness> Example = findCase(
      C.Make, At, C.Make.all({Open.When, Goal, Where.When}), Open.Stream.T);
  if (!Example)
    return;
  FindingBuilder Out = C.warn(
      siteOf(At), "'" + Name + "' is called during a capture; it fails with " +
                      Error + " and invalidates the capture, on " + Where.Text);
  explainCapture(Out, Open.State, Open.Stream, *Example);
  for (const engine::Frame *Call = At.Stack; Call->Caller; Call = Call->Caller)
    if (!Call->Function->IsSystem)
      Out.note(Call->CallSite, "'" + Call->Function->Name + "' is called here");
  Scenario How{Scenario::Fault::IllegalInCapture, Name.str()};
  How.Captured = true;
  if (Open.Begun) {
    How.Mode = Range{Global, Relaxed}.nearest(Example->value(Open.Begun->Mode));
    How.OtherThread = Open.Begun->Thread != At.Thread;
  }
  Out.advise(Advice).reproduce(std::move(How));
}

static void checkCall(RuleContext &C, const engine::ApiCall &Call) {
  domain::Terms &Make = C.Make;
  const hip::Entry &Api = *Call.Api;
  // What CUDA does with synchronous copies depends on the capturing stream.
  const Affected Where =
      affected(C, Api.BannedIn,
               Api.Banned == Ban::ByMode || Api.Name.ends_with("Synchronize") ||
                   Api.Name.ends_with("Query"));
  auto Report = [&](const Term *Goal, const OpenCapture &Open,
                    const Twine &Advice) {
    report(C, Call, Call.Name, Goal, Open, Api.Error, Where, Advice);
  };
  if (Api.Banned == Ban::OnCaptured || Api.Banned == Ban::OnCapturedOrByMode) {
    const Value Handle = Call.Stream.T ? Call.Stream : Call.TheEvent;
    // An event that the caller passes in was not recorded in the caller's
    // capture.
    if (Call.Stream.T || Call.Capture->Bounds.Hi >= engine::FirstCapture)
      Report(
          Make.truth(true),
          {isCapturing(C, Call, Call.Capture), nullptr, Handle, Call.Capture},
          "make the call after the capture, or skip it when "
          "hipStreamIsCapturing says so");
  }
  for (const OpenCapture &Open : openCaptures(C, Call)) {
    if (Api.Banned == Ban::Always)
      Report(Make.truth(true), Open,
             Api.WaitsFor == hip::Wait::Device
                 ? "wait after the capture; order captured work with events"
                 : "use the asynchronous form on the capturing stream");
    else if (Api.Banned == Ban::ByMode)
      Report(isRestricted(C, Call, Open), Open,
             "make the call outside the capture, or use hipMallocAsync and "
             "hipFreeAsync");
    else if (Api.Banned == Ban::OnCapturedOrByMode)
      Report(Make.both(isRestricted(C, Call, Open),
                       Make.above(Call.Stream.T, hip::LegacyStream)),
             Open,
             "make the call after the capture, or capture in relaxed mode");
  }
}

/// Launches that the runtime refuses to capture.
static void checkLaunch(RuleContext &C, const Launch &L) {
  const OpenCapture Own{isCapturing(C, L, L.Capture), nullptr, L.Stream,
                        L.Capture};
  const StringRef Error = hip::Entry().Error,
                  Advice = "launch it outside the capture";
  // Says the changelog of 7.0. Measured on 7.2.4.
  if (L.Form->Passing == hip::Layout::StructArray &&
      !L.Form->Name.contains("Module"))
    report(C, L, L.Form->Name, C.Make.truth(true), Own, Error,
           affected(C, {{7, 0}}, false), Advice);
  // capturehipDrvLaunchKernelEx, which came with 7.14 or 7.15.
  if (L.Form->Path == hip::DriverPath)
    for (const engine::LaunchAttribute &A : L.Attributes)
      report(C, L, L.Form->Name,
             hasId(C, A, hip::Attribute::ExtDynDataPrefetch), Own, Error,
             affected(C, {{7, 15}}, false),
             "leave the prefetch hint out of the captured launch");
}

/// Finds calls that invalidate a capture, given its mode.
void checkIllegalCall(RuleContext &C) {
  for (const engine::ApiCall &Call : C.Events.Calls)
    if (Call.Api->Banned != Ban::None)
      checkCall(C, Call);
  for (const Launch &L : C.Events.Launches)
    checkLaunch(C, L);
}

} // namespace hiptidy
