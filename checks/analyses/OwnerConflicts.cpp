#include "checks/analyses/OwnerConflicts.h"

using namespace llvm;

namespace hiptidy {

using domain::Alternative;
using engine::FormulaNode;

OwnerConflict conflictWithCreation(RuleContext &C, const HandleUse &Use,
                                   const Ownership &Owner) {
  const Term *DeviceChosen = isChosen(C, Use.Device.T),
             *OwnerChosen = isChosen(C, Owner.Device);
  const Term *EitherChosen = C.Make.either(DeviceChosen, OwnerChosen);
  // Leaving both to the caller's current device is the caller's business.
  const bool MadeInThisCall =
      !Owner.Steps.empty() && Owner.Steps.front()->Born > Use.At.Within->Began;
  const Term *ByDefault = MadeInThisCall ? EitherChosen : DeviceChosen;
  if (Use.Device->From == HipSource::ThreadDevice)
    ByDefault = OwnerChosen;
  return {Owner, Use.Device.T, ByDefault, EitherChosen};
}

void ConflictFinder::addCreated(const HandleUse &Use, const Ownership &Owner,
                                Conflicts &Out) {
  OwnerConflict Conflict = conflictWithCreation(C, Use, Owner);
  if (const auto Assumed = C.Events.Stored->ownerOf(Owner.Handle);
      Assumed && Assumed->Basis->Siblings) {
    Conflict.ByDefault = Conflict.IfStrict;
    Conflict.Basis = Assumed->Basis;
  }
  Out.push_back(Conflict);
  addSharedDevice(Use, Conflict, Out);
}

/// The condition under which a handle that belongs to the device of its own
/// object must not be used with \p Device. The object at an index may well be
/// the one for a device that follows from the index, but hardly the one for the
/// device of another such object.
static const Term *isUnrelated(RuleContext &C,
                               const engine::AssumedOwner &Assumed,
                               const Term *Device) {
  const engine::DeviceFormula &Formula = Assumed.Basis->Device;
  if (!Assumed.Place.IsInTable || uses(Formula, FormulaNode::Index) ||
      !uses(Formula, FormulaNode::Object))
    return C.Make.truth(true);
  return engine::takes(C.Make, Device, [&](const Term *T) {
    return uncast(T)->K == Term::Select &&
           ownName(uncast(T)) == ownName(Assumed.Device);
  });
}

void ConflictFinder::addAssumed(const HandleUse &Use, Alternative Handle,
                                Conflicts &Out) {
  domain::Terms &Make = C.Make;
  const auto Assumed = C.Events.Stored->ownerOf(Handle.Value);
  if (!Assumed)
    return;
  // An invariant describes what earlier calls have left.
  const Term *When = Handle.When;
  if (C.Events.IsFirstCall->isVariable())
    When = Make.both(When, Make.negate(C.Events.IsFirstCall));
  const Term *Counts = Make.choice(isChosen(C, Use.Device.T),
                                   isUnrelated(C, *Assumed, Use.Device.T),
                                   Make.truth(Assumed->Basis->Siblings > 0));
  Out.push_back({{When, Handle.Value, Assumed->Device},
                 Use.Device.T,
                 Counts,
                 Counts,
                 Assumed->Basis});
  if (uses(Assumed->Basis->Device, FormulaNode::Index) ||
      Assumed->Device->K == Term::Constant)
    addSharedDevice(Use, Out.back(), Out);
}

/// Whether two uses of one term are of one handle. What an unseen function
/// returns may depend on the device that is current at each call.
static bool isSameHandle(const Term *Handle, Value First, Value Second) {
  const engine::AccessPath Path = engine::AccessPath::of(Handle);
  const bool IsFromCall =
      (Path.Root->isUnknown() && Path.Root->Cause->Why != Loss::Caller) ||
      any_of(Path.Steps, [](const engine::AccessPath::Step &Step) {
        return Step.Key->isAccessor();
      });
  if (!IsFromCall)
    return true;
  const Origin *Read = findStep(First.O, Origin::Read);
  return Read && Read == findStep(Second.O, Origin::Read);
}

void ConflictFinder::addImplied(const HandleUse &Use, Alternative Handle,
                                Conflicts &Out) {
  domain::Terms &Make = C.Make;
  SmallVector<Record, 2> &Earlier = Received[Handle.Value];
  for (const auto &[Other, When, Device] : Earlier) {
    if (Device == Use.Device.T ||
        !isSameHandle(Handle.Value, Other->Handle, Use.Handle))
      continue;
    // The special streams go with every device.
    const Term *Applies =
        Make.all({Handle.When, When, follows(Make, Other->At, Use.At),
                  Make.above(Handle.Value, hip::PerThreadStream)});
    // The caller may be expected to have selected the same device already.
    const Term *Before = isChosen(C, Device), *Now = isChosen(C, Use.Device.T);
    Out.push_back({{Applies, Handle.Value, Device},
                   Use.Device.T,
                   Make.both(Before, Now),
                   Make.either(Before, Now),
                   nullptr,
                   Other});
  }
  if (Earlier.empty() || Earlier.back().Device != Use.Device.T) {
    Earlier.truncate(std::min<size_t>(Earlier.size(), 1));
    Earlier.push_back({&Use, Handle.When, Use.Device.T});
  }
}

/// The caller can select the device of one handle, but not of two.
void ConflictFinder::addSharedDevice(const HandleUse &Use, OwnerConflict Own,
                                     Conflicts &Out) {
  domain::Terms &Make = C.Make;
  if (uncast(Use.Device.T) != Use.At.Within->EntryDevice ||
      !isChosen(C, Own.Owner.Device)->isConstant(1))
    return;
  const auto [First, IsFirst] = WithCallersDevice.try_emplace(
      Use.At.Within->EntryDevice,
      Record{&Use, Own.Owner.When, Own.Owner.Device});
  const auto &[Other, When, Device] = First->second;
  if (IsFirst || Device == Own.Owner.Device)
    return;
  Own.Owner.When =
      Make.all({Own.Owner.When, When, follows(Make, Other->At, Use.At)});
  Out.push_back({Own.Owner, Device, Make.truth(true), Make.truth(true),
                 Own.Basis, Other, /*SharesDevice=*/true});
}

ConflictFinder::Conflicts ConflictFinder::add(const HandleUse &Use) {
  Conflicts Out;
  const SmallVector<Ownership, 2> Known = owners(C, Use.Handle);
  if (!Use.IsForEvent)
    for (const Ownership &Owner : Known)
      if (!Owner.IsPicked && !Owner.Kept)
        addCreated(Use, Owner, Out);
  for (const Alternative &Handle : alternatives(C.Make, Use.Handle.T)) {
    if (!Handle.Value->isVariable() ||
        any_of(Known, [&](const Ownership &Owner) {
          return Owner.Handle == Handle.Value;
        }))
      continue;
    addAssumed(Use, Handle, Out);
    if (!Handle.Value->isLost())
      addImplied(Use, Handle, Out);
  }
  return Out;
}

} // namespace hiptidy
