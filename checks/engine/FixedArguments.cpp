#include "checks/engine/FixedArguments.h"
#include "checks/ir/CallGraph.h"

using namespace llvm;

namespace hiptidy::engine {
namespace {

using ir::Opcode;
using ir::Reg;

/// Tells which registers of one body hold the same constant on every run.
class Constants {
public:
  Constants(const ir::Program &P, const ir::Function &F,
            const FixedArguments &Arguments)
      : F(F), Slots(F.Locals.size()), Values(F.Body.size()) {
    std::vector<unsigned> Writes(F.Locals.size());
    std::fill_n(Writes.begin(), F.Parameters.size(), 1);
    for (const ir::Instruction &I : F.Body)
      for (const auto [Index, Operand] : enumerate(I.Operands))
        if (const std::optional<size_t> Slot = slotAt(Operand))
          Writes[*Slot] += mostWrites(P, I, Index);

    for (const auto [Slot, Argument] : enumerate(Arguments))
      if (Writes[Slot] == 1)
        Slots[Slot] = Argument;
    for (const auto [At, I] : enumerate(F.Body)) {
      Values[At] = evaluate(I);
      if (I.Op == Opcode::Store)
        if (const auto Slot = slotAt(I.Operands[0]); Slot && Writes[*Slot] == 1)
          Slots[*Slot] = Values[I.Operands[1]];
    }
  }

  std::optional<int64_t> operator[](Reg R) const { return Values[R]; }

private:
  std::optional<size_t> slotAt(Reg Address) const {
    while (F.Body[Address].Op == Opcode::Copy &&
           F.Body[Address].Operands[0] < Address)
      Address = F.Body[Address].Operands[0];
    const ir::Instruction &I = F.Body[Address];
    return I.Op == Opcode::Local ? std::optional(I.Immediate) : std::nullopt;
  }

  /// How often \p I may write to the address that is one of its operands.
  static unsigned mostWrites(const ir::Program &P, const ir::Instruction &I,
                             size_t Operand) {
    constexpr unsigned Many = 2;
    if (I.Op == Opcode::Call) {
      const auto &Parameters = P.Functions[I.Immediate].Parameters;
      return Operand < Parameters.size() && !Parameters[Operand].Mutable ? 0
                                                                         : Many;
    }
    if (I.Op == Opcode::Load || I.Op == Opcode::Copy)
      return 0;
    return I.Op == Opcode::Store && Operand == 0 ? 1 : Many;
  }

  /// Only small numbers count, which every conversion leaves as they are.
  std::optional<int64_t> evaluate(const ir::Instruction &I) const {
    if (I.Op == Opcode::Constant && uint64_t(I.Immediate) <= INT8_MAX)
      return I.Immediate;
    if (I.Op == Opcode::Copy || (I.Op == Opcode::Cast && I.Ty != ir::Bool))
      return Values[I.Operands[0]];
    if (I.Op == Opcode::Load)
      if (const std::optional<size_t> Slot = slotAt(I.Operands[0]))
        return Slots[*Slot];
    return std::nullopt;
  }

  const ir::Function &F;
  std::vector<std::optional<int64_t>> Slots, Values;
};

} // namespace

static bool hasOnlySeenCallers(const ir::Function &F) {
  return !F.IsMethod &&
         (F.Visibility == ir::Linkage::Internal ||
          (F.Visibility == ir::Linkage::Inline && F.InPrivateHeader));
}

std::vector<FixedArguments>
findFixedArguments(const ir::Program &P,
                   ArrayRef<std::vector<ir::FunctionId>> Referents) {
  std::vector<FixedArguments> Fixed(P.Functions.size());
  if (none_of(P.Functions, std::mem_fn(&ir::Function::InPrivateHeader)))
    return Fixed;
  std::vector<bool> IsUsed(P.Functions.size());
  const auto Use = [&](ir::FunctionId Id, FixedArguments Given) {
    Given.resize(P.Functions[Id].Parameters.size());
    if (!IsUsed[Id])
      Fixed[Id] = Given;
    IsUsed[Id] = true;
    for (auto [Known, Now] : zip_equal(Fixed[Id], Given))
      if (Known != Now)
        Known.reset();
  };

  std::vector<ir::FunctionId> CalleesFirst;
  ir::forEachCycle(Referents, [&](ArrayRef<ir::FunctionId> Cycle) {
    append_range(CalleesFirst, Cycle);
    if (Cycle.size() > 1 || is_contained(Referents[Cycle[0]], Cycle[0]))
      for (const ir::FunctionId Id : Cycle)
        Use(Id, {});
  });
  for (const ir::FunctionId Caller : reverse(CalleesFirst)) {
    const ir::Function &F = P.Functions[Caller];
    const Constants Known(P, F, Fixed[Caller]);
    for (const ir::Instruction &I : F.Body) {
      if (ir::tableOf(I.Op) != ir::Table::Functions ||
          !hasOnlySeenCallers(P.Functions[I.Immediate]))
        continue;
      FixedArguments Given;
      if (I.Op == Opcode::Call)
        for (const Reg Argument : I.Operands)
          Given.push_back(Known[Argument]);
      Use(I.Immediate, std::move(Given));
    }
  }
  return Fixed;
}

} // namespace hiptidy::engine
