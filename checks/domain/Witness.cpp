#include "checks/domain/Witness.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace llvm;

namespace hiptidy::domain {

using ir::BinaryOp;

std::optional<Witness> Witness::find(Terms &Make, const Path &P,
                                     const Term *Goal,
                                     ArrayRef<const Term *> Related) {
  if (P.range(Goal).Hi == 0)
    return std::nullopt;
  // Most goals fail by themselves, and the path can be far larger.
  Witness W(P);
  W.Conditions = {Goal};
  bool IsFound = W.search();
  if (IsFound) {
    SmallVector<const Term *> Roots(Related);
    Roots.push_back(Goal);
    for (const Path *Step : slice(Make, P, Roots))
      W.Conditions.push_back(Step->Condition);
    IsFound = W.search();
  }
  Make.SearchEffort += W.Visits;
  return IsFound ? std::optional(std::move(W)) : std::nullopt;
}

Range Witness::domain(const Term *Variable) const {
  const Range Allowed = P->range(Variable);
  const Range Natural = Allowed.meet(Range::atLeast(0));
  return Variable->isInput() && !Natural.isEmpty() ? Natural : Allowed;
}

Int Witness::compute(const Term *T) {
  switch (T->K) {
  case Term::Binary: {
    const Int Left = value((*T)[0]);
    const std::optional<Int> Result = evaluate(T->Op, Left, value((*T)[1]));
    IsUndefined |= !Result;
    return Wrapping ? wrap(T->Ty, Result.value_or(0))
                    : Range().nearest(Result.value_or(0));
  }
  case Term::Cast:
    return Wrapping ? wrap(T->Ty, value((*T)[0])) : value((*T)[0]);
  case Term::Taint:
    return value((*T)[0]);
  case Term::Not:
    return !value((*T)[0]);
  case Term::Choice:
    return value((*T)[value((*T)[0]) ? 1 : 2]);
  default:
    // Any number will do for an address, as long as it is its own.
    return T->Bounds.nearest((Int(1) << 48) + T->Id);
  }
}

Int Witness::value(const Term *T) {
  if (T->K == Term::Constant)
    return T->Bounds.Lo;
  if (T->isVariable()) {
    auto [Known, IsNew] = Assigned.try_emplace(T);
    if (IsNew)
      Known->second = domain(T).nearest(1);
    return Known->second;
  }
  if (auto Known = Computed.find(T); Known != Computed.end())
    return Known->second;
  const Int Result = compute(T);
  return Computed[T] = Result;
}

bool Witness::holds() {
  Computed.clear();
  IsUndefined = false;
  return all_of(Conditions, [&](const Term *T) { return value(T) != 0; }) &&
         !IsUndefined;
}

bool Witness::isUsable() {
  Wrapping = true;
  const bool OnMachine = holds();
  Wrapping = false;
  return holds() && OnMachine;
}

bool Witness::trySet(const Term *Variable, Int Value) {
  const Int Old = value(Variable);
  Assigned[Variable] = Value;
  if (domain(Variable).contains(Value) && isUsable())
    return true;
  Assigned[Variable] = Old;
  Computed.clear();
  return false;
}

void Witness::shrink(const Term *Variable) {
  if (value(Variable) <= 1 || trySet(Variable, 1) ||
      !trySet(Variable, value(Variable) - 1))
    return;
  for (Int Fails = 1; value(Variable) - Fails > 1;) {
    const Int Middle = (Fails + value(Variable)) / 2;
    if (!trySet(Variable, Middle))
      Fails = Middle;
  }
}

void Witness::walkTaken(const Term *Root,
                        function_ref<void(const Term *)> Visit) {
  SmallPtrSet<const Term *, 32> Seen;
  SmallVector<const Term *, 32> Work = {Root};
  while (!Work.empty()) {
    const Term *T = Work.pop_back_val();
    if (!Seen.insert(T).second)
      continue;
    Visit(T);
    if (T->K != Term::Choice) {
      if (T->K >= Term::Binary && T->K <= Term::Taint)
        append_range(Work, T->Operands);
    } else if (T->isBoolean() && value((*T)[1]) == value((*T)[2])) {
      Work.append({(*T)[1], (*T)[2]});
    } else {
      Work.append({(*T)[0], (*T)[value((*T)[0]) ? 1 : 2]});
    }
  }
}

bool Witness::search() {
  constexpr unsigned Restarts = 4, FuelPerMove = 400;
  const size_t Moves = std::min<size_t>(24 + 6 * Conditions.size(), 600);
  constexpr size_t MaxEvaluations = 60'000;
  size_t Evaluations = 0;
  auto Invalidate = [&] {
    Evaluations += Computed.size();
    Visits += Computed.size();
    Computed.clear();
  };
  for (unsigned Round = 0; Round < Restarts; ++Round) {
    Assigned.clear();
    for (size_t Move = 0; Move < Moves && Evaluations < MaxEvaluations;
         ++Move) {
      Invalidate();
      SmallVector<const Term *> Broken;
      copy_if(Conditions, std::back_inserter(Broken),
              [&](const Term *T) { return value(T) == 0; });
      if (Broken.empty()) {
        if (isUsable())
          return true;
        break;
      }
      // Independent conditions are all mended in one move.
      for (const Term *T : Broken) {
        Fuel = FuelPerMove;
        if (value(T) == 0 && repair(T, Range::exactly(1)))
          Invalidate();
      }
    }
  }
  return false;
}

bool Witness::repair(const Term *T, Range Wanted) {
  if (Wanted.isEmpty() || --Fuel < 0 || Wanted.contains(value(T)))
    return false;
  if (T->isVariable()) {
    const Int Old = value(T);
    Assigned[T] = domain(T).nearest(Wanted.nearest(Old));
    return Assigned[T] != Old;
  }
  switch (T->K) {
  case Term::Not:
    return repair((*T)[0], Range::exactly(!value((*T)[0])));
  case Term::Cast:
  case Term::Taint:
    return repair((*T)[0], Wanted);
  case Term::Choice:
    return repairChoice(T, Wanted);
  case Term::Binary: {
    // Where one operand cannot do it alone, it goes as far as it can.
    if (Wanted.meet(T->Bounds).isEmpty())
      Wanted = Range::exactly(T->Bounds.nearest(Wanted.Lo));
    const unsigned Side = Random() / 16 % 2;
    return repairOperand(T, Side, Wanted) || repairOperand(T, !Side, Wanted);
  }
  default:
    return false;
  }
}

bool Witness::repairChoice(const Term *T, Range Wanted) {
  const bool Holds = value((*T)[0]);
  const Term *Taken = (*T)[Holds ? 1 : 2], *Other = (*T)[Holds ? 2 : 1];
  auto Stay = [&] {
    return !Taken->Bounds.meet(Wanted).isEmpty() && repair(Taken, Wanted);
  };
  auto Switch = [&] {
    return !Other->Bounds.meet(Wanted).isEmpty() &&
           repair((*T)[0], Range::exactly(!Holds));
  };
  // Switching is the likelier cure when the other branch is right already.
  const unsigned Odds = Wanted.contains(value(Other)) ? 2 : 1;
  if (Random() / 16 % 4 < Odds)
    return Switch() || Stay();
  // A constant branch cannot be mended, but may help if it comes closer.
  return Stay() || Switch() ||
         (!T->isBoolean() && repair((*T)[0], Range::exactly(!Holds)));
}

static Int floorDivide(Int A, Int B) { return A / B - (A % B < 0); }
static Int ceilDivide(Int A, Int B) { return A / B + (A % B > 0); }
static Int times(Int A, Int B) {
  return Range().nearest(*evaluate(BinaryOp::Mul, A, B));
}

/// The values of one operand that put the result in \p Wanted, or some of them.
static Range solve(BinaryOp Op, unsigned Side, Int Own, Int Other,
                   Range Wanted) {
  if ((Op == BinaryOp::Shl || Op == BinaryOp::Shr) && Side == 0)
    return solve(Op == BinaryOp::Shl ? BinaryOp::Mul : BinaryOp::Div, Side, Own,
                 Int(1) << Range{0, 63}.nearest(Other), Wanted);
  const bool Holds = Wanted.contains(1);
  switch (Op) {
  case BinaryOp::Less:
    if (Side == 0)
      return Holds ? Range::atMost(Other - 1) : Range::atLeast(Other);
    return Holds ? Range::atLeast(Other + 1) : Range::atMost(Other);
  case BinaryOp::Equal:
    return Holds ? Range::exactly(Other) : Range::atLeast(Other + 1);
  case BinaryOp::Add:
    return {Wanted.Lo - Other, Wanted.Hi - Other};
  case BinaryOp::Sub:
    return Side == 0 ? Range{Wanted.Lo + Other, Wanted.Hi + Other}
                     : Range{Other - Wanted.Hi, Other - Wanted.Lo};
  case BinaryOp::Mul:
    if (Other <= 0)
      return Range::atLeast(1);
    return {ceilDivide(Wanted.Lo, Other), floorDivide(Wanted.Hi, Other)};
  case BinaryOp::Div:
    if (Side == 0 && Other > 0)
      return {times(Wanted.Lo, Other), times(Wanted.Hi + 1, Other) - 1};
    if (Side == 0 || Wanted.Hi < 0)
      return Range::atLeast(1);
    return {Other / (Wanted.Hi + 1) + 1,
            Wanted.Lo > 0 ? std::max<Int>(Other / Wanted.Lo, 1) : Infinity};
  case BinaryOp::Shl:
    for (int Bits = 0; Bits < 64; ++Bits)
      if (Wanted.contains(times(Other, Int(1) << Bits)))
        return Range::exactly(Bits);
    break;
  case BinaryOp::Rem:
    if (Side == 1)
      return Wanted.contains(0) ? Range::exactly(1)
                                : Range::atLeast(Wanted.Lo + 1);
    if (Other > 0) {
      const Int Step = (Wanted.nearest(Own % Other) - Own % Other) % Other;
      return Range::exactly(Own + (Step < 0 ? Step + Other : Step));
    }
    return Range::exactly(Own);
  default:
    break;
  }
  const Int Goal = Wanted.nearest(0);
  for (const Int Guess : {(Own | Other) + 1, Own & ~Other, Own | Other, Goal,
                          (Goal | ~Other) + 1, Own + 1, Own + 16, Int(0)})
    if (const std::optional<Int> Result =
            Side ? evaluate(Op, Other, Guess) : evaluate(Op, Guess, Other);
        Result && Wanted.contains(*Result))
      return Range::exactly(Guess);
  return Range::exactly(Own);
}

bool Witness::repairOperand(const Term *T, unsigned Side, Range Wanted) {
  const Term *Operand = (*T)[Side];
  if (Operand->K == Term::Constant)
    return false;
  const Int Own = value(Operand), Other = value((*T)[!Side]);
  const Range Values = solve(T->Op, Side, Own, Other, Wanted);
  if (!T->is(BinaryOp::Equal) || Wanted.contains(1))
    return repair(Operand, Values);
  // There are two ways to differ.
  const Range Below = Range::atMost(Other - 1);
  return Random() / 16 % 4 ? repair(Operand, Values) || repair(Operand, Below)
                           : repair(Operand, Below) || repair(Operand, Values);
}

} // namespace hiptidy::domain
