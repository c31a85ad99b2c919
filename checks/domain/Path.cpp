#include "checks/domain/Path.h"

namespace hiptidy::domain {

using ir::BinaryOp;

/// How many terms one query may look at. The rest keep their own bounds.
static constexpr int Effort = 48;

static Range rangeOn(const Path &P, const Term *T, int &Fuel) {
  if (T->K == Term::Constant)
    return T->Bounds;
  const Range *Known = P.Narrowed.lookup(T->Id);
  const Range Own = Known ? *Known : T->Bounds;
  if (Own.isConstant() || T->K < Term::Binary || T->K > Term::Taint ||
      --Fuel < 0)
    return Own;

  const Range First = rangeOn(P, (*T)[0], Fuel);
  Range Derived = First;
  if (T->K == Term::Binary) {
    const Range Second = rangeOn(P, (*T)[1], Fuel);
    if (First == (*T)[0]->Bounds && Second == (*T)[1]->Bounds)
      return Own;
    Derived = Range::apply(T->Op, T->Ty, First, Second);
  } else if (T->K == Term::Cast) {
    Derived = First.convert(T->Ty);
  } else if (T->K == Term::Not) {
    Derived = {1 - First.Hi, 1 - First.Lo};
  } else if (T->K == Term::Choice) {
    Derived = rangeOn(P, (*T)[First.Hi ? 1 : 2], Fuel);
    if (!First.isConstant())
      Derived = Derived.join(rangeOn(P, (*T)[2], Fuel));
  }
  // The two ranges can only be disjoint on a path that is never taken.
  const Range Both = Own.meet(Derived);
  return Both.isEmpty() ? Own : Both;
}

Range Path::range(const Term *T) const {
  int Fuel = Effort;
  return rangeOn(*this, T, Fuel);
}

const Term *Path::resolve(const Term *T) const {
  while (T->K == Term::Choice) {
    const Range *Known = Narrowed.lookup((*T)[0]->Id);
    if (!Known || !Known->isConstant())
      break;
    T = (*T)[Known->Lo ? 1 : 2];
  }
  return T;
}

/// Records that \p T is in \p Allowed, and what follows for its operands.
static bool narrow(Path &P, Terms &Make, const Term *T, Range Allowed,
                   int &Fuel) {
  const Range Old = P.range(T), New = Old.meet(Allowed);
  if (New.isEmpty())
    return false;
  if (T->K == Term::Constant || (New == Old && !T->isBoolean()) || --Fuel < 0)
    return true;
  P.Narrowed.set(Make.Arena, T->Id, New);
  auto Narrow = [&](const Term *Operand, Range R) {
    return narrow(P, Make, Operand, R, Fuel);
  };

  if (T->K == Term::Taint ||
      (T->K == Term::Cast && Range::of(T->Ty).contains(P.range((*T)[0]))))
    return Narrow((*T)[0], New);
  if (T->K == Term::Not)
    return Narrow((*T)[0], {1 - New.Hi, 1 - New.Lo});
  if (T->K == Term::Choice) {
    for (const bool Holds : {true, false})
      if (P.range((*T)[Holds ? 2 : 1]).meet(New).isEmpty())
        return Narrow((*T)[0], Range::exactly(Holds)) &&
               Narrow((*T)[Holds ? 1 : 2], New);
    return true;
  }
  if (!New.isConstant() || !(T->is(BinaryOp::Less) || T->is(BinaryOp::Equal)))
    return true;

  const bool Holds = New.Lo;
  if (T->is(BinaryOp::Less)) {
    const Term *Lesser = (*T)[!Holds], *Greater = (*T)[Holds];
    return Narrow(Lesser, Range::atMost(P.range(Greater).Hi - Holds)) &&
           Narrow(Greater, Range::atLeast(P.range(Lesser).Lo + Holds));
  }
  const Range Left = P.range((*T)[0]), Right = P.range((*T)[1]);
  if (Holds)
    return Narrow((*T)[0], Right) && Narrow((*T)[1], Left);
  // An interval can only lose a value at one of its ends.
  return !Right.isConstant() ||
         Narrow((*T)[0], {Left.Lo + (Left.Lo == Right.Lo),
                          Left.Hi - (Left.Hi == Right.Lo)});
}

const Path *Path::assume(Terms &Make, const Term *Condition) const {
  const Range Decided = range(Condition);
  if (Decided.isConstant())
    return Decided.Lo ? this : nullptr;
  Path Longer{this, Condition, Length + 1, Narrowed};
  int Fuel = Effort;
  if (!narrow(Longer, Make, Condition, Range::exactly(1), Fuel))
    return nullptr;
  return new (Make.Arena) Path(Longer);
}

} // namespace hiptidy::domain
