#include "checks/analyses/CaptureBans.h"

using namespace llvm;

namespace hiptidy {

using engine::ApiCall;
using engine::takes;
using hip::Ban;

static const Term *hasMode(RuleContext &C, const Term *Actual,
                           hip::CaptureMode Wanted) {
  return takes(C.Make, Actual,
               [&](const Term *T) { return T->isConstant(Wanted); });
}

static const Term *isNotRelaxed(RuleContext &C, const Term *Mode) {
  return C.Make.either(hasMode(C, Mode, hip::GlobalMode),
                       hasMode(C, Mode, hip::ThreadLocalMode));
}

static const Term *modeOf(RuleContext &C, const OpenCapture &Open) {
  return Open.Begun ? Open.Begun->Mode : C.Make.constant(hip::GlobalMode);
}

/// The test of hip_internal.hpp: a thread that is not relaxed must respect its
/// own captures that are not, and if it is global, everyone's that are global.
static const Term *isRestricted(RuleContext &C, const ApiCall &Call,
                                const OpenCapture &Open) {
  if (Open.thread() != Call.Thread)
    return C.Make.both(hasMode(C, Call.ThreadMode, hip::GlobalMode),
                       hasMode(C, modeOf(C, Open), hip::GlobalMode));
  return C.Make.both(isNotRelaxed(C, Call.ThreadMode),
                     isNotRelaxed(C, modeOf(C, Open)));
}

/// Whether a blocking stream of the device of the call's stream is capturing.
static const Term *isBlockingNeighbour(RuleContext &C, const ApiCall &Call,
                                       const OpenCapture &Open) {
  if (Open.Stream->isVariable() || engine::isNonBlocking(Open.Stream.T))
    return C.Make.truth(false);
  const Term *Current = domain::uncast(Call.Device.T);
  const Term *Own = C.Events.ownerOf(Call.Stream.T, Current),
             *Other = C.Events.ownerOf(Open.Stream.T, Current);
  return C.Make.truth(Own == Other ||
                      (Own->Bounds.isConstant() && Other->Bounds.isConstant() &&
                       Own->Bounds.Lo == Other->Bounds.Lo));
}

/// The condition under which an open capture makes a call fail, whichever
/// stream it is on. Null for a ban of another kind.
static const Term *isBannedBy(RuleContext &C, const ApiCall &Call, Ban When,
                              const OpenCapture &Open) {
  domain::Terms &Make = C.Make;
  switch (When) {
  case Ban::ByMode:
    return isRestricted(C, Call, Open);
  case Ban::DuringOwnCapture:
    return Make.both(Make.truth(Open.thread() == Call.Thread),
                     isNotRelaxed(C, modeOf(C, Open)));
  case Ban::DuringGlobalCapture:
    return hasMode(C, modeOf(C, Open), hip::GlobalMode);
  case Ban::DuringAnyCapture:
    return Make.truth(true);
  case Ban::OnStreamByMode:
    return Make.both(isRestricted(C, Call, Open),
                     Make.above(Call.Stream.T, hip::LegacyStream));
  case Ban::OnRecordedEventByMode:
    return Make.both(isRestricted(C, Call, Open),
                     takes(Make, Call.RecordedOn.T, [](const Term *T) {
                       return !T->isVariable() && !engine::isNullStream(T);
                     }));
  case Ban::BesideBlockingCapture:
    return Make.all({isBlockingNeighbour(C, Call, Open),
                     Make.negate(usesNullStream(C, Call.Stream)),
                     isIdle(C, Call.Capture)});
  case Ban::OnNullStreamBesideBlockingCapture:
    return Make.both(isBlockingNeighbour(C, Call, Open),
                     usesNullStream(C, Call.Stream));
  default:
    return nullptr;
  }
}

/// Whether a stream that was not seen to capture is sure not to. Code that is
/// not seen may have begun a capture, unless the program does that itself.
static bool isSureToBeIdle(RuleContext &C, const ApiCall &Call) {
  if (!Call.Path->range(Call.Capture.T).isConstant() ||
      Call.Path->range(Call.Capture.T).Lo != engine::NotCapturing ||
      findCaptureLoss(C, Call) ||
      any_of(openCaptures(C, Call),
             [](const OpenCapture &Open) { return Open.Stream->isVariable(); }))
    return false;
  bool BeginsItself = false;
  for (const ApiCall &Earlier : C.Events.Calls) {
    if (Earlier.Sequence >= Call.Sequence || Earlier.Within != Call.Within ||
        !Earlier.Api->has(hip::Effect::BeginCapture))
      continue;
    // A capture that fails to begin has a finding there.
    if (engine::isNullStream(Earlier.Stream.T))
      return false;
    BeginsItself = true;
  }
  return BeginsItself;
}

/// The cases of a ban that depends on the call's own stream or event.
static SmallVector<OpenCapture, 2> ownCases(RuleContext &C, const ApiCall &Call,
                                            Ban When) {
  domain::Terms &Make = C.Make;
  const auto OnStream = [&](const Term *Goal) {
    return OpenCapture{Goal, nullptr, Call.Stream, Call.Capture};
  };
  // An event that the caller passes in is not part of the caller's capture.
  const auto OnEvent = [&](const Term *Given) {
    return OpenCapture{
        Make.both(Given, engine::isSeenCapture(Make, Call.EventCapture.T)),
        nullptr, Call.TheEvent, Call.EventCapture};
  };
  switch (When) {
  case Ban::OnCapturingStream:
    return {OnStream(isCapturing(C, Call, Call.Capture))};
  case Ban::OnBegunStream:
    return {OnStream(engine::isSeenCapture(Make, Call.Capture.T))};
  case Ban::OnNullStream:
    return {OnStream(usesNullStream(C, Call.Stream))};
  case Ban::OnIdleStream:
    return {OnStream(Make.truth(isSureToBeIdle(C, Call)))};
  case Ban::OnForkedStream:
    return {OnStream(Call.Stream->K == Term::Choice ||
                             Call.Stream->K == Term::Constant
                         ? Make.truth(false)
                         : C.Events.joined(Call.Stream.T, Call.Capture.T))};
  case Ban::OnOtherThread: {
    auto Cases = capturesOf(C, Call, Call.Stream, Call.Capture);
    for (OpenCapture &Open : Cases)
      Open.When = Make.all(
          {Open.When, Make.truth(Open.Begun && Open.thread() != Call.Thread),
           isNotRelaxed(C, modeOf(C, Open))});
    return Cases;
  }
  case Ban::OnCapturedEvent:
    return {OnEvent(Make.truth(true))};
  case Ban::OnNullStreamWithCapturedEvent:
    return {OnEvent(usesNullStream(C, Call.Stream))};
  case Ban::OnEventFromBeforeCapture:
    return {{Make.both(isIdle(C, Call.EventCapture),
                       engine::isSeenCapture(Make, Call.RecordedOnCapture.T)),
             nullptr, Call.RecordedOn, Call.RecordedOnCapture}};
  default:
    return {};
  }
}

SmallVector<BanCase, 2> findBans(RuleContext &C, const ApiCall &Call) {
  SmallVector<BanCase, 2> Cases;
  if (!Call.Api->has(hip::Effect::Forbid))
    return Cases;
  const auto Open = openCaptures(C, Call);
  for (const hip::Effect &Forbid : Call.Api->all(hip::Effect::Forbid)) {
    SmallVector<OpenCapture, 2> Causes = ownCases(C, Call, Forbid.When);
    for (OpenCapture Each : Open)
      if (const Term *Banned = isBannedBy(C, Call, Forbid.When, Each)) {
        Each.When = C.Make.both(Each.When, Banned);
        Causes.push_back(Each);
      }
    for (OpenCapture &Cause : Causes) {
      if (Cause.When->isConstant(0))
        continue;
      const Affected Where = affected(C, Forbid.In, Forbid.OnNvidia);
      Cause.When = C.Make.both(Cause.When, Where.When);
      if (!Cause.When->isConstant(0))
        Cases.push_back({&Forbid, Cause, Where});
    }
  }
  return Cases;
}

/// The terms beyond the capture states that a ban depends on.
static SmallVector<const Term *, 2> factsFor(RuleContext &C,
                                             const ApiCall &Call, Ban When,
                                             const OpenCapture &Open) {
  switch (When) {
  case Ban::ByMode:
  case Ban::OnStreamByMode:
  case Ban::OnRecordedEventByMode:
    if (Call.ThreadMode->isConstant(hip::RelaxedMode) ||
        modeOf(C, Open)->isConstant(hip::RelaxedMode))
      return {};
    return {Call.ThreadMode, modeOf(C, Open)};
  case Ban::DuringOwnCapture:
  case Ban::DuringGlobalCapture:
    return {modeOf(C, Open)};
  case Ban::BesideBlockingCapture:
  case Ban::OnNullStreamBesideBlockingCapture:
    // Only a stream that was seen to be created has known flags.
    if (isCapturing(C, Call, Call.Capture)->isConstant(1))
      return {};
    return {Open.Stream.T, Call.Stream.T};
  default:
    return {};
  }
}

const Loss *findBanLoss(RuleContext &C, const ApiCall &Call) {
  for (const hip::Effect &Forbid : Call.Api->all(hip::Effect::Forbid)) {
    if (!C.Target.includes(Forbid.In))
      continue;
    if (Forbid.When == Ban::OnNullStream)
      continue;
    if (const Loss *Lost = findCaptureLoss(C, Call))
      return Lost;
    if (Forbid.When == Ban::OnCapturingStream)
      if (const Loss *Lost =
              findCaptureLoss(C, Call, Call.Stream, Call.Capture))
        return Lost;
    for (const OpenCapture &Open : openCaptures(C, Call))
      for (const Term *Fact : factsFor(C, Call, Forbid.When, Open))
        if (const Loss *Lost = findVariable(C, Call, Fact, Open.When))
          return Lost;
  }
  return nullptr;
}

} // namespace hiptidy
