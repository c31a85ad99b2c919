#include "checks/engine/Invariants.h"
#include "checks/engine/Trace.h"

using namespace llvm;

namespace hiptidy::engine {

static auto keyOf(const PathSuffix &Place) {
  return std::pair(Place.Root ? Place.Root->Id : 0, Place.Name);
}

static std::optional<int64_t> constantOf(const Term *T) {
  return T && T->K == Term::Constant ? std::optional<int64_t>(T->Bounds.Lo)
                                     : std::nullopt;
}

Invariants::Invariants(Trace &Events, ArrayRef<Invariant> Given)
    : Events(Events), Given(Given), Devices(Events.Program, Events.Make) {
  for (const Invocation &Call : Events.Invocations) {
    if (Call.Object && Call.Before)
      forEachHandle(Events.Make, *Call.Before,
                    Call.Before->load(Call.Object, {}).T,
                    {Call.Object, {{Call.Object, Events.Make.constant(0)}}},
                    [&](const AccessPath &Path, Value Handle) {
                      if (Handle->K == Term::Handle || Handle->isVariable())
                        Members.try_emplace(Handle.T, Path);
                    });
    observeStores(Call);
  }
  for (const Launch &L : Events.Launches)
    if (L.Form->usesStream() && L.Form->Passing != hip::Layout::StructArray)
      observeUse(L, L.Stream, /*IsLaunch=*/true);
  for (const LibraryLaunch &L : Events.LibraryLaunches)
    observeUse(L, L.Stream, /*IsLaunch=*/true);
  for (const ApiCall &Call : Events.Calls)
    if (Call.Api->has(hip::Effect::RecordEvent))
      for (const Value &Handle : {Call.Stream, Call.TheEvent})
        observeUse(Call, Handle, /*IsLaunch=*/false);

  for (const auto &[Suffix, All] : Sites) {
    std::vector<HandleSite> Launches;
    for (const HandleSite &One : make_second_range(All.Seen))
      if (One.K == HandleSite::Selected)
        Launches.push_back(One);
    if (std::optional<Invariant> Shown = inferInvariant(Launches, 1))
      Own.emplace(Suffix, std::move(*Shown));
  }
}

SmallVector<PathSuffix, 2> Invariants::placesOf(const Term *Handle) const {
  if (const auto Member = Members.find(Handle); Member != Members.end())
    return suffixes(Events.Program, Member->second);
  if (!Handle->isVariable())
    return {};
  return suffixes(Events.Program, AccessPath::of(Handle));
}

void Invariants::observe(HandleSite::Kind K, const PathSuffix &Place,
                         ir::Position Where, const Term *Device) {
  std::vector<DeviceFormula> Candidates;
  if (Device)
    Candidates = Devices.abstract(Device, Place);
  std::vector<std::optional<int64_t>> Constants = {constantOf(Device)};
  append_range(Constants, map_range(Place.Indices, constantOf));
  // A stream that is picked by the caller's device is right for that device.
  if (K == HandleSite::Selected && Candidates.empty() &&
      Device->From == HipSource::EntryDevice)
    K = HandleSite::Unselected;

  auto &[All, FirstIndices] = Sites[keyOf(Place)];
  if (FirstIndices.empty() && K != HandleSite::Stored)
    FirstIndices = Place.Indices;
  HandleSite &Seen =
      All.try_emplace({K, Where}, HandleSite{K,
                                             Place.Name,
                                             {Events.Program.Files[Where.File],
                                              Where.Line, Where.Column},
                                             Candidates,
                                             Constants})
          .first->second;
  llvm::erase_if(Seen.Candidates, [&](const DeviceFormula &Formula) {
    return !is_contained(Candidates, Formula);
  });
  for (auto [Old, New] : zip(Seen.Constants, Constants))
    if (Old != New)
      Old.reset();
  Seen.HasOtherIndices |= FirstIndices != Place.Indices;
}

/// The place of an event in the function that has selected its device, rather
/// than in a wrapper that many functions share.
static ir::Position callSite(const Event &At, const Value &Device) {
  ir::Position Where = At.Where;
  for (const Frame *Call = At.Stack;
       Call->Caller && (Call->Entered > Device.born() || !Device.O);
       Call = Call->Caller)
    Where = Call->CallSite;
  return Where;
}

void Invariants::observeUse(const Event &At, Value Handle, bool IsLaunch) {
  domain::Values &Make = Events.Make;
  for (const auto &[When, One] : alternatives(Make, Handle.T)) {
    const SmallVector<PathSuffix, 2> Places = placesOf(One);
    if (Places.empty())
      continue;
    const domain::Path *Route = At.Path->assume(Make, When);
    if (Route && Events.IsFirstCall->isVariable())
      Route = Route->assume(Make, Make.negate(Events.IsFirstCall));
    if (!Route)
      continue;
    const ir::Position Where = callSite(At, At.Device);
    const Term *Device = uncast(Route->resolve(uncast(At.Device.T)));
    for (const PathSuffix &Place : Places) {
      if (!IsLaunch)
        observe(HandleSite::Recorded, Place, Where, nullptr);
      // Which of several devices goes with which handle is not known. A lost
      // device still shows something if it is the index.
      else if (is_contained(Place.Indices, Device) ||
               (Device->K != Term::Choice && !Device->isLost()))
        observe(HandleSite::Selected, Place, Where, Device);
    }
  }
}

void Invariants::observeStores(const Invocation &Call) {
  if (!Call.After)
    return;
  domain::Values &Make = Events.Make;
  const auto Observe = [&](const AccessPath &Path, Value Handle) {
    if (Handle->K != Term::Handle && !Handle->isInput())
      return;
    const Origin *Made = findStep(Handle.O, HipStep::Create);
    const SmallVector<PathSuffix, 2> From =
        suffixes(Events.Program, AccessPath::of(Handle.T));
    const Term *Owner = Events.ownerOf(Handle.T);
    for (const PathSuffix &Place : suffixes(Events.Program, Path)) {
      // A handle that was there already, or is copied from its like, shows
      // nothing new.
      if (Place.Root || any_of(From, [&](const PathSuffix &Old) {
            return Old.Name == Place.Name;
          }))
        continue;
      for (const auto &[When, Device] : alternatives(Make, Owner))
        if (!Device->isLost())
          observe(HandleSite::Stored, Place,
                  Made ? Made->Where : ir::Position(), uncast(Device));
    }
  };
  for (const domain::Cell &Object : Call.After->objects())
    if (Object.Key->K != Term::Ghost && Object.Content->K == Term::Record)
      forEachHandle(Make, *Call.After, Object.Content.T,
                    AccessPath::of(Object.Key), Observe);
  if (Call.Result)
    forEachHandle(Make, *Call.After, Call.Result, {Call.Result}, Observe);
}

std::vector<HandleSite> Invariants::handleSites() const {
  std::vector<HandleSite> All;
  for (const auto &[Suffix, Found] : Sites)
    if (!Suffix.first)
      append_range(All, make_second_range(Found.Seen));
  return All;
}

std::optional<AssumedOwner> Invariants::ownerOf(const Term *Handle) {
  const SmallVector<PathSuffix, 2> Places = placesOf(Handle);
  SmallVector<AssumedOwner, 2> Found;
  // What the whole program shows comes before what this trace does.
  for (const PathSuffix &Place : Places)
    for (const Invariant &Rule : Given)
      if (!Place.Root && Rule.Suffix == Place.Name)
        Found.push_back({&Rule, Place});
  for (const PathSuffix &Place : Places)
    if (const auto Shown = Own.find(keyOf(Place)); Shown != Own.end())
      Found.push_back({&Shown->second, Place});
  for (AssumedOwner &Owner : Found) {
    Owner.Device = Devices.instantiate(Owner.Basis->Device, Owner.Place);
    if (Owner.Device)
      return Owner;
  }
  return std::nullopt;
}

ir::Position Invariants::position(const FilePosition &Where) const {
  const std::vector<std::string> &Files = Events.Program.Files;
  const auto File = find(Files, Where.File);
  if (File == Files.end())
    return {};
  return {uint32_t(File - Files.begin()), Where.Line, Where.Column};
}

} // namespace hiptidy::engine
