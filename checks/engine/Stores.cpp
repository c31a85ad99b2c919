// Records the stores that may tie a stream or an event to a device.

#include "checks/engine/Interpreter.h"

using namespace llvm;

namespace hiptidy::engine {

static bool holdsHandle(const Term *Content, ir::Type Ty) {
  return Ty.Kind >= ir::Type::Stream || Content->Ty.Kind >= ir::Type::Stream ||
         any_of(Content->Entries, [](const domain::Cell &Entry) {
           return holdsHandle(Entry.Content.T, Entry.Ty);
         });
}

/// Notes the loads that the register \p R is computed from.
static void findLoads(ArrayRef<ir::Instruction> Body, ArrayRef<Value> Registers,
                      ir::Reg R, Assignment &Into) {
  if (Body[R].Op != ir::Opcode::Load) {
    for (const ir::Reg Operand : Body[R].Operands)
      if (Operand < R)
        findLoads(Body, Registers, Operand, Into);
    return;
  }
  Into.Loaded.push_back(Registers[R]);
  if (Registers[Body[R].Operands[0]].T == Into.Address)
    Into.Old = Registers[R];
}

void Interpreter::recordStore(Value Address, Value Content, ir::Type Ty) {
  if (const Term *Root = domain::rootOf(Address.T);
      Root && !Building && !IsPreparing && Content->K != Term::Record &&
      (Root->K != Term::Local ||
       Facts[Budgeted].has(FunctionInfo::BeginsOrEndsCapture))) {
    Out.Assignments.push_back({here(), Events, Address.T, {}, Content});
    if (Executing && Executing->Op == ir::Opcode::Store)
      findLoads(Active->Call->Function->Body, Active->Registers,
                Executing->Operands[1], Out.Assignments.back());
  }

  // A variable of its own, or a member of a local one, is stored with nothing.
  const Term *Member = nullptr, *Outer = Address.T;
  bool IsElement = false, HasHandleKey = false;
  for (; Outer->K == Term::Part; Outer = (*Outer)[0]) {
    const Term *Key = (*Outer)[1];
    HasHandleKey |= Key->Ty.Kind >= ir::Type::Stream;
    if (Key->K != Term::Member)
      IsElement = true;
    else if (!Member)
      Member = Outer;
  }
  if (IsPreparing || (Outer->K == Term::Local && !IsElement))
    return;
  const bool IsDevice =
      Ty.isInteger() &&
      (Content->IsTainted ||
       (Member == Address.T && Out.Hints.namesOwnDevice((*Member)[1]->Name)));
  if (!IsDevice && !holdsHandle(Content.T, Ty))
    return;
  const Value Object =
      Member ? Now->load((*Member)[0], {}) : Value{Make.constant(0)};
  if (IsDevice && !HasHandleKey && !holdsHandle(Object.T, {}))
    return;
  Out.Stores.push_back({event(), Address, Content, Object, Ty});
}

} // namespace hiptidy::engine
