#include "checks/domain/State.h"
#include "checks/domain/Witness.h"
#include "gtest/gtest.h"
#include <map>

using namespace hiptidy;
using namespace hiptidy::domain;
using ir::BinaryOp;

namespace {

class Domain : public testing::Test {
protected:
  const Term *number(Int Value) { return Make.constant(Value); }
  const Term *apply(BinaryOp Op, const Term *Left, const Term *Right) {
    return Make.binary(Op, ir::Int64, Left, Right);
  }
  const Term *object() { return Make.unique({.K = Term::Static}); }

  Values Make;
  const Term *N = Make.symbol(Source::Input, ir::Int32, "n");
  const Term *M = Make.symbol(Source::Input, ir::Int32, "m");
  const Path Start{};
  std::minstd_rand Random{7}; // NOLINT(bugprone-random-generator-seed)
};

TEST_F(Domain, EqualTermsAreOneObject) {
  EXPECT_EQ(apply(BinaryOp::Mul, N, M), apply(BinaryOp::Mul, M, N));
  EXPECT_EQ(apply(BinaryOp::Div, N, number(1)), N);
  EXPECT_EQ(Make.cast(ir::Int64, N), N);
  EXPECT_NE(Make.cast(ir::UInt32, N), N);
}

TEST_F(Domain, MinimumHasItsBound) {
  const Term *Least = Make.choice(Make.less(N, number(100)), N, number(100));
  EXPECT_EQ(toString(Least->Bounds.Hi), "100");
}

/// Builds random expressions side by side with their concrete values.
TEST_F(Domain, SimplifiedTermsAndNarrowedRangesHoldTheConcreteValue) {
  const ir::Type Byte{ir::Type::Integer, 8, true};
  for (int Round = 0; Round < 2000; ++Round) {
    std::vector<std::pair<const Term *, Int>> Pool;
    for (int Leaf = 0; Leaf < 4; ++Leaf) {
      const Int Value = wrap(Byte, Random() >> 8);
      Pool.emplace_back(Leaf % 2 ? number(Value % 9)
                                 : Make.symbol(Source::Input, Byte),
                        Leaf % 2 ? Value % 9 : Value);
    }
    const Path *Taken = &Start;
    for (int Step = 0; Step < 10; ++Step) {
      auto Pick = [&] { return Pool[Random() / 16 % Pool.size()]; };
      const auto [A, X] = Pick();
      const auto [B, Y] = Pick();
      const auto Op = BinaryOp(Random() / 16 % (int(BinaryOp::Equal) + 1));
      const std::optional<Int> Exact = evaluate(Op, X, Y);
      if (!Exact || Op == BinaryOp::Shl || (Op == BinaryOp::Shr && Y > 7) ||
          (X == -128 && Y == -1))
        continue;
      const Term *Result = Make.binary(Op, Byte, A, B);
      if (Op < BinaryOp::Less) {
        Pool.emplace_back(Result, wrap(Byte, *Exact));
      } else if (Step % 2) {
        Pool.emplace_back(Make.choice(Result, A, B), *Exact ? X : Y);
      } else {
        Taken = Taken->assume(Make, *Exact ? Result : Make.negate(Result));
        ASSERT_NE(Taken, nullptr) << "round " << Round;
      }
    }
    for (const auto &[T, Value] : Pool)
      ASSERT_TRUE(Taken->range(T).contains(Value)) << "round " << Round;
  }
}

TEST_F(Domain, MapListsEveryKeyThatChanged) {
  PersistentMap<unsigned> Old;
  std::map<uint32_t, unsigned> Changes;
  for (uint32_t Key = 0; Key < 500; Key += 2)
    Old.set(Make.Arena, Key, 0);
  PersistentMap<unsigned> New = Old;
  for (unsigned Step = 1; Step < 6; ++Step) {
    const uint32_t Key = Random() % 500;
    New.set(Make.Arena, Key, Changes[Key] = Step);
  }
  const auto Keys = New.changedKeys(Old);
  EXPECT_LT(Keys.size(), 60u);
  for (const auto &[Key, Mapped] : Changes) {
    EXPECT_TRUE(llvm::is_contained(Keys, Key));
    EXPECT_EQ(*New.lookup(Key), Mapped);
    EXPECT_TRUE(!Old.lookup(Key) || *Old.lookup(Key) == 0);
  }
}

TEST_F(Domain, JoinDropsTheBranchAndKeepsBothValues) {
  const Term *Y = Make.part(object(), Make.member("y"));
  const Term *IsLarge = Make.above(N, 100);
  const State Before(Make);
  State Sides[] = {Before, Before};
  ASSERT_TRUE(Sides[0].assume(IsLarge));
  Sides[0].store(Y, {number(100)}, ir::Int32);
  ASSERT_TRUE(Sides[1].assume(Make.negate(IsLarge)));
  Sides[1].store(Y, {N}, ir::Int32);

  const State After = State::join(Sides);
  EXPECT_EQ(&After.path(), &Before.path());
  EXPECT_EQ(After.load(Y, ir::Int32).T, Make.choice(IsLarge, number(100), N));
}

TEST_F(Domain, WideningForgetsOnlyWhatChangesAndThenStops) {
  const Term *Loop = object();
  const Term *Count = Make.part(Loop, Make.member("count")),
             *Fixed = Make.part(Loop, Make.member("fixed"));
  State Wide(Make);
  Wide.store(Count, {number(0)}, ir::Int32);
  Wide.store(Fixed, {N}, ir::Int32);
  for (const bool Changes : {true, false}) {
    State Next = Wide;
    Next.store(Count,
               {apply(BinaryOp::Add, Wide.load(Count, ir::Int32).T, number(1))},
               ir::Int32);
    EXPECT_EQ(Wide.widen(Next, /*Loop=*/1), Changes);
  }
  EXPECT_EQ(uncast(Wide.load(Count, ir::Int32).T)->From, Source::Counter);
  EXPECT_EQ(Wide.load(Fixed, ir::Int32).T, N);
}

TEST_F(Domain, WitnessSatisfiesThePathAndShrinksToTheBoundary) {
  const Term *Tiles =
      apply(BinaryOp::Div, apply(BinaryOp::Add, N, number(15)), number(16));
  std::optional<Witness> W = Witness::find(
      Make, *Start.assume(Make, Make.less(N, M)), Make.above(Tiles, 65535));
  ASSERT_TRUE(W);
  W->shrink(N);
  EXPECT_EQ(toString(W->value(N)), "1048561");
  EXPECT_TRUE(W->value(N) < W->value(M));
}

TEST_F(Domain, NoWitnessWhereOnlyTheRangeIsWide) {
  const Term *Product = apply(BinaryOp::Mul, N, M);
  const Path *Guarded =
      Start.assume(Make, Make.less(N, apply(BinaryOp::Div, number(65535), M)));
  EXPECT_TRUE(Guarded->range(Product).Hi > 65535);
  EXPECT_FALSE(Witness::find(Make, *Guarded, Make.above(Product, 65535)));
}

TEST_F(Domain, NoWitnessFromANegativeInput) {
  const Term *Least = Make.choice(Make.less(N, number(100)), N, number(100));
  EXPECT_FALSE(Witness::find(Make, Start,
                             Make.above(Make.cast(ir::UInt32, Least), 100)));
}

} // namespace
