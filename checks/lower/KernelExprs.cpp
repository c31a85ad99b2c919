#include "checks/lower/KernelExprs.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace hiptidy::lower {

using ir::BinaryOp;
using ir::KernelExpr;

std::optional<int64_t> KernelExprs::valueOf(ExprId Id) const {
  if (All[Id].K != KernelExpr::Constant)
    return std::nullopt;
  return All[Id].Immediate;
}

ExprId KernelExprs::add(KernelExpr E) {
  All.push_back(std::move(E));
  return All.size() - 1;
}

ExprId KernelExprs::constant(int64_t Value, ir::Type Ty) {
  return add({KernelExpr::Constant, Ty, Value});
}

ExprId KernelExprs::binary(BinaryOp Op, ir::Type Ty, ExprId Left, ExprId Right,
                           ir::Position Where) {
  const std::optional<int64_t> A = valueOf(Left), B = valueOf(Right);
  if (A && B && Op >= BinaryOp::Less)
    return constant(Op == BinaryOp::Less ? *A < *B : *A == *B);
  if (Left == Unknown && Right == Unknown)
    return Unknown;
  return add({KernelExpr::Binary, Ty, int64_t(Op), {Left, Right}, Where});
}

ExprId KernelExprs::cast(ir::Type Ty, ExprId Value, ir::Position Where) {
  const ir::Type From = All[Value].Ty;
  if (Value == Unknown || valueOf(Value) || From.Bits < Ty.Bits ||
      (From.Bits == Ty.Bits && (From.Signed || !Ty.Signed)))
    return Value;
  return add({KernelExpr::Cast, Ty, 0, {Value}, Where});
}

ExprId KernelExprs::negate(ExprId Condition) {
  if (const std::optional<int64_t> Value = valueOf(Condition))
    return constant(!*Value);
  if (All[Condition].K == KernelExpr::Not)
    return All[Condition].Operands[0];
  return Condition == Unknown
             ? Unknown
             : add({KernelExpr::Not, ir::Bool, 0, {Condition}});
}

ExprId KernelExprs::choice(ExprId Condition, ExprId Then, ExprId Else) {
  if (const std::optional<int64_t> Value = valueOf(Condition))
    return *Value ? Then : Else;
  if (Then == Else)
    return Then;
  const ir::Type Ty = All[valueOf(Then) ? Else : Then].Ty;
  return add({KernelExpr::Choice, Ty, 0, {Condition, Then, Else}});
}

ExprId KernelExprs::all(ArrayRef<ExprId> Conditions) {
  if (Conditions.size() < 2)
    return Conditions.empty() ? constant(1) : Conditions.front();
  return both(Conditions.front(), all(Conditions.drop_front()));
}

void KernelExprs::split(ExprId Condition, std::vector<ExprId> &Into) {
  const bool IsNegated = All[Condition].K == KernelExpr::Not;
  const KernelExpr Inner =
      All[IsNegated ? All[Condition].Operands[0] : Condition];
  if (Inner.K == KernelExpr::Choice && !IsNegated &&
      valueOf(Inner.Operands[2]) == 0) {
    split(Inner.Operands[0], Into);
    split(Inner.Operands[1], Into);
  } else if (Inner.K == KernelExpr::Choice && IsNegated &&
             valueOf(Inner.Operands[1]) == 1) {
    split(negate(Inner.Operands[0]), Into);
    split(negate(Inner.Operands[2]), Into);
  } else if (Condition != Unknown && valueOf(Condition) != 1) {
    Into.push_back(Condition);
  }
}

void KernelExprs::moveInto(ir::Indexing &Indices) && {
  BitVector IsUsed(All.size());
  for (const ir::KernelAccess &Access : Indices.Accesses) {
    IsUsed.set(Access.Address);
    for (const ExprId Guard : Access.Guards)
      IsUsed.set(Guard);
  }
  for (size_t Id = All.size(); Id-- > 0;)
    if (IsUsed[Id])
      for (const ExprId Operand : All[Id].Operands)
        IsUsed.set(Operand);

  std::vector<ExprId> Renumbered(All.size());
  for (const unsigned Id : IsUsed.set_bits()) {
    for (ExprId &Operand : All[Id].Operands)
      Operand = Renumbered[Operand];
    Renumbered[Id] = Indices.Exprs.size();
    Indices.Exprs.push_back(std::move(All[Id]));
  }
  for (ir::KernelAccess &Access : Indices.Accesses) {
    Access.Address = Renumbered[Access.Address];
    for (ExprId &Guard : Access.Guards)
      Guard = Renumbered[Guard];
  }
}

} // namespace hiptidy::lower
