#include "checks/analyses/Devices.h"

using namespace llvm;

namespace hiptidy {

using domain::uncast;

static void report(RuleContext &C, const HandleUse &Use, const Ownership &Owner,
                   StringRef Other, const Twine &Consequence) {
  FindingBuilder Out = C.warn(
      Use.site(), "the " + Use.Noun + " can belong to another device than " +
                      Other + "; " + Consequence);
  explainOwner(Out, Owner, Use.At);
  exuntainted(Out, Use.Device);
  Out.reach(Use.At, "it is used here")
      .advise(Use.Noun == "stream"
                  ? "select the stream's device first"
                  : "make one " + Use.Noun.str() +
                        " for each device, while that device is current")
      .reproduce(Use.scenario(Use.Noun));
}

/// Whether a handle that the program created can be used with another device.
static bool isMisused(RuleContext &C, const HandleUse &Use,
                      const Ownership &Owner) {
  if (Owner.IsPicked || Owner.Kept)
    return false;
  // Leaving both to the caller's current device is the caller's business.
  const bool MadeInThisCall =
      !Owner.Steps.empty() && Owner.Steps.front()->Born > Use.At.Within->Began;
  const Term *Chosen = isChosen(C, Use.Device.T);
  if (Use.Device->From == HipSource::ThreadDevice && !C.Settings.Strict)
    Chosen = isChosen(C, Owner.Device);
  else if (MadeInThisCall || C.Settings.Strict)
    Chosen = C.Make.either(Chosen, isChosen(C, Owner.Device));
  return canDiffer(C, Use.At, Owner, Use.Device.T, Chosen);
}

/// The table and the index of a stream that is an element of one.
static std::pair<const Term *, const Term *> indexed(const Term *Stream) {
  for (const Term *T = Stream; T->K == Term::Select; T = (*T)[0])
    if ((*T)[1]->K != Term::Member && !Stream->IsTainted)
      return {(*T)[0], (*T)[1]};
  return {};
}

/// A table whose element d is used after selecting device d, for two values of
/// d or for any, has one stream for each device.
static void checkTables(RuleContext &C, ArrayRef<HandleUse> Uses) {
  DenseMap<const Term *, SmallVector<const HandleUse *, 2>> Evidence;
  for (const HandleUse &Use : Uses)
    if (const auto [Table, Index] = indexed(Use.Handle.T);
        Table && Use.AsLaunch && Use.Device.O &&
        uncast(Index) == uncast(Use.Device.T))
      Evidence[Table].push_back(&Use);

  for (const HandleUse &Use : Uses) {
    const auto [Table, Index] = indexed(Use.Handle.T);
    const auto Found = Evidence.find(Table);
    if (!Use.AsLaunch || !Use.canFail(C) || Found == Evidence.end() ||
        C.isSettled(Use.site()) ||
        all_of(Found->second, [](const HandleUse *Right) {
          return Right->Device->isConstant(0);
        }))
      continue;
    const Ownership Owner{C.Make.truth(true), Use.Handle.T, uncast(Index)};
    if (!canDiffer(C, Use.At, Owner, Use.Device.T, isChosen(C, Use.Device.T)))
      continue;
    FindingBuilder Out = C.warn(
        Use.site(),
        "the stream can belong to another device than the current one; " +
            Use.consequence(C));
    Out.note(Found->second.front()->Where,
             "here the table is indexed by the current device");
    exuntainted(Out, Use.Device);
    Out.reach(Use.At, "it is used here")
        .advise("select the stream's device first")
        .reproduce(Use.scenario("stream"));
  }
}

/// An object that holds a new stream and names its device must make it there.
static void checkLabel(RuleContext &C, const engine::Filing &F) {
  for (const Ownership &Owner : owners(C, F.Stream)) {
    if (F.Stream->K != Term::Handle || F.Key->IsTainted ||
        Owner.Device != F.Within->EntryDevice ||
        !canDiffer(C, F, Owner, F.Key.T, C.Make.truth(true)))
      continue;
    const HandleUse Use{F,        F.Where, hip::Chevrons,           "stream",
                        F.Stream, F.Key,   hip::StreamMustBeCurrent};
    if (Use.canFail(C))
      report(C, Use, Owner, "the one that it is stored with",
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
  const std::vector<HandleUse> Uses = handleUses(C);
  for (const HandleUse &Use : Uses)
    for (const Ownership &Owner : owners(C, Use.Handle))
      if (Use.canFail(C) && isMisused(C, Use, Owner))
        report(C, Use, Owner, Use.AsLaunch ? "the current one" : "its stream",
               Use.consequence(C));
  checkTables(C, Uses);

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
    for (Ownership Owner : owners(C, Handle)) {
      Owner.Kept = nullptr;
      if (isMisused(C, Use, Owner))
        report(C, Use, Owner, Other,
               "'" + Call + "' then " + Outcome + " on AMD GPUs with " +
                   Versions.str());
    }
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
    for (const engine::Filing &F : C.Events.Filings)
      checkLabel(C, F);
}

} // namespace hiptidy
