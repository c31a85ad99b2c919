#include "checks/engine/ParameterUse.h"
#include "checks/ir/Names.h"
#include "llvm/ADT/BitVector.h"

using namespace llvm;

namespace hiptidy::engine {
namespace {

using ir::Opcode;
using ir::Reg;

class Flow {
public:
  Flow(const ir::Function &F, function_ref<ParameterUse(ir::FunctionId)> UseOf)
      : F(F), UseOf(UseOf), Registers(F.Body.size()), Slots(F.Locals.size()),
        EndsLoop(F.Body.size()) {
    for (size_t Index = 0; Index < F.Parameters.size(); ++Index)
      Slots[Index] = ParameterUse::bit(Index);
    for (const ir::Instruction &I : F.Body)
      if (I.Op == Opcode::LoopTest)
        EndsLoop.set(I.Operands[0]);
  }

  ParameterUse run() {
    // Only a jump backwards carries a value to an earlier instruction.
    for (bool Repeats = true; std::exchange(Repeats, false);) {
      Grew = false;
      for (const auto [At, I] : enumerate(F.Body)) {
        step(At, I);
        Repeats |= Grew && I.isJump() && size_t(I.Immediate) <= At;
      }
    }
    return Use;
  }

private:
  struct Contents {
    uint64_t From = 0;
    /// The local that an address is in.
    int64_t Slot = -1;
  };

  /// What a value depends on, with what it points to.
  uint64_t within(Reg R) const {
    const auto [From, Slot] = Registers[R];
    return From | (Slot < 0 ? 0 : Slots[Slot]);
  }

  void write(Reg Address, uint64_t From) {
    const int64_t Slot = Registers[Address].Slot;
    uint64_t &Target = Slot < 0 ? Use.Passed : Slots[Slot];
    Grew |= Slot >= 0 && (From & ~Target);
    Target |= From;
  }

  bool isZeroOrOne(Reg R) const {
    while (F.Body[R].Op == Opcode::Cast && F.Body[R].Operands[0] < R)
      R = F.Body[R].Operands[0];
    return F.Body[R].Op == Opcode::Constant &&
           uint64_t(F.Body[R].Immediate) < 2;
  }

  uint64_t call(const ir::Instruction &I, ParameterUse Callee) {
    uint64_t Passed = 0;
    for (const auto [Index, Argument] : enumerate(I.Operands)) {
      if (Callee.Tested & ParameterUse::bit(Index))
        Use.Tested |= within(Argument);
      if (Callee.Passed & ParameterUse::bit(Index))
        Passed |= within(Argument);
    }
    for (const Reg Argument : I.Operands)
      if (Registers[Argument].Slot >= 0 || Registers[Argument].From)
        write(Argument, Passed);
    return Passed;
  }

  void step(Reg At, const ir::Instruction &I) {
    uint64_t From = 0;
    for (const Reg Operand : I.Operands)
      From |= Registers[Operand].From;
    Contents &Result = Registers[At];
    if (I.Op == Opcode::Local) {
      Result.Slot = I.Immediate;
    } else if (is_contained({Opcode::Field, Opcode::Element, Opcode::Offset,
                             Opcode::Copy},
                            I.Op)) {
      Result = {From, Registers[I.Operands[0]].Slot};
    } else if (I.Op == Opcode::Load) {
      Result.From = within(I.Operands[0]);
    } else if (I.Op == Opcode::Store) {
      write(I.Operands[0], Result.From = within(I.Operands[1]));
    } else if (I.Op == Opcode::Return && !I.Operands.empty()) {
      Use.Passed |= within(I.Operands[0]);
    } else if (I.Op >= Opcode::Call && I.Op <= Opcode::Spawn) {
      Result.From =
          call(I, I.Op == Opcode::Call ? UseOf(I.Immediate) : ParameterUse());
    } else if (I.Op != Opcode::Binary ||
               ir::BinaryOp(I.Immediate) < ir::BinaryOp::Less) {
      Result.From = From;
    } else if (!EndsLoop[At] &&
               (none_of(I.Operands, [&](Reg R) { return isZeroOrOne(R); }) ||
                any_of(I.Operands, [&](Reg R) { return isTestOfFit(R); }))) {
      Use.Tested |= From;
    }
  }

  /// `(n >> 16) == 0` and `n - limit > 0` bound n too.
  bool isTestOfFit(Reg R) const {
    using enum ir::BinaryOp;
    const ir::Instruction &I = F.Body[R];
    return I.Op == Opcode::Unknown ||
           (I.Op == Opcode::Binary &&
            is_contained({Shr, Div, And, Sub}, ir::BinaryOp(I.Immediate)));
  }

  const ir::Function &F;
  function_ref<ParameterUse(ir::FunctionId)> UseOf;
  std::vector<Contents> Registers;
  std::vector<uint64_t> Slots;
  BitVector EndsLoop;
  ParameterUse Use{0, 0};
  bool Grew = false;
};

} // namespace

ParameterUse
findParameterUse(const ir::Function &F,
                 function_ref<ParameterUse(ir::FunctionId)> UseOf) {
  if (F.IsHip)
    return {0, 0};
  if (!F.Body.empty())
    return Flow(F, UseOf).run();
  if (F.IsBroken || ir::namesValidator(F.Name) ||
      (F.ReturnsValue && !F.IsSystem))
    return {};
  // A library's result may depend on anything, but is no verdict on it.
  return {.Tested = 0, .Passed = F.Result.isInteger() ? ~uint64_t(0) : 0};
}

} // namespace hiptidy::engine
