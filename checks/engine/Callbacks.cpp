// Callables that are given to code that is not seen.

#include "checks/engine/Interpreter.h"
#include "checks/ir/CallGraph.h"

using namespace llvm;

namespace hiptidy::engine {

/// Whether the callable has run is not known, so all that it could change is
/// lost.
void Interpreter::mayCallBack(ir::FunctionId Id, Value Object,
                              const Loss *Cause) {
  // Like a function, a closure without captures may be exported, as in the
  // bindings for another language. The standard library exports nothing.
  const bool IsExported = Object->Entries.size() == 1 &&
                          Cause->Why == Loss::UnseenFunction &&
                          !Cause->Subject.starts_with("std::");
  runDetached(Id, Object, IsExported ? Source::Input : Source::Unknown);
  if (Facts[Id].has(FunctionInfo::SetsDevice))
    loseDevice();
  if (Facts[Id].has(FunctionInfo::Captures))
    forgetCaptures(Cause);
  SetVector<ir::FunctionId> Users;
  Users.insert(Id);
  for (size_t Next = 0; Next < Users.size(); ++Next) {
    const ir::Function &F = Program.Functions[Users[Next]];
    for (const ir::FunctionId Callee : ir::referents(Program, F))
      if (Facts[Callee].has(FunctionInfo::UsesGlobals))
        Users.insert(Callee);
    for (const ir::Instruction &I : F.Body) {
      if (I.Op == ir::Opcode::Load)
        continue;
      for (const ir::Reg Operand : I.Operands)
        if (const ir::Instruction &Address = F.Body[Operand];
            Address.Op == ir::Opcode::Global &&
            !Program.Globals[Address.Immediate].IsConst)
          Now->store(global(Address.Immediate),
                     {Make.unknown(Cause, ir::Int64)}, {});
    }
  }
}

} // namespace hiptidy::engine
