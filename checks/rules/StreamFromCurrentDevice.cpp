#include "checks/analyses/Devices.h"

using namespace llvm;

namespace hiptidy {

static constexpr StringLiteral WrongGpu =
    "with any HIP release, the work then runs on another GPU than was meant";

/// Reports at the store into the static variable, which serves every use.
static void reportFrozen(RuleContext &C, const HandleUse &Use,
                         const Ownership &Owner) {
  Site At = Use.site();
  for (const Origin *Step : Owner.Steps) {
    if (Step == Owner.Kept)
      break;
    if (Step->Where)
      At.Where = Step->Where;
  }
  const std::string Noun = Use.Noun.str();
  FindingBuilder Out = C.warn(
      At, quote(Owner.Kept->Subject, "a static variable") + " keeps " +
              (Owner.IsPicked ? "" : "the " + Noun + " of ") +
              "whichever device was current when it was set, and later serves "
              "another; " +
              (Use.Call.empty() ? WrongGpu.str() : Use.consequence(C)));
  explainOwner(Out, Owner, Use.At);
  exuntainted(Out, Use.Device);
  Out.note(Owner.Kept->Where, "the variable outlives the call")
      .note(Use.At.Where, "the " + Noun + " is used here")
      .advise(Owner.IsPicked ? "ask for the current device on every call"
                             : "keep one " + Noun + " for each device")
      .reproduce(Use.scenario("frozen"));
}

static bool checkFrozen(RuleContext &C, const HandleUse &Use,
                        const Ownership &Owner) {
  // A program that never selects a device may keep its one stream in a static.
  const bool KeepsAnswer =
      Owner.IsPicked && Owner.Device->From == HipSource::EntryDevice;
  if (!Owner.Kept ||
      !canDiffer(C, Use.At, Owner, Use.Device.T,
                 KeepsAnswer ? C.Make.truth(true) : isChosen(C, Use.Device.T)))
    return false;
  reportFrozen(C, Use, Owner);
  return true;
}

static bool checkStale(RuleContext &C, const HandleUse &Use,
                       const Ownership &Owner) {
  if (!Owner.IsPicked || Owner.Kept)
    return false;
  // An object may ask its callers to stay on the device that it was made on.
  const bool AskedInThisCall =
      !Owner.Steps.empty() && Owner.Steps.front()->Born > Use.At.Within->Began;
  if (!canDiffer(C, Use.At, Owner, Use.Device.T,
                 AskedInThisCall ? C.Make.truth(true)
                                 : isChosen(C, Use.Device.T)))
    return false;
  FindingBuilder Out = C.warn(
      Use.site(), "the " + Use.Noun +
                      " is picked by the current device, but used after that "
                      "has changed; " +
                      Use.consequence(C));
  explainOwner(Out, Owner, Use.At);
  exuntainted(Out, Use.Device);
  Out.reach(Use.At, "it is used here")
      .advise("pick the " + Use.Noun + " by the device that it is used on")
      .reproduce(Use.scenario("stale"));
  return true;
}

static void checkFreshThread(RuleContext &C, const HandleUse &Use,
                             const Ownership &Owner) {
  const Origin *Start =
      Owner.Device->From == HipSource::ThreadDevice && !Owner.Steps.empty()
          ? findStep(Owner.Steps.front(), HipStep::StartThread)
          : nullptr;
  if (!Start || !canDiffer(C, Use.At, Owner, Start->Subject,
                           Owner.IsPicked ? C.Make.truth(true)
                                          : isChosen(C, Start->Subject)))
    return;
  FindingBuilder Out = C.warn(
      Use.site(), "the stream is chosen by the current device of a new thread, "
                  "which is always 0; " +
                      WrongGpu);
  explainOwner(Out, Owner, Use.At);
  Out.reach(Use.At, "it is used here")
      .advise("pass the device to the thread, and select it there first")
      .reproduce(Use.scenario("fresh-thread"));
}

static bool comesFrom(const Term *Argument, const Term *Holder) {
  bool Found = any_of(Argument->Entries, [&](const domain::Cell &Member) {
    return comesFrom(Member.Content.T, Holder);
  });
  walk(Argument, [&](const Term *T) {
    Found |= T == Holder;
    return !Found;
  });
  return Found;
}

/// Whether a kernel is given anything that comes from the argument \p Holder.
static bool usesDataOf(const Launch &L, const Term *Holder) {
  return any_of(L.KernelArguments,
                [&](const Value &Arg) { return comesFrom(Arg.T, Holder); });
}

static void checkOwnerAtHand(RuleContext &C, const HandleUse &Use,
                             const Ownership &Owner) {
  const Launch &L = *Use.AsLaunch;
  if (!Owner.IsPicked || Owner.Device != L.Within->EntryDevice)
    return;
  const engine::DeviceAtHand *Ignored = nullptr;
  for (const engine::DeviceAtHand &Other : L.Within->Devices) {
    if (!canDiffer(C, L, Owner, Other.Ordinal.T, C.Make.truth(true)))
      return;
    if (!Ignored && (!Other.Holder || usesDataOf(L, Other.Holder)))
      Ignored = &Other;
  }
  if (!Ignored)
    return;
  const std::string Name = "'" + Ignored->Name + "'";
  FindingBuilder Out =
      C.warn(Use.site(),
             "the stream is picked by the caller's current device, although " +
                 Name + " says where the work belongs; " + WrongGpu);
  explainOwner(Out, Owner, L);
  Out.note(Ignored->Where, Name + " is at hand from here")
      .reach(L, "it is used here")
      .advise("make " + Name + " current before picking the stream")
      .reproduce(Use.scenario("owner"));
}

/// An accessor is wrong by itself only if what it hands out is frozen.
static void checkHandout(RuleContext &C, const engine::Handout &Out) {
  const HandleUse Use{Out,        Out.Where,
                      "",         Out.IsEvent ? "event" : "stream",
                      Out.Handle, Out.Device};
  for (const Ownership &Owner : owners(C, Out.Handle)) {
    if (!Owner.Kept)
      continue;
    const Term *Wanted = Owner.IsPicked ? Out.Within->EntryDevice : nullptr;
    for (const engine::DeviceAtHand &Other : Out.Within->Devices)
      if (!Other.Holder)
        Wanted = Other.Ordinal.T;
    if (Wanted && canDiffer(C, Out, Owner, Wanted, C.Make.truth(true)))
      reportFrozen(C, Use, Owner);
  }
}

static void checkFiling(RuleContext &C, const engine::Filing &F) {
  domain::Values &Make = C.Make;
  auto Calls = [&](hip::Effect::Kind What, unsigned After) {
    return any_of(C.Events.Calls, [&](const engine::ApiCall &Call) {
      return Call.Api->has(What) && Call.Sequence > After;
    });
  };
  // A guard keeps the device to come back to, and then goes to the stream's.
  if (!F.Stream->isInput() || Calls(hip::Effect::GetOwner, F.Sequence))
    return;
  for (const Ownership &Key : owners(C, F.Key)) {
    // The special streams do belong to the current device.
    if (Key.Device != F.Within->EntryDevice ||
        !canDiffer(C, F, Key, C.Events.ownerOf(F.Stream.T, Key.Device),
                   Make.above(F.Stream.T, hip::PerThreadStream), F.Stream.T))
      continue;
    const std::string Name = quote(F.Stream.T, "a stream");
    FindingBuilder Out = C.warn(
        blame(F, F.Where, Key.Steps.empty() ? 0 : Key.Steps.front()->Born),
        Name +
            " comes from the caller, but is filed under the current device, "
            "which need not be its own; a launch on it with that device "
            "current fails on AMD GPUs with " +
            hip::StreamMustBeCurrent.str());
    if (const Origin *Received = findStep(F.Stream.O, Origin::Parameter))
      Out.note(Received->Where, "the stream is received here");
    explainOwner(Out, Key, F);
    Out.reach(F, "it is filed here")
        .advise("ask the stream for its device, with hipStreamGetDevice")
        .reproduce(
            {Scenario::Fault::ForeignStream, hip::Chevrons.str(), "filed"});
  }
}

/// Finds streams and events chosen by a hipGetDevice answer that is wrong for
/// them.
void checkStreamFromCurrentDevice(RuleContext &C) {
  for (const HandleUse &Use : handleUses(C))
    for (const Ownership &Owner : owners(C, Use.Handle)) {
      if (Use.canFail(C) &&
          (checkFrozen(C, Use, Owner) || checkStale(C, Use, Owner)))
        continue;
      if (Use.AsLaunch) {
        checkFreshThread(C, Use, Owner);
        checkOwnerAtHand(C, Use, Owner);
      }
    }
  for (const engine::Handout &Out : C.Events.Handouts)
    checkHandout(C, Out);
  if (C.Target.includes(hip::StreamMustBeCurrent, hip::AnyGpu))
    for (const engine::Filing &F : C.Events.Filings)
      checkFiling(C, F);
}

} // namespace hiptidy
