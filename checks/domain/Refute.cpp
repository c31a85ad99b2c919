#include "checks/domain/Refute.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Analysis/ConstraintSystem.h"

using namespace llvm;

namespace hiptidy::domain {

using ir::BinaryOp;

namespace {
/// A constant plus multiples of atoms, which are terms that are not linear.
struct Sum {
  Int Constant = 0;
  SmallMapVector<const Term *, Int, 4> Atoms;

  static Sum of(const Term *Atom) {
    Sum Result;
    Result.Atoms[Atom] = 1;
    return Result;
  }

  Sum plus(const Sum &Other, Int Factor = 1) const {
    Sum Result = *this;
    Result.Constant += Other.Constant * Factor;
    for (const auto &[Atom, Coefficient] : Other.Atoms)
      Result.Atoms[Atom] += Coefficient * Factor;
    return Result;
  }

  bool fitsIn(unsigned Bits) const {
    const Range Allowed{minIntN(Bits), maxIntN(Bits)};
    return Allowed.contains(Constant) && all_of(Atoms, [&](const auto &Entry) {
             return Allowed.contains(Entry.second);
           });
  }
};

struct Literal {
  const Term *Condition;
  bool Holds;
};

/// What is assumed in one branch of the search.
class Case {
public:
  Case(Terms &Make, const Path &P, bool InputsAreSizes)
      : Make(&Make), P(&P), InputsAreSizes(InputsAreSizes) {}

  void assume(Literal L);
  /// \p Budget is the number of cases that may still be looked at.
  bool isImpossible(int &Budget);

private:
  Sum linear(const Term *T);
  Sum atom(const Term *T);
  void require(const Sum &Lesser, const Sum &Greater, Int Gap = 0) {
    Rows.push_back(Lesser.plus(Greater, -1).plus({Gap}));
  }
  void requireEqual(const Sum &A, const Sum &B) {
    require(A, B);
    require(B, A);
  }
  bool mayHaveSolution() const;
  void take(Literal Split, bool First);

