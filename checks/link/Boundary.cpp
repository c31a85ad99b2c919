#include "checks/link/Boundary.h"
#include "checks/ir/Archive.h"
#include "llvm/ADT/BitVector.h"

using namespace llvm;

namespace hiptidy::link {

using ir::Opcode;

/// Whether \p Value is one of the function's parameters, perhaps converted.
static bool isParameter(const ir::Function &F, ir::Reg Value) {
  const ir::Instruction *I = &F.Body[Value];
  while (is_contained({Opcode::Copy, Opcode::Cast, Opcode::Load}, I->Op))
    I = &F.Body[I->Operands[0]];
  return I->Op == Opcode::Local && size_t(I->Immediate) < F.Parameters.size();
}

/// Marks the thread-local variables that \p Address can be, or be in.
static void markSetByCaller(ir::Program &P, const ir::Function &F,
                            ir::Reg Address) {
  const auto Mark = [&](const ir::Instruction &I) {
    if (I.Op != Opcode::Global)
      return;
    ir::Global &G = P.Globals[I.Immediate];
    if (G.IsThreadLocal && !std::exchange(G.IsSetByCaller, true))
      G.Identity = xxh3_64bits(ir::encode(G.Identity, G.IsSetByCaller));
  };
  const ir::Instruction *I = &F.Body[Address];
  while (I->Op == Opcode::Element)
    I = &F.Body[I->Operands[0]];
  // An accessor may return a reference to the variable.
  if (I->Op == Opcode::Call)
    for_each(P.Functions[I->Immediate].Body, Mark);
  else
    Mark(*I);
}

void markBoundary(ir::Program &P) {
  BitVector IsBound(P.Functions.size()), IsCalled(P.Functions.size()),
      IsListed(P.Functions.size());
  for (const ir::Function &F : P.Functions) {
    const bool Binds = any_of(F.Body, [&](const ir::Instruction &I) {
      return I.Op == Opcode::Call && P.Functions[I.Immediate].Binds;
    });
    for (const ir::Instruction &I : F.Body)
      if (I.Op == Opcode::Call && &P.Functions[I.Immediate] != &F)
        IsCalled.set(I.Immediate);
      else if (I.Op == Opcode::FunctionAddress && Binds)
        IsBound.set(I.Immediate);
      else if (I.Op == Opcode::FunctionAddress &&
               !P.Functions[I.Immediate].IsMethod)
        IsListed.set(I.Immediate);
      else if (I.Op == Opcode::Store && I.Ty == ir::StreamType &&
               F.Visibility != ir::Linkage::Internal &&
               isParameter(F, I.Operands[1]))
        markSetByCaller(P, F, I.Operands[0]);
  }
  // Beside its bindings, a program keeps tables of functions only for itself.
  if (IsBound.any())
    IsCalled |= IsListed;
  for (auto [Id, F] : enumerate(P.Functions)) {
    if (IsBound[Id]) {
      F.Visibility = ir::Linkage::Exported;
      F.Link.IsPublic = true;
      F.IsEnclosed = false;
    }
    F.HasOwnCallers = IsCalled[Id] && !IsBound[Id];
    if (F.HasOwnCallers && F.Visibility != ir::Linkage::Internal)
      F.Identity = xxh3_64bits(ir::encode(F.Identity, F.HasOwnCallers));
  }
}

} // namespace hiptidy::link
