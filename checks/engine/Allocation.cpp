#include "checks/engine/Allocation.h"

using namespace llvm;

namespace hiptidy::engine {

const Term *newAllocation(domain::Terms &Make, const Allocation &Facts,
                          StringRef Name) {
  SmallVector<const Term *, 2> Operands = {domain::uncast(Facts.Device)};
  if (Facts.Bytes)
    Operands.push_back(Facts.Bytes);
  // The address is not null, so a buffer that is allocated on first use is
  // allocated once.
  return Make.unique({.Bounds = {4096, INT64_MAX},
                      .K = Term::Symbol,
                      .Level = Facts.ElementSize,
                      .Number = int64_t(Facts.Where),
                      .Name = Name.copy(Make.Arena),
                      .Cause = Facts.Call},
                     Operands);
}

std::optional<Allocation> asAllocation(const Term *Base) {
  if (Base->K != Term::Symbol || Base->Operands.empty())
    return std::nullopt;
  return Allocation{hip::Space(Base->Number), (*Base)[0],
                    Base->Operands.size() > 1 ? (*Base)[1] : nullptr,
                    Base->Level, Base->Cause};
}

const Term *baseOf(const Term *Address) {
  while (Address->K == Term::Part)
    Address = (*Address)[0];
  if (Address->K == Term::Pointee)
    return (*Address)[0];
  const bool IsObject = Address->K >= Term::Local && Address->K <= Term::Heap;
  return IsObject || Address->isVariable() ? Address : nullptr;
}

const Term *Target::index() const {
  return Address->K == Term::Part && (*Address)[0]->K != Term::Part &&
                 (*Address)[1]->K != Term::Member
             ? (*Address)[1]
             : nullptr;
}

SmallVector<Target, 2> targetsOf(domain::Terms &Make, const Term *Pointer) {
  if (const Term *Base = baseOf(Pointer))
    return {{Make.truth(true), Base, Make.asAddress(Pointer)}};
  SmallVector<Target, 2> Found;
  if (Pointer->K == Term::Part) {
    Found = targetsOf(Make, (*Pointer)[0]);
    for (Target &Each : Found)
      Each.Address = Make.part(Each.Address, (*Pointer)[1]);
  } else if (Pointer->K == Term::Choice) {
    for (const auto &[When, One] : alternatives(Make, Pointer))
      for (const Target &Each : targetsOf(Make, One))
        Found.push_back({Make.both(When, Each.When), Each.Base, Each.Address});
  }
  return Found;
}

unsigned elementSizeIn(Value Bytes) {
  const Origin *Step = findStep(Bytes.O, HipStep::SizeOf);
  return Step ? Step->Subject->Bounds.Lo : 0;
}

} // namespace hiptidy::engine
