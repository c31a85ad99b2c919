#include "checks/ir/Program.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace hiptidy::ir {

static constexpr StringLiteral OpcodeNames[] = {
    "constant",      "unknown",      "copy",     "label",     "bound",
    "binary",        "cast",         "local",    "global",    "allocate",
    "function",      "field",        "element",  "offset",    "load",
    "store",         "first-pass",   "property", "arch-test", "call",
    "call-indirect", "call-virtual", "invoke",   "spawn",     "jump",
    "jump-unless",   "loop-test",    "return",   "stop"};
static_assert(std::size(OpcodeNames) == size_t(Opcode::Stop) + 1);

static constexpr StringLiteral OperatorNames[] = {
    "+", "-", "*", "/", "%", "<<", ">>", "&", "|", "^", "<", "=="};
static_assert(std::size(OperatorNames) == size_t(BinaryOp::Equal) + 1);

static std::string immediate(const Program &P, const Function &F,
                             const Instruction &I) {
  switch (I.Op) {
  case Opcode::Binary:
    return OperatorNames[I.Immediate].str();
  case Opcode::Local:
    return F.Locals[I.Immediate] + "#" + std::to_string(I.Immediate);
  case Opcode::Global:
  case Opcode::FirstPass:
    return P.Globals[I.Immediate].Name;
  case Opcode::Call:
  case Opcode::CallVirtual:
  case Opcode::FunctionAddress:
    return P.Functions[I.Immediate].Name;
  case Opcode::Field:
  case Opcode::DeviceProperty:
  case Opcode::ArchitectureTest:
    return P.Names[I.Immediate];
  default:
    return I.Op == Opcode::Constant || I.isJump() ? std::to_string(I.Immediate)
                                                  : "";
  }
}

void print(const Program &P, raw_ostream &OS) {
  for (const Function &F : P.Functions) {
    if (F.IsSystem || F.Body.empty())
      continue;
    OS << F.Name << ":\n";
    for (auto [Index, I] : enumerate(F.Body)) {
      OS << "  %" << Index << " = " << OpcodeNames[size_t(I.Op)];
      if (I.Ty.isInteger())
        OS << (I.Ty.Signed ? ".i" : ".u") << unsigned(I.Ty.Bits);
      if (const std::string Text = immediate(P, F, I); !Text.empty())
        OS << ' ' << Text;
      for (const Reg R : I.Operands)
        OS << " %" << R;
      OS << '\n';
    }
  }
}

} // namespace hiptidy::ir
