#include "checks/domain/Range.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/ConstantRange.h"

using namespace llvm;

namespace hiptidy::domain {

using ir::BinaryOp;

std::string toString(Int Value) {
  const APInt Wide(128, {uint64_t(Value), uint64_t(Value >> 64)});
  return llvm::toString(Wide, 10, /*Signed=*/true);
}

Int wrap(ir::Type Ty, Int Value) {
  return Ty.Signed ? Int(SignExtend64(uint64_t(Value), Ty.Bits))
                   : Int(uint64_t(Value) & maskTrailingOnes<uint64_t>(Ty.Bits));
}

std::optional<Int> evaluate(BinaryOp Op, Int Left, Int Right) {
  const bool IsShift = Op == BinaryOp::Shl || Op == BinaryOp::Shr;
  if (IsShift ? Right < 0 || Right > 63
              : Right == 0 && (Op == BinaryOp::Div || Op == BinaryOp::Rem))
    return std::nullopt;
  switch (Op) {
  case BinaryOp::Add:
    return Left + Right;
  case BinaryOp::Sub:
    return Left - Right;
  case BinaryOp::Shl:
    Right = Int(1) << Right;
    [[fallthrough]];
  case BinaryOp::Mul: {
    Int Product = 0;
    const bool Overflows = __builtin_mul_overflow(Left, Right, &Product);
    if (!Overflows && Range().contains(Product))
      return Product;
    // The low bits stay right, for wrap().
    return ((Left < 0) == (Right < 0) ? Infinity : -Infinity) +
           uint64_t(Product);
  }
  case BinaryOp::Div:
    return Left / Right;
  case BinaryOp::Rem:
    return Left % Right;
  case BinaryOp::Shr:
    return Left >> Right;
  case BinaryOp::And:
    return Left & Right;
  case BinaryOp::Or:
    return Left | Right;
  case BinaryOp::Xor:
    return Left ^ Right;
  case BinaryOp::Less:
    return Left < Right;
  case BinaryOp::Equal:
    return Left == Right;
  }
  llvm_unreachable("covered switch");
}

Range Range::of(ir::Type Ty) {
  if (Ty.Signed)
    return {minIntN(Ty.Bits), maxIntN(Ty.Bits)};
  return {0, maxUIntN(Ty.Bits)};
}

static ConstantRange toMachine(Range R, ir::Type Ty) {
  if (R.Hi - R.Lo >= maxUIntN(Ty.Bits))
    return ConstantRange::getFull(Ty.Bits);
  auto Bits = [&](Int Value) {
    return APInt(Ty.Bits, uint64_t(Value) & maxUIntN(Ty.Bits));
  };
  return {Bits(R.Lo), Bits(R.Hi + 1)};
}

static Range fromMachine(const ConstantRange &R, ir::Type Ty) {
  // Only undefined behaviour gives no result, and that may give any.
  if (R.isEmptySet())
    return Range::of(Ty);
  if (Ty.Signed)
    return {R.getSignedMin().getSExtValue(), R.getSignedMax().getSExtValue()};
  return {R.getUnsignedMin().getZExtValue(), R.getUnsignedMax().getZExtValue()};
}

Range Range::convert(ir::Type Ty) const {
  return of(Ty).contains(*this) ? *this : fromMachine(toMachine(*this, Ty), Ty);
}

Range Range::apply(BinaryOp Op, ir::Type Ty, Range Left, Range Right) {
  if (Op == BinaryOp::Less)
    return {Left.Hi < Right.Lo, Left.Lo < Right.Hi};
  if (Op == BinaryOp::Equal)
    return {Left.isConstant() && Left == Right, !Left.meet(Right).isEmpty()};

  const ConstantRange A = toMachine(Left, Ty), B = toMachine(Right, Ty);
  auto Compute = [&] {
    switch (Op) {
    case BinaryOp::Add:
      return A.add(B);
    case BinaryOp::Sub:
      return A.sub(B);
    case BinaryOp::Mul:
      return A.multiply(B);
    case BinaryOp::Div:
      return Ty.Signed ? A.sdiv(B) : A.udiv(B);
    case BinaryOp::Rem:
      return Ty.Signed ? A.srem(B) : A.urem(B);
    case BinaryOp::Shl:
      return A.shl(B);
    case BinaryOp::Shr:
      return Ty.Signed ? A.ashr(B) : A.lshr(B);
    case BinaryOp::And:
      return A.binaryAnd(B);
    case BinaryOp::Or:
      return A.binaryOr(B);
    default:
      return A.binaryXor(B);
    }
  };
  return fromMachine(Compute(), Ty);
}

} // namespace hiptidy::domain
