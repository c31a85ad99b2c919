#include "checks/analyses/OwnerConflicts.h"
#include "checks/analyses/StoredStreams.h"
#include "checks/engine/Budget.h"

using namespace llvm;

namespace hiptidy {

/// The place in the innermost function that decides both handle and device.
static Site siteOfPairing(const HandleUse &Use) {
  return blame(Use.At, Use.Where,
               std::min(Use.Handle.born(), Use.Device.born()));
}

/// A received handle, or a library's, is often read in a wrapper that many
/// functions share. The fault is in the one that selects the device, or should
/// have.
static Site siteOf(const HandleUse &Use, const OwnerConflict &Conflict) {
  return Conflict.Owner.Handle->isVariable() || Use.IsInLibrary
             ? siteOfPairing(Use)
             : Use.site();
}

static void explainInvariant(RuleContext &C, FindingBuilder &Out,
                             const OwnerConflict &Conflict) {
  const engine::Invariant &Basis = *Conflict.Basis;
  const engine::Invariants &Stored = *C.Events.Stored;
  const std::string Device = describeDevice(Conflict.Owner.Device);
  if (Conflict.Owner.Steps.empty() && (Basis.IsFromWriters || !Basis.Siblings))
    Out.note(Stored.position(Basis.Example),
             Basis.IsFromWriters
                 ? "by the way that it is created here, it belongs to " + Device
                 : "by the way that it is used here, it belongs to " + Device);
  if (Basis.Siblings)
    Out.note(Stored.position(Basis.Sibling),
             Twine(Basis.Siblings) +
                 " other functions select its device first, as this one does");
}

static void report(RuleContext &C, const HandleUse &Use,
                   const OwnerConflict &Conflict, StringRef Other,
                   const Twine &Consequence) {
  FindingBuilder Out =
      C.warn(siteOf(Use, Conflict), "the " + Use.Noun +
                                        " can belong to another device than " +
                                        Other + "; " + Consequence);
  explainOwner(Out, Conflict.Owner, Use.At);
  if (Conflict.Basis)
    explainInvariant(C, Out, Conflict);
  if (const HandleUse *Earlier = Conflict.Earlier)
    Out.note(Earlier->site().Where,
             Conflict.SharesDevice
                 ? "an earlier use here needs the caller to have selected " +
                       describeDevice(Conflict.Device)
                 : "an earlier use here needs it to belong to " +
                       describeDevice(Conflict.Owner.Device));
  explainSelection(Out, Use.Device, Use.At);
  Out.reach(Use.At, "it is used here")
      .advise(Use.Noun == "stream"
                  ? "select the stream's device first"
                  : "make one " + Use.Noun.str() +
                        " for each device, while that device is current")
      .reproduce(Use.scenario(Use.IsForEvent ? "event" : Use.Noun));
}

static const Term *inTier(RuleContext &C, const OwnerConflict &Conflict) {
  return C.Settings.Strict ? Conflict.IfStrict : Conflict.ByDefault;
}

static bool isMisused(RuleContext &C, const HandleUse &Use,
                      const OwnerConflict &Conflict) {
  return !C.isSettled(siteOf(Use, Conflict)) &&
         canDiffer(C, Use.At, Conflict.Owner, Conflict.Device,
                   inTier(C, Conflict));
}

static void explain(RuleContext &C, const HandleUse &Use,
                    ArrayRef<OwnerConflict> Conflicts) {
  const auto Say = [&](ir::Position Where, const Twine &Fact) {
    C.explain(Use.At, Where, Fact);
  };
  const Origin *Selected = findStep(Use.Device.O, HipStep::SetDevice);
  Say(Selected ? Selected->Where : ir::Position(),
      "the " + Use.Noun + " must belong to " + describeDevice(Use.Device.T));
  for (const OwnerConflict &Conflict : Conflicts) {
    ir::Position Where;
    if (!Conflict.Owner.Steps.empty())
      Where = Conflict.Owner.Steps.front()->Where;
    else if (Conflict.Basis)
      Where = C.Events.Stored->position(Conflict.Basis->Example);
    else if (Conflict.Earlier)
      Where = Conflict.Earlier->Where;
    Say(Where, "the " + Use.Noun + " belongs to " +
                   describeDevice(Conflict.Owner.Device));
  }
  if (Use.Handle->K == Term::Constant)
    Say({}, "a default stream belongs to whichever device is current");
  else if (Conflicts.empty() && Use.Handle->isVariable() &&
           !Use.Handle->isLost() && !Use.Handle->IsTainted)
    Say({}, "the " + Use.Noun +
                " comes from outside, and no other use contradicts this one");
}

/// Gives a verdict to a use that may have had no finding.
static void judge(RuleContext &C, const HandleUse &Use,
                  ArrayRef<OwnerConflict> Conflicts, bool SelectsDevices) {
  domain::Terms &Make = C.Make;
  if (C.isExplained(Use.At))
    explain(C, Use, Conflicts);
  if (!C.needsJudging(Use.At, Verdict::Undecided))
    return;
  // Code that never selects a device has only the caller's to be wrong about.
  const Term *IsWrong =
      SelectsDevices
          ? engine::takes(Make, Use.Handle.T, std::mem_fn(&Term::isLost))
          : Make.truth(false);
  SmallVector<const Term *> Subjects;
  if (!IsWrong->isConstant(0))
    Subjects.push_back(Use.Handle.T);
  const Term *IsSuspect = Make.truth(false);
  for (const OwnerConflict &Conflict : Conflicts) {
    const Term *Differs =
        Make.both(Conflict.Owner.When,
                  differ(Make, Conflict.Owner.Device, Conflict.Device));
    IsWrong = Make.either(IsWrong, Make.both(inTier(C, Conflict), Differs));
    IsSuspect = Make.either(IsSuspect, Make.both(Conflict.IfStrict, Differs));
    if (!Differs->isConstant(0))
      Subjects.append({Conflict.Device, Conflict.Owner.Device});
  }
  C.judge(Use.site(), IsWrong, Subjects);
  if (!C.Settings.Strict && C.needsJudging(Use.At, Verdict::Strict) &&
      !engine::cannotHold(C.Make, Use.At, IsSuspect))
    C.judge(Use.At, Verdict::Strict);
}

static void checkUses(RuleContext &C) {
  const bool SelectsDevices =
      any_of(C.Events.Calls, [](const engine::ApiCall &Call) {
        return Call.Api->has(hip::Effect::SetDevice);
      });
  const std::deque<HandleUse> Uses = handleUses(C);
  ConflictFinder Finder(C);
  std::map<ir::Position, uint64_t> Spent;
  for (const HandleUse &Use : Uses) {
    if (!Use.canFail(C))
      continue;
    const SmallVector<OwnerConflict, 2> Conflicts = Finder.add(Use);
    StringRef Other = Use.IsForEvent ? "the event" : "its stream";
    if (Use.AsLaunch || Use.IsInLibrary)
      Other = "the current one";
    // The callers of one wrapper must not use up each other's budget.
    uint64_t &Effort = Spent[siteOfPairing(Use).Where];
    for (const OwnerConflict &Conflict : Conflicts) {
      const uint64_t Before = C.Make.SearchEffort;
      if (Effort < engine::budget::Search && isMisused(C, Use, Conflict))
        report(C, Use, Conflict, Other, Use.consequence(C));
      Effort += C.Make.SearchEffort - Before;
    }
    judge(C, Use, Conflicts, SelectsDevices);
  }
}

/// An object that holds a new stream and names its device must make it there.
static void checkStoredStream(RuleContext &C, const StoredStream &S) {
  for (const Ownership &Owner : owners(C, S.Stream)) {
    if (S.Stream->K != Term::Handle || S.Device->IsTainted ||
        Owner.Device != S.At.Within->EntryDevice ||
        !canDiffer(C, S.At, Owner, S.Device.T, C.Make.truth(true)))
      continue;
    const HandleUse Use{S.At,     S.At.Where, hip::Chevrons,           "stream",
                        S.Stream, S.Device,   hip::StreamMustBeCurrent};
    if (Use.canFail(C))
      report(C, Use, {Owner}, "the one that it is stored with",
             "with that one current, " + Use.consequence(C));
  }
}

/// A launch on several devices needs a stream of each.
static void checkMultiDeviceLaunches(RuleContext &C) {
  if (!C.Target.includes(hip::StreamsMustDiffer))
    return;
  // The launches that one call makes share a sequence number.
  const Launch *Previous = nullptr;
  for (const Launch &L : C.Events.Launches) {
    const Launch *Other = std::exchange(Previous, &L);
    if (!Other || Other->Sequence != L.Sequence ||
        L.Stream->K != Term::Handle || Other->Stream->K != Term::Handle ||
        (*L.Stream.T)[0] != (*Other->Stream.T)[0] ||
        !findCase(C.Make, L, C.Make.truth(true)))
      continue;
    FindingBuilder Out =
        C.warn(siteOf(L), "two of the streams belong to one device; '" +
                              L.Form->Name + "' then fails on AMD GPUs with " +
                              hip::StreamsMustDiffer.str());
    for (const Launch *Each : {Other, &L})
      if (const Origin *Made = findStep(Each->Stream.O, HipStep::Create))
        Out.note(Made->Where, "a stream is created here");
    Out.advise("select each device before creating its stream");
  }
}

/// Finds streams, events, functions and graphs used with another device's.
void checkDeviceMismatch(RuleContext &C) {
  checkUses(C);

  auto CheckAgainstStream = [&](const engine::Event &At, StringRef Call,
                                StringRef Noun, Value Handle, Value Stream,
                                hip::Releases Versions, StringRef Outcome,
                                StringRef Other = "its stream") {
    if (!C.Target.includes(Versions) || Handle->isVariable() ||
        Handle->K == Term::Function)
      return;
    const HandleUse Use{At,      At.Where, Call,
                        Noun,    Handle,   deviceOf(C, Stream, At.Device),
                        Versions};
    for (const Ownership &Owner : owners(C, Handle))
      if (const OwnerConflict Conflict = conflictWithCreation(C, Use, Owner);
          !Owner.IsPicked && isMisused(C, Use, Conflict))
        report(C, Use, Conflict, Other,
               "'" + Call + "' then " + Outcome + " on AMD GPUs with " +
                   Versions.str());
  };
  // ihipLaunchKernel_validate finds no code for the stream's device.
  for (const Launch &L : C.Events.Launches)
    if (L.Form->usesStream())
      CheckAgainstStream(L, L.Form->Name, "function", L.Kernel, L.Stream, {},
                         "fails with hipErrorInvalidDevice");
  for (const engine::ApiCall &Call : C.Events.Calls)
    if (const hip::Effect *Need = Call.Api->find(hip::Effect::NeedSameDevice);
        Need && !Call.Api->has(hip::Effect::RecordEvent))
      CheckAgainstStream(
          Call, Call.Name, Call.Stream.T ? "graph" : "event",
          Call.argument(Need->On),
          Call.Stream.T ? Call.Stream : Call.argument(Need->With), Need->In,
          Need->Error.empty() ? "crashes" : "fails with " + Need->Error.str(),
          Call.Stream.T ? "its stream" : "the other event");
  checkMultiDeviceLaunches(C);

  if (C.Settings.Strict)
    for (const StoredStream &S : storedStreams(C))
      checkStoredStream(C, S);
}

} // namespace hiptidy
