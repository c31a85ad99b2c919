#include "checks/analyses/KernelThread.h"
#include "checks/analyses/Grid.h"
#include "llvm/ADT/BitVector.h"

using namespace llvm;

namespace hiptidy {

using ir::BinaryOp;
using ir::KernelExpr;

const ir::Indexing *indexingOf(RuleContext &C, const Launch &L) {
  const ir::Function *Kernel = C.Events.kernel(L.Kernel.T);
  return Kernel && Kernel->Indices ? &*Kernel->Indices : nullptr;
}

std::array<const Term *, 3> blocksOf(RuleContext &C, const Launch &L) {
  return {Dimension(C, L, hip::X).Blocks, Dimension(C, L, hip::Y).Blocks,
          Dimension(C, L, hip::Z).Blocks};
}

Value KernelThread::value(uint32_t Id) {
  if (!Known[Id].T)
    Known[Id] = compute(Code.Exprs[Id]);
  return Known[Id];
}

Value KernelThread::compute(const KernelExpr &E) {
  domain::Values &Make = C.Make;
  const auto Operand = [&](unsigned Index) {
    return value(E.Operands[Index]).T;
  };
  switch (E.K) {
  case KernelExpr::Constant:
    return {Make.constant(E.Immediate)};
  case KernelExpr::Parameter:
    if (size_t(E.Immediate) < L.KernelArguments.size())
      return L.KernelArguments[E.Immediate];
    break;
  case KernelExpr::ThreadIdx:
    return {At.Thread[E.Immediate]};
  case KernelExpr::BlockIdx:
    return {At.Block[E.Immediate]};
  case KernelExpr::BlockDim:
    return L.Block[E.Immediate];
  case KernelExpr::GridDim:
    return {blocksOf(C, L)[E.Immediate]};
  case KernelExpr::Loaded:
    // Only the program knows its data, so an index from there is taken to be
    // far smaller than its type allows.
    if (E.Ty.isInteger())
      return {Make.symbol(
          Source::ProgramArgument, E.Ty, "",
          Range::of(E.Ty).meet({0, Int(1) << (E.Ty.Bits > 32 ? 24 : 16)}))};
    break;
  case KernelExpr::Member:
    return Make.get(value(E.Operands[0]), Make.member(E.Name), E.Ty);
  case KernelExpr::Cast:
    if (E.Ty.Bits < 32)
      return {Make.cast(E.Ty, Operand(0))};
    return {Operand(0)};
  case KernelExpr::Not:
    return {Make.negate(Make.isTrue(Operand(0)))};
  case KernelExpr::Binary: {
    const Term *Left = Operand(0);
    return {Make.binary(BinaryOp(E.Immediate), ir::Int64, Left, Operand(1))};
  }
  case KernelExpr::Counter:
    if (!At.IsLastIteration)
      return {Operand(0)};
    return {
        Make.binary(BinaryOp::Sub, ir::Int64, Operand(1), Make.constant(1))};
  case KernelExpr::Choice: {
    const Term *Condition = Make.isTrue(Operand(0)), *Then = Operand(1);
    return {Make.choice(Condition, Then, Operand(2))};
  }
  case KernelExpr::Offset:
  case KernelExpr::Unknown:
    break;
  }
  Make.Here = C.Events.kernel(L.Kernel.T)->Where;
  return {Make.unknown(Loss::Unmodelled, ir::Int64)};
}

void walk(const ir::Indexing &Code, uint32_t Root,
          function_ref<bool(uint32_t)> Visit) {
  BitVector Pending(Root + 1);
  Pending.set(Root);
  for (int Id = int(Root); Id >= 0; Id = Pending.find_prev(Id))
    if (Visit(Id))
      for (const uint32_t Operand : Code.Exprs[Id].Operands)
        Pending.set(Operand);
}

std::optional<UpperBound> asUpperBound(const ir::Indexing &Code,
                                       uint32_t Guard) {
  const KernelExpr *Test = &Code.Exprs[Guard];
  const bool IsNegated = Test->K == KernelExpr::Not;
  if (IsNegated)
    Test = &Code.Exprs[Test->Operands[0]];
  if (Test->K != KernelExpr::Binary ||
      BinaryOp(Test->Immediate) != BinaryOp::Less)
    return std::nullopt;
  const UpperBound Bound{Test->Operands[IsNegated], Test->Operands[!IsNegated]};
  bool IsIndex = false;
  walk(Code, Bound.Index, [&](uint32_t Id) {
    IsIndex |= is_contained(
        {KernelExpr::ThreadIdx, KernelExpr::BlockIdx, KernelExpr::Counter},
        Code.Exprs[Id].K);
    return !IsIndex;
  });
  return IsIndex ? std::optional(Bound) : std::nullopt;
}

SmallVector<Value> sizeArguments(RuleContext &C, const Launch &L,
                                 bool OrAddresses) {
  SmallVector<Value> Sizes;
  const ir::Indexing *Code = indexingOf(C, L);
  if (!Code)
    return Sizes;
  KernelThread Any(C, L, *Code, {});
  BitVector Seen(Code->Exprs.size());
  const auto Collect = [&](uint32_t Id) {
    if (Seen[Id])
      return false;
    Seen.set(Id);
    const KernelExpr &E = Code->Exprs[Id];
    if (E.K == KernelExpr::Parameter || E.K == KernelExpr::Member) {
      if (E.Ty.isInteger())
        Sizes.push_back(Any.value(Id));
      return false;
    }
    // A hash is meant to lose bits.
    return E.K != KernelExpr::Binary || BinaryOp(E.Immediate) < BinaryOp::Shr;
  };
  for (const ir::KernelAccess &Access : Code->Accesses) {
    if (OrAddresses)
      walk(*Code, Access.Address, Collect);
    for (const uint32_t Guard : Access.Guards)
      if (const std::optional<UpperBound> Bound = asUpperBound(*Code, Guard))
        walk(*Code, Bound->End, Collect);
  }
  return Sizes;
}

void forEachScalar(Value V, function_ref<void(Value)> Each) {
  if (V->K != Term::Record)
    return Each(V);
  for (const domain::Cell &Entry : V->Entries)
    forEachScalar(Entry.Content, Each);
}

bool shareVariable(const Term *A, const Term *B) {
  const auto Own = variables(A);
  return any_of(variables(B),
                [&](const Term *T) { return is_contained(Own, T); });
}

} // namespace hiptidy