  Terms *Make;
  const Path *P;
  bool InputsAreSizes;
  /// Each of these is at most zero.
  SmallVector<Sum, 0> Rows;
  SmallDenseMap<const Term *, bool, 16> Decided;
  SmallPtrSet<const Term *, 16> Known;
  /// The choices and disequalities that have yet to be split.
  SmallVector<Literal> Open;
  bool IsContradictory = false;
};
} // namespace

Sum Case::atom(const Term *T) {
  const Sum Self = Sum::of(T);
  if (!Known.insert(T).second)
    return Self;
  Range Bounds = P->range(T);
  if (InputsAreSizes && T->isInput() && Bounds.Hi >= 0)
    Bounds = Bounds.meet(Range::atLeast(0));
  // The bounds of a 64-bit type say nothing, and would overflow the solver.
  if (Bounds.Lo >= INT32_MIN)
    require({Bounds.Lo}, Self);
  if (Bounds.Hi <= UINT32_MAX)
    require(Self, {Bounds.Hi});
  if (T->K == Term::Choice && !T->isBoolean())
    Open.push_back({T, true});

  const bool Shifts = T->is(BinaryOp::Shr);
  if ((Shifts || T->is(BinaryOp::Div)) && (*T)[1]->K == Term::Constant &&
      Range{1, Shifts ? 31 : INT32_MAX}.contains((*T)[1]->Bounds)) {
    const Int Divisor =
        Shifts ? Int(1) << (*T)[1]->Bounds.Lo : (*T)[1]->Bounds.Lo;
    const Sum Rest = linear((*T)[0]).plus(Self, -Divisor);
    // Division rounds towards zero.
    require({P->range((*T)[0]).Lo >= 0 ? 0 : 1 - Divisor}, Rest);
    require(Rest, {Divisor - 1});
  }
  // Flags under a mask are the sum of those under each of its bits.
  if (T->is(BinaryOp::And) && (*T)[1]->K == Term::Constant &&
      Range{1, UINT16_MAX}.contains((*T)[1]->Bounds) &&
      !isPowerOf2_32((*T)[1]->Number)) {
    Sum Flags;
    for (int64_t Mask = (*T)[1]->Number; Mask; Mask &= Mask - 1)
      Flags = Flags.plus(linear(Make->binary(BinaryOp::And, T->Ty, (*T)[0],
                                             Make->constant(Mask & -Mask))));
    requireEqual(Self, Flags);
  }
  return Self;
}

Sum Case::linear(const Term *T) {
  // Sums of sums share their operands, so a deep one is left as an atom.
  constexpr unsigned MaxDepth = 12;
  T = uncast(P->resolve(T));
  if (T->K == Term::Constant)
    return {T->Bounds.Lo};
  std::optional<Sum> Result;
  if (T->Depth <= MaxDepth && (T->is(BinaryOp::Add) || T->is(BinaryOp::Sub))) {
    const Sum Left = linear((*T)[0]);
    Result = Left.plus(linear((*T)[1]), T->is(BinaryOp::Add) ? 1 : -1);
  } else if (T->is(BinaryOp::Mul) && (*T)[1]->K == Term::Constant &&
             Range::of(ir::Int32).contains((*T)[1]->Bounds)) {
    Result = Sum().plus(linear((*T)[0]), (*T)[1]->Bounds.Lo);
  }
  if (!Result || !Result->fitsIn(48))
    return atom(T);
  // A guard on the whole expression bounds the sum.
  if (const Range *Guarded = P->Narrowed.lookup(T->Id);
      Guarded && Known.insert(T).second) {
    if (Guarded->Hi < T->Bounds.Hi)
      require(*Result, {Guarded->Hi});
    if (Guarded->Lo > T->Bounds.Lo)
      require({Guarded->Lo}, *Result);
  }
  return *Result;
}

void Case::assume(Literal L) {
  const auto [T, Holds] = L;
  if (T->K == Term::Not)
    return assume({(*T)[0], !Holds});
  const auto [Earlier, IsNew] = Decided.try_emplace(T, Holds);
  IsContradictory |= Earlier->second != Holds || !P->range(T).contains(Holds);
  if (!IsNew || IsContradictory || T->K == Term::Constant)
    return;

  if (T->is(BinaryOp::Less)) {
    const Sum Lesser = linear((*T)[!Holds]);
    require(Lesser, linear((*T)[Holds]), Holds);
  } else if (T->is(BinaryOp::Equal) && Holds) {
    const Sum Left = linear((*T)[0]);
    requireEqual(Left, linear((*T)[1]));
  } else if (T->K == Term::Choice && (*T)[1]->isConstant(!Holds)) {
    take(L, /*First=*/false);
  } else if (T->K == Term::Choice && (*T)[2]->isConstant(!Holds)) {
    take(L, /*First=*/true);
  } else if (T->K == Term::Choice || T->is(BinaryOp::Equal)) {
    Open.push_back(L);
  } else {
    requireEqual(atom(T), {Holds});
  }
}

/// Assumes one of the two ways in which a choice or a disequality can come out.
void Case::take(Literal Split, bool First) {
  const Term *T = Split.Condition;
  if (T->K != Term::Choice) {
    const Sum Lesser = linear((*T)[!First]);
    return require(Lesser, linear((*T)[First]), 1);
  }
  assume({(*T)[0], First});
  if (T->isBoolean())
    assume({(*T)[First ? 1 : 2], Split.Holds});
  else
    requireEqual(Sum::of(T), linear((*T)[First ? 1 : 2]));
}

bool Case::mayHaveSolution() const {
  DenseMap<const Term *, unsigned> Columns;
  for (const Sum &Row : Rows)
    for (const Term *Atom : make_first_range(Row.Atoms))
      Columns.try_emplace(Atom, Columns.size() + 1);
  ConstraintSystem System;
  for (const Sum &Row : Rows) {
    if (!Row.fitsIn(63))
      continue;
    SmallVector<int64_t, 16> Coefficients(Columns.size() + 1);
    Coefficients[0] = int64_t(-Row.Constant);
    for (const auto &[Atom, Coefficient] : Row.Atoms)
      Coefficients[Columns.lookup(Atom)] = int64_t(Coefficient);
    if (!System.addVariableRowFill(Coefficients) && Row.Constant > 0)
      return false;
  }
  return System.mayHaveSolution();
}

bool Case::isImpossible(int &Budget) {
  if (IsContradictory || !mayHaveSolution())
    return true;
  if (Open.empty() || --Budget < 0)
    return false;
  const Literal Split = Open.front();
  Open.erase(Open.begin());
  return all_of(std::array{true, false}, [&](bool First) {
    Case Branch = *this;
    Branch.take(Split, First);
    return Branch.isImpossible(Budget);
  });
}

bool refute(Terms &Make, const Path &P, const Term *Goal, bool InputsAreSizes) {
  constexpr int MaxSplits = 48, MaxConditions = 16;
  if (P.range(Goal).Hi == 0)
    return true;
  Case Root(Make, P, InputsAreSizes);
  Root.assume({Goal, true});
  for (const Path *Step : slice(Make, P, Goal, MaxConditions))
    Root.assume({Step->Condition, true});
  int Budget = MaxSplits;
  return Root.isImpossible(Budget);
}

} // namespace hiptidy::domain
