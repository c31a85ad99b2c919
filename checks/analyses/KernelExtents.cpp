#include "checks/analyses/KernelExtents.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace hiptidy {

using ir::BinaryOp;
using ir::KernelExpr;

namespace {
struct Reader {
  ArrayRef<KernelExpr> Exprs;

  const KernelExpr &at(uint32_t Index) const {
    while (Exprs[Index].K == KernelExpr::Cast)
      Index = Exprs[Index].Operands[0];
    return Exprs[Index];
  }
  const KernelExpr &operand(const KernelExpr &E, unsigned Side) const {
    return at(E.Operands[Side]);
  }
  static bool is(const KernelExpr &E, BinaryOp Op) {
    return E.K == KernelExpr::Binary && BinaryOp(E.Immediate) == Op;
  }

  /// Whether a term of a sum is made of parameters alone.
  bool addsParameter(const KernelExpr &E, unsigned Depth = 0) const {
    constexpr unsigned MaxDepth = 6;
    if (E.K == KernelExpr::Parameter || E.K == KernelExpr::Member)
      return true;
    if (Depth == MaxDepth)
      return false;
    const auto Adds = [&](unsigned Side) {
      return addsParameter(operand(E, Side), Depth + 1);
    };
    if (is(E, BinaryOp::Mul))
      return Adds(0) && (Adds(1) || operand(E, 1).K == KernelExpr::Constant);
    return (E.K == KernelExpr::Counter && Adds(0)) ||
           (is(E, BinaryOp::Add) && (Adds(0) || Adds(1)));
  }

  /// What an index stays below, or null.
  const KernelExpr *boundOf(const KernelExpr &Index,
                            const ir::KernelAccess &Access) const {
    if (Index.K == KernelExpr::Counter)
      return &operand(Index, 1);
    for (const uint32_t Guard : Access.Guards) {
      const KernelExpr *Test = &at(Guard);
      while (Test->K == KernelExpr::Not &&
             operand(*Test, 0).K == KernelExpr::Not)
        Test = &operand(operand(*Test, 0), 0);
      if (is(*Test, BinaryOp::Less) && &operand(*Test, 0) == &Index)
        return &operand(*Test, 1);
    }
    return nullptr;
  }
};
} // namespace

KernelExtent findExtent(const ir::Indexing &Indices, unsigned Pointer) {
  const Reader Read{Indices.Exprs};
  KernelExtent Result;
  bool StartsAtZero = false;
  for (const ir::KernelAccess &Access : Indices.Accesses) {
    const KernelExpr &Address = Read.at(Access.Address), *Base = &Address;
    bool AddsParameter = false;
    for (; Base->K == KernelExpr::Offset; Base = &Read.operand(*Base, 0))
      AddsParameter |= Read.addsParameter(Read.operand(*Base, 1));
    if (Base->K != KernelExpr::Parameter || Base->Immediate != Pointer)
      continue;
    (AddsParameter ? Result.HasOwnStart : StartsAtZero) = true;
    if (Base == &Address || Base != &Read.operand(Address, 0))
      continue;
    const KernelExpr *Bound = Read.boundOf(Read.operand(Address, 1), Access);
    if (Bound && Bound->K == KernelExpr::Parameter && !AddsParameter) {
      Result.Count = Bound->Immediate;
      Result.ElementSize = Address.Immediate;
    }
  }
  Result.HasOwnStart &= !StartsAtZero;
  return Result;
}

} // namespace hiptidy
