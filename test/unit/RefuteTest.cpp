#include "checks/domain/Refute.h"
#include "checks/domain/Reach.h"
#include "gtest/gtest.h"
#include <random>

using namespace hiptidy;
using namespace hiptidy::domain;
using ir::BinaryOp;

namespace {

class Refute : public testing::Test {
protected:
  const Term *apply(BinaryOp Op, const Term *Left, const Term *Right) {
    return Make.binary(Op, ir::Int64, Left, Right);
  }
  const Term *least(const Term *A, const Term *B) {
    return Make.choice(Make.less(A, B), A, B);
  }

  Terms Make;
  const Term *N = Make.symbol(Source::Input, ir::Int32, "n");
  const Term *M = Make.symbol(Source::Input, ir::Int32, "m");
  const Path Start{};
};

TEST_F(Refute, BoundsTheLastChunk) {
  const Term *Chunk = apply(
      BinaryOp::Sub, least(apply(BinaryOp::Add, M, Make.constant(100)), N), M);
  EXPECT_TRUE(refute(Make, Start, Make.above(Chunk, 100), true));
  EXPECT_FALSE(refute(Make, Start, Make.above(Chunk, 99), true));
}

TEST_F(Refute, ContradictoryGuardsAreNeverPassed) {
  const Path *Ordered = Start.assume(Make, Make.less(N, M));
  EXPECT_EQ(reach(Make, *Ordered), Reach::Shown);
  EXPECT_EQ(reach(Make, *Ordered->assume(Make, Make.less(M, N))), Reach::Never);
}

/// Builds random conditions side by side with their concrete values.
TEST_F(Refute, NeverRefutesWhatHolds) {
  std::minstd_rand Random{11}; // NOLINT(bugprone-random-generator-seed)
  for (int Round = 0; Round < 300; ++Round) {
    std::vector<std::pair<const Term *, Int>> Pool = {
        {N, Int(Random() % 41) - 20}, {M, Int(Random() % 41) - 20}};
    const Path *Taken = &Start;
    for (int Step = 0; Step < 8; ++Step) {
      const auto [A, X] = Pool[Random() / 16 % Pool.size()];
      const auto [B, Y] = Pool[Random() / 16 % Pool.size()];
      const Int Small = 1 + Random() / 16 % 5;
      const std::pair<const Term *, Int> Made[] = {
          {apply(BinaryOp::Add, A, B), X + Y},
          {apply(BinaryOp::Sub, A, B), X - Y},
          {apply(BinaryOp::Mul, A, Make.constant(Small)), X * Small},
          {apply(BinaryOp::Div, A, Make.constant(Small)), X / Small},
          {least(A, B), std::min(X, Y)}};
      Pool.push_back(Made[Random() / 16 % std::size(Made)]);
      const Term *Holds =
          X < Y ? Make.less(A, B) : Make.negate(Make.less(A, B));
      ASSERT_FALSE(refute(Make, *Taken, Holds, false)) << "round " << Round;
      Taken = Taken->assume(Make, Holds);
    }
  }
}

} // namespace
