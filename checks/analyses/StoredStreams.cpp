#include "checks/analyses/StoredStreams.h"

using namespace llvm;

namespace hiptidy {

/// The streams in a value that came from the caller, or are new.
static SmallVector<Value> streamsIn(Value V, unsigned Depth = 2) {
  SmallVector<Value> Found;
  if (V->K == Term::Record && Depth > 0)
    for (const domain::Cell &Entry : V->Entries)
      Found.append(streamsIn(Entry.Content, Depth - 1));
  else if (V->K == Term::Choice && Depth > 0)
    for (const Term *Branch : V->Operands.drop_front())
      Found.append(streamsIn({Branch, V.O}, Depth - 1));
  else if ((V->isInput() || V->K == Term::Handle) &&
           V->Ty.Kind == ir::Type::Stream && !V->IsTainted)
    Found.push_back(V);
  return Found;
}

/// Whether a member holds the device of its object. An answer of hipGetDevice
/// is known to be a device, so its name need only not call it another one.
static bool holdsOwnDevice(const ir::Hints &Hints, const domain::Cell &Member) {
  const StringRef Name = Member.Key->Name;
  const bool IsInPair = Name == "first" || Name == "second";
  return Member.Ty.isInteger() &&
         (Hints.namesOwnDevice(Name) ||
          (Member.Content->IsTainted &&
           (IsInPair || Hints.contains(ir::Hints::DeviceQualifiers, Name))));
}

static void addMembers(RuleContext &C, const engine::Event &At, Value Object,
                       std::vector<StoredStream> &Found) {
  for (const domain::Cell &Member : Object->Entries)
    if (holdsOwnDevice(C.Settings.Hints, Member))
      for (const Value &Stream : streamsIn(Object, /*Depth=*/1))
        Found.push_back({At, Stream, Member.Content});
}

/// The device that the key of an element stands for, if any: the key itself, or
/// `x.devices[i]` for `x.streams[i]`.
static Value deviceOfKey(RuleContext &C, const engine::Store &Write,
                         const Term *Element) {
  const ir::Hints &Hints = C.Settings.Hints;
  const Term *Array = (*Element)[0], *Key = (*Element)[1];
  const Term *Index = domain::uncast(Key);
  if (Key->IsTainted ||
      (Index->isInput() && Hints.namesOwnDevice(ownName(Index))))
    return {Key, Write.Address.O};
  if (Element == Write.Address.T && Key->K != Term::Member &&
      Array->K == Term::Part && (*Array)[1]->K == Term::Member)
    for (const domain::Cell &Member : Write.Object->Entries)
      if (StringRef Name = Member.Key->Name.rtrim('_');
          Name.consume_back("s") && Hints.namesOwnDevice(Name))
        return C.Make.get(Member.Content, Key, ir::Int32);
  return {};
}

static void addElements(RuleContext &C, const engine::Store &Write,
                        std::vector<StoredStream> &Found) {
  for (const Term *Part = Write.Address.T; container(Part);
       Part = container(Part)) {
    if (Part->K == Term::Pointee)
      continue;
    if (Write.Content->IsTainted && Write.Ty.isInteger())
      for (const Value &Stream : streamsIn({(*Part)[1]}))
        Found.push_back({Write, Stream, Write.Content});
    if (const Value Device = deviceOfKey(C, Write, Part); Device.T)
      for (const Value &Stream : streamsIn(Write.Content))
        Found.push_back({Write, Stream, Device});
  }
}

std::vector<StoredStream> storedStreams(RuleContext &C) {
  std::vector<StoredStream> Found;
  for (const engine::Store &Write : C.Events.Stores) {
    addElements(C, Write, Found);
    // A local that holds both is more likely the arguments of a call.
    const Term *Root = domain::rootOf(Write.Address.T);
    if (!Root || Root->K == Term::Local)
      continue;
    if (Write.Content->K == Term::Record)
      addMembers(C, Write, Write.Content, Found);
    else if (Write.Address->K == Term::Part &&
             (*Write.Address.T)[1]->K == Term::Member)
      addMembers(C, Write, Write.Object, Found);
  }
  for (const engine::Return &Exit : C.Events.Returns)
    addMembers(C, Exit, Exit.Result, Found);
  return Found;
}

} // namespace hiptidy
