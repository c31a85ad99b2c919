#include "checks/engine/ParameterUse.h"
#include "checks/ir/Names.h"
#include "llvm/ADT/BitVector.h"

using namespace llvm;

namespace hiptidy::engine {
namespace {

using ir::Opcode;
using ir::Reg;

constexpr uint64_t All = ~uint64_t(0);
constexpr ParameterUse Unused{0, 0, 0, 0, false};

/// The parameters that a value depends on.
struct Sources {
  /// Those that go into it.
  uint64_t Values = 0;
  /// Those that decide it through any test, and through one that bounds them.
  uint64_t Tests = 0, Bounds = 0;

  Sources operator|(Sources Other) const {
    return {Values | Other.Values, Tests | Other.Tests, Bounds | Other.Bounds};
  }
  Sources &operator|=(Sources Other) { return *this = *this | Other; }
  bool operator==(const Sources &) const = default;

  /// Those of whatever a test of the value decides.
  Sources tested(bool IsBound = false) const {
    return {0, Values | Tests, Bounds | (IsBound ? Values : 0)};
  }
};

class Flow {
public:
  Flow(const ir::Function &F, function_ref<ParameterUse(ir::FunctionId)> UseOf)
      : F(F), UseOf(UseOf), Registers(F.Body.size()), Slots(F.Locals.size()),
        EndsLoop(F.Body.size()) {
    for (size_t Index = 0; Index < F.Parameters.size(); ++Index)
      Slots[Index].Values = ParameterUse::bit(Index);
    for (const ir::Instruction &I : F.Body)
      if (I.Op == Opcode::LoopTest)
        EndsLoop.set(I.Operands[0]);
  }

  ParameterUse run() {
    // Only a jump backwards carries a value to an earlier instruction.
    for (bool Repeats = true; std::exchange(Repeats, false);) {
      Grew = false;
      for (const auto [At, I] : enumerate(F.Body)) {
        while (!Branches.empty() && Branches.back().End <= At)
          Branches.pop_back();
        step(At, I);
        Repeats |= Grew && I.isJump() && size_t(I.Immediate) <= At;
      }
    }
    return Use;
  }

private:
  struct Contents {
    Sources From;
    /// The local that an address is in.
    int64_t Slot = -1;
  };
  /// Code that a forward jump may pass over, with the tests that lead into it.
  struct Branch {
    size_t End;
    Sources From;
    /// Those of the returns in the branches just within it.
    Sources Left;
  };

  Sources control() const {
    return Branches.empty() ? Sources() : Branches.back().From;
  }

  /// What a value depends on, with what it points to.
  Sources within(Reg R) const {
    const auto [From, Slot] = Registers[R];
    return Slot < 0 ? From : From | Slots[Slot];
  }

  void write(Reg Address, Sources From) {
    const int64_t Slot = Registers[Address].Slot;
    if (Slot < 0) {
      Use.Passed |= From.Values;
      return;
    }
    const Sources Before = Slots[Slot];
    Grew |= (Slots[Slot] |= From | control()) != Before;
  }

  void stop(Sources Because) {
    Use.Fatal |= Because.Tests;
    Use.Guarded |= Because.Bounds;
  }

  void stopHere() {
    // It is also what the tests before it did not return from.
    stop(Branches.empty() ? Sources{0, All, All}
                          : control() | Branches.back().Left);
    Use.EndsInStop |= Branches.empty();
  }

  std::optional<uint64_t> constantIn(Reg R) const {
    while (is_contained({Opcode::Cast, Opcode::Copy}, F.Body[R].Op) &&
           F.Body[R].Operands[0] < R)
      R = F.Body[R].Operands[0];
    if (F.Body[R].Op != Opcode::Constant)
      return std::nullopt;
    return F.Body[R].Immediate;
  }

  bool isZeroOrOne(Reg R) const { return constantIn(R).value_or(2) < 2; }

  Sources call(const ir::Instruction &I, ParameterUse Callee) {
    Sources Result;
    for (const auto [Index, Argument] : enumerate(I.Operands)) {
      const Sources From = within(Argument);
      const uint64_t Bit = ParameterUse::bit(Index);
      Result |= From.tested(Callee.Tested & Bit);
      if (Callee.Tested & Bit)
        Use.Tested |= From.Values;
      if (Callee.Passed & Bit)
        Result |= From;
      if (Callee.Fatal & Bit)
        stop(From.tested(Callee.Guarded & Bit));
      // As in check(false) or log(Fatal).
      if (Callee.Fatal & Bit && constantIn(Argument))
        stop(control());
    }
    if (Callee.EndsInStop)
      stopHere();
    for (const Reg Argument : I.Operands)
      if (Registers[Argument].Slot >= 0 || Registers[Argument].From.Values)
        write(Argument, Result);
    return Result;
  }

  void step(Reg At, const ir::Instruction &I) {
    Sources From;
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
    } else if (I.Op == Opcode::Return) {
      Use.Passed |= I.Operands.empty() ? 0 : within(I.Operands[0]).Values;
      if (Branches.size() > 1)
        Branches.end()[-2].Left |= control();
    } else if (I.Op == Opcode::Stop || I.Op == Opcode::Throw) {
      stopHere();
    } else if (I.isJump() && I.Immediate > At) {
      Branches.push_back({size_t(I.Immediate), control() | From.tested()});
    } else if (I.Op >= Opcode::Call && I.Op <= Opcode::Spawn) {
      Result.From =
          call(I, I.Op == Opcode::Call ? UseOf(I.Immediate) : ParameterUse());
    } else if (I.Op != Opcode::Binary ||
               ir::BinaryOp(I.Immediate) < ir::BinaryOp::Less) {
      Result.From = From;
    } else {
      const bool IsBound =
          !EndsLoop[At] &&
          (none_of(I.Operands, [&](Reg R) { return isZeroOrOne(R); }) ||
           any_of(I.Operands, [&](Reg R) { return isTestOfFit(R); }));
      Result.From = From.tested(IsBound);
      Use.Tested |= IsBound ? From.Values : 0;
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
  std::vector<Sources> Slots;
  SmallVector<Branch> Branches;
  BitVector EndsLoop;
  ParameterUse Use = Unused;
  bool Grew = false;
};

} // namespace

ParameterUse
findParameterUse(const ir::Function &F,
                 function_ref<ParameterUse(ir::FunctionId)> UseOf) {
  if (F.IsHip)
    return Unused;
  if (!F.Body.empty())
    return Flow(F, UseOf).run();
  if (F.IsBroken || ir::namesValidator(F.Name))
    return {};
  if (F.ReturnsValue && !F.IsSystem)
    return {All, All, 0, 0, false};
  // A library's result may depend on anything, but is no verdict on it.
  return {0, F.Result.isInteger() ? All : 0, 0, 0, false};
}

} // namespace hiptidy::engine
