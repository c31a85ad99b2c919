#include "checks/domain/Range.h"
#include "gtest/gtest.h"

using namespace hiptidy;
using namespace hiptidy::domain;
using ir::BinaryOp;

namespace {

std::vector<Range> allRanges(ir::Type Ty) {
  std::vector<Range> All;
  const Range Whole = Range::of(Ty);
  for (Int Lo = Whole.Lo; Lo <= Whole.Hi; ++Lo)
    for (Int Hi = Lo; Hi <= Whole.Hi; ++Hi)
      All.push_back({Lo, Hi});
  return All;
}

constexpr ir::Type Signed3{ir::Type::Integer, 3, true};
constexpr ir::Type Unsigned3{ir::Type::Integer, 3, false};

TEST(Range, JoinAndMeetFormALattice) {
  const std::vector<Range> All = allRanges(Signed3);
  for (const Range A : All)
    for (const Range B : All) {
      ASSERT_TRUE(A.join(B) == B.join(A));
      ASSERT_TRUE(A.join(B).contains(A));
      ASSERT_TRUE(A.contains(A.meet(B)));
      ASSERT_TRUE(A.join(A.meet(B)) == A);
      ASSERT_TRUE(A.meet(A.join(B)) == A);
    }
}

bool holdsEveryResult(BinaryOp Op, ir::Type Ty, Range A, Range B) {
  const ir::Type Result = Op >= BinaryOp::Less ? ir::Bool : Ty;
  const Range Computed = Range::apply(Op, Result, A, B);
  const bool IsShift = Op == BinaryOp::Shl || Op == BinaryOp::Shr;
  for (Int X = A.Lo; X <= A.Hi; ++X)
    for (Int Y = B.Lo; Y <= B.Hi; ++Y) {
      const std::optional<Int> Exact = evaluate(Op, X, Y);
      const bool IsDefined =
          Exact && !(IsShift && Y >= Ty.Bits) &&
          !(Op == BinaryOp::Div && !Range::of(Ty).contains(*Exact));
      if (IsDefined && !Computed.contains(wrap(Result, *Exact)))
        return false;
    }
  return true;
}

TEST(Range, ArithmeticHoldsEveryMachineResult) {
  for (const ir::Type Ty : {Signed3, Unsigned3})
    for (int Op = 0; Op <= int(BinaryOp::Equal); ++Op)
      for (const Range A : allRanges(Ty))
        for (const Range B : allRanges(Ty))
          ASSERT_TRUE(holdsEveryResult(BinaryOp(Op), Ty, A, B))
              << "operator " << Op << " on " << toString(A.Lo) << ".."
              << toString(A.Hi) << " and " << toString(B.Lo) << ".."
              << toString(B.Hi);
}

TEST(Range, ConversionHoldsEveryTruncatedValue) {
  for (const Range R : allRanges({ir::Type::Integer, 5, true}))
    for (const ir::Type Ty : {Signed3, Unsigned3})
      for (Int X = R.Lo; X <= R.Hi; ++X)
        ASSERT_TRUE(R.convert(Ty).contains(wrap(Ty, X)));
}

TEST(Range, StaysExactWhereNothingWraps) {
  EXPECT_TRUE(Range::apply(BinaryOp::Div, ir::Int32, {0, 1000}, {16, 16}) ==
              (Range{0, 62}));
  EXPECT_TRUE(Range::apply(BinaryOp::Rem, ir::UInt64, Range::of(ir::UInt64),
                           {65535, 65535}) == (Range{0, 65534}));
}

TEST(Range, ProductsBeyond128BitsKeepTheirLowBits) {
  const Int Square = *evaluate(BinaryOp::Mul, UINT64_MAX, UINT64_MAX);
  EXPECT_TRUE(Square >= Infinity);
  EXPECT_EQ(toString(wrap(ir::UInt64, Square)), "1");
}

} // namespace
