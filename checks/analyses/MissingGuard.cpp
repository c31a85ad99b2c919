#include "checks/analyses/MissingGuard.h"
#include "checks/analyses/DeviceComparison.h"
#include "checks/engine/AccessPath.h"
#include "checks/engine/Intrinsics.h"

using namespace llvm;

namespace hiptidy {

using domain::uncast;

/// Visits the terms of a kernel's argument, and of its members.
static void walkArgument(Value Argument,
                         function_ref<bool(const Term *, Value)> Visit) {
  for (const domain::Cell &Member : Argument->Entries)
    walkArgument(Member.Content, Visit);
  // A value that is read through a pointer does not point into that memory.
  walk(Argument.T, [&](const Term *T) {
    return Visit(T, Argument) && !(T->K == Term::Choice && T->isBoolean());
  });
}

/// The name of the object that a device is a member of.
static std::string nameOfHolder(const Term *Device) {
  std::string Name;
  walk(Device, [&](const Term *T) {
    if (Name.empty() && T->K == Term::Select)
      Name = spell((*T)[0]);
    return Name.empty();
  });
  return Name;
}

SmallVector<DeviceData> dataOf(const Launch &L) {
  const Term *Table = engine::AccessPath::of(L.Stream.T).Root;
  const bool IsAmbient =
      Table->K == Term::Static && Table->From == Source::Input;
  SmallVector<DeviceData> Found;
  for (const Value &Argument : L.KernelArguments)
    walkArgument(Argument, [&](const Term *T, Value In) {
      const Term *Device = engine::deviceOfMemory(T);
      if (!Device)
        return T->K != Term::Select;
      const auto Steps =
          story(In.O, [&](const Origin *Step) { return Step->Subject == T; });
      Found.push_back({Device, nameOfHolder(Device),
                       Steps.empty() ? L.Where : Steps.front()->Where});
      return false;
    });
  // A stream that the current device has picked is judged by that pick.
  if (Found.empty() && IsAmbient && !L.Stream->IsTainted)
    for (const Value &Argument : L.KernelArguments)
      walkArgument(Argument, [&](const Term *T, Value) {
        for (const engine::DeviceAtHand &Named : L.Within->Devices)
          if (Named.Holder == T)
            Found.push_back({Named.Ordinal.T, spell(T), Named.Where});
        return true;
      });
  return Found;
}

bool lacksGuard(RuleContext &C, const Launch &L, ArrayRef<DeviceData> Data) {
  domain::Values &Make = C.Make;
  const Term *Entry = L.Within->EntryDevice;
  const Term *Given = Make.negate(isChosen(C, L.Device.T));
  // A guard selects nothing if it is given -1, which is no way to miss one.
  for (const auto &[When, Selected] : alternatives(Make, uncast(L.Device.T)))
    Given = Make.both(Given, Make.above(Selected, -1));
  // The tensors of one call are taken to share a device, so a test of any of
  // them will do.
  for (const DeviceData &One : Data)
    for (const auto &[When, Device] : alternatives(Make, uncast(One.Device)))
      if (Device->HasInput)
        Given = Make.both(Given, Make.differ(Device, Entry));
  return any_of(Data, [&](const DeviceData &One) {
    return One.Device->HasInput && canDiffer(C, L, One.Device, Entry, Given);
  });
}

} // namespace hiptidy
