#include "checks/analyses/Devices.h"
#include "checks/analyses/MissingGuard.h"
#include "checks/analyses/StoredStreams.h"
#include "checks/engine/Budget.h"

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
  explainSelection(Out, Use.Device, Use.At);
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

static bool isAskedInCall(const HandleUse &Use, const Ownership &Owner) {
  return !Owner.Steps.empty() &&
         Owner.Steps.front()->Born > Use.At.Within->Began;
}

static bool checkStale(RuleContext &C, const HandleUse &Use,
                       const Ownership &Owner) {
  if (!Owner.IsPicked || Owner.Kept)
    return false;
  // An object may ask its callers to stay on the device that it was made on.
  if (!canDiffer(C, Use.At, Owner, Use.Device.T,
                 isAskedInCall(Use, Owner) ? C.Make.truth(true)
                                           : isChosen(C, Use.Device.T)))
    return false;
  FindingBuilder Out = C.warn(
      Use.site(), "the " + Use.Noun +
                      " is picked by the current device, but used after that "
                      "has changed; " +
                      Use.consequence(C));
  explainOwner(Out, Owner, Use.At);
  explainSelection(Out, Use.Device, Use.At);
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

/// An accessor is wrong by itself only if what it returns is frozen.
static void checkReturn(RuleContext &C, const engine::Return &Out) {
  const StringRef Noun = Out.Ty.Kind == ir::Type::Event ? "event" : "stream";
  const HandleUse Use{Out, Out.Where, "", Noun, Out.Result, Out.Device};
  for (const Ownership &Owner : owners(C, Out.Result)) {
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

static void checkStoredStream(RuleContext &C, const StoredStream &S) {
  const engine::Event &At = S.At;
  domain::Values &Make = C.Make;
  auto Calls = [&](hip::Effect::Kind What, unsigned After) {
    return any_of(C.Events.Calls, [&](const engine::ApiCall &Call) {
      return Call.Api->has(What) && Call.Sequence > After;
    });
  };
  // A guard keeps the device to come back to, and then goes to the stream's.
  if (!S.Stream->isInput() || Calls(hip::Effect::GetOwner, At.Sequence))
    return;
  for (const Ownership &Key : owners(C, S.Device)) {
    // The special streams do belong to the current device.
    if (Key.Device != At.Within->EntryDevice ||
        !canDiffer(C, At, Key, C.Events.ownerOf(S.Stream.T),
                   Make.above(S.Stream.T, hip::PerThreadStream), S.Stream.T))
      continue;
    const std::string Name = quote(S.Stream.T, "a stream");
    FindingBuilder Out = C.warn(
        blame(At, At.Where, Key.Steps.empty() ? 0 : Key.Steps.front()->Born),
        Name +
            " comes from the caller, but is stored under the current device, "
            "which need not be its own; a launch on it with that device "
            "current fails on AMD GPUs with " +
            hip::StreamMustBeCurrent.str());
    if (const Origin *Received = findStep(S.Stream.O, Origin::Parameter))
      Out.note(Received->Where, "the stream is received here");
    explainOwner(Out, Key, At);
    Out.reach(At, "it is stored here")
        .advise("ask the stream for its device, with hipStreamGetDevice")
        .reproduce(
            {Scenario::Fault::ForeignStream, hip::Chevrons.str(), "filed"});
  }
}

/// Gives a verdict to the use of a handle that hipGetDevice has picked, or that
/// a static variable keeps.
static void judge(RuleContext &C, const HandleUse &Use,
                  const Ownership &Owner) {
  if (!Use.canFail(C) || !(Owner.IsPicked || Owner.Kept))
    return;
  if (C.isExplained(Use.At))
    C.explain(
        Use.At, Owner.Steps.empty() ? Use.Where : Owner.Steps.front()->Where,
        "the " + Use.Noun + " belongs to " + describeDevice(Owner.Device) +
            ", and must belong to " + describeDevice(Use.Device.T));
  const Term *Counts =
      C.Make.either(isChosen(C, Use.Device.T),
                    C.Make.truth(Owner.IsPicked && isAskedInCall(Use, Owner)));
  C.judge(Use.site(),
          C.Make.all(
              {Owner.When, Counts, differ(C.Make, Owner.Device, Use.Device.T)}),
          {Use.Device.T, Owner.Device});
}

static const ir::Function &entryPointOf(const engine::Event &At) {
  const engine::Frame *Outermost = At.Stack;
  while (Outermost->Caller)
    Outermost = Outermost->Caller;
  return *Outermost->Function;
}

/// Reports the first launch of an operator that has not selected the device of
/// its data. Returns the launches that are judged by their data.
static DenseSet<const Launch *> checkGuards(RuleContext &C) {
  DenseSet<const Launch *> Judged;
  bool IsReported = false;
  for (const Launch &L : C.Events.Launches) {
    const SmallVector<DeviceData> Data = dataOf(L);
    if (Data.empty())
      continue;
    Judged.insert(&L);
    // A function that the program calls may leave the selection to its callers.
    if (IsReported || entryPointOf(L).HasOwnCallers || !lacksGuard(C, L, Data))
      continue;
    IsReported = true;
    const DeviceData *Named =
        find_if(Data, [](const DeviceData &D) { return !D.Name.empty(); });
    const std::string Name =
        Named == Data.end() ? "its data" : "'" + Named->Name + "'";
    FindingBuilder Out =
        C.warn(siteOf(L), "the kernel runs on the caller's current device, "
                          "which need not be that of " +
                              Name);
    Out.note(entryPointOf(L).Where, "the call begins here, on any device");
    if (const Origin *Restored = findStep(L.Device.O, HipStep::SetDevice))
      Out.note(Restored->Where, "the caller's device is selected again here");
    Out.advise("select the device of " + Name +
               " first, with a guard that lives until the last launch")
        .reproduce(
            {Scenario::Fault::ForeignStream, L.Form->Name.str(), "owner"});
  }
  return Judged;
}

static void checkUse(RuleContext &C, const HandleUse &Use,
                     const Ownership &Owner, bool IsJudgedByData) {
  if (Use.canFail(C) &&
      (checkFrozen(C, Use, Owner) || checkStale(C, Use, Owner)))
    return;
  if (Use.AsLaunch) {
    checkFreshThread(C, Use, Owner);
    if (!IsJudgedByData)
      checkOwnerAtHand(C, Use, Owner);
  }
  judge(C, Use, Owner);
}

/// Finds streams and events chosen by a hipGetDevice answer that is wrong for
/// them.
void checkStreamFromCurrentDevice(RuleContext &C) {
  const DenseSet<const Launch *> JudgedByData = checkGuards(C);
  std::map<ir::Position, uint64_t> Spent;
  for (const HandleUse &Use : handleUses(C)) {
    if (Use.IsForEvent)
      continue;
    uint64_t &Effort = Spent[Use.site().Where];
    for (const Ownership &Owner : owners(C, Use.Handle)) {
      if (Effort > engine::budget::Search) {
        C.Make.Here = Use.At.Where;
        C.judge(Use.At, Verdict::Undecided, C.Make.loss(Loss::Search));
        break;
      }
      const uint64_t Before = C.Make.SearchEffort + C.Make.size();
      checkUse(C, Use, Owner, JudgedByData.contains(Use.AsLaunch));
      Effort += C.Make.SearchEffort + C.Make.size() - Before;
    }
  }
  for (const engine::Return &Out : C.Events.Returns)
    if (Out.Ty.Kind >= ir::Type::Stream)
      checkReturn(C, Out);
  if (C.Target.includes(hip::StreamMustBeCurrent, hip::AnyGpu))
    for (const StoredStream &S : storedStreams(C))
      checkStoredStream(C, S);
}

} // namespace hiptidy
