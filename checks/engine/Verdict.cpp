#include "checks/engine/Verdict.h"
#include "checks/domain/Reach.h"
#include "checks/domain/Refute.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace hiptidy::engine {

using domain::Terms;
using domain::uncast;
using ir::BinaryOp;

namespace {

/// Builds a condition on a term from conditions on its operands, following the
/// branch that each choice takes.
class ConditionBuilder {
public:
  using Rule = function_ref<const Term *(const Term *, ConditionBuilder &)>;
  ConditionBuilder(Terms &Make, Rule ForTerm) : Make(Make), ForTerm(ForTerm) {}

  const Term *operator()(const Term *T) {
    if (const Term *Known = Built.lookup(T))
      return Known;
    const Term *Result = nullptr;
    if (T->K == Term::Choice) {
      const Term *Then = (*this)((*T)[1]);
      Result = Make.choice((*T)[0], Then, (*this)((*T)[2]));
    } else {
      Result = ForTerm(T, *this);
    }
    return Built[T] = Result;
  }

private:
  Terms &Make;
  Rule ForTerm;
  DenseMap<const Term *, const Term *> Built;
};

bool isComputed(const Term *T) {
  return T->K >= Term::Binary && T->K <= Term::Taint;
}

bool isUnknown(const Term *T) {
  return T->isUnknown() ||
         (T->isVariable() && T->From == HipSource::Architecture);
}

/// Whether \p Extent is `shape[i]` of the object whose member \p Size is.
bool isExtentOf(const Term *Extent, const Term *Size) {
  return Extent->K == Term::Select && Size->K == Term::Select &&
         (*Extent)[1]->K != Term::Member && (*Size)[1]->K == Term::Member &&
         container((*Extent)[0]) == (*Size)[0];
}

/// Tells which terms depend on a variable. Unseen code that is given an object
/// depends on all that it holds.
class Dependents {
public:
  explicit Dependents(const Term *Variable) : Variable(Variable) {
    Known[Variable] = true;
    for (const Term *Outer = Variable; Outer; Outer = container(Outer))
      Holders.insert(Outer);
  }

  bool contains(const Term *Root) {
    // Opaque terms can nest too deeply to recurse.
    SmallVector<const Term *, 16> Work = {Root};
    while (!Work.empty()) {
      const Term *T = Work.back();
      const size_t Pending = Work.size();
      bool Depends = false;
      if (!Known.contains(T) && T->K != Term::Select && !T->isIdentity() &&
          (T->HasInput || !Variable->HasInput))
        for (const Term *Operand : T->Operands) {
          if (T->K == Term::Opaque && Holders.contains(Operand))
            Depends = true;
          else if (auto Done = Known.find(Operand); Done != Known.end())
            Depends |= Done->second;
          else
            Work.push_back(Operand);
        }
      if (Depends || Work.size() == Pending) {
        Known.try_emplace(T, Depends);
        Work.truncate(Pending - 1);
      }
    }
    return Known.lookup(Root);
  }

  const Term *const Variable;

private:
  SmallPtrSet<const Term *, 8> Holders;
  DenseMap<const Term *, bool> Known;
};

/// A comparison as it came out: Lesser is at most Greater, or below it.
struct Ordering {
  const Term *Lesser, *Greater;
  bool IsStrict;
};

Ordering ordering(Witness &W, const Term *Less) {
  const bool Holds = W.value(Less);
  return {(*Less)[!Holds], (*Less)[Holds], Holds};
}

/// The variables that go into a value in the witness. Those that only choose
/// between values are left out.
SmallVector<const Term *> ingredients(Witness &W, const Term *Root) {
  SetVector<const Term *> Seen;
  Seen.insert(Root);
  for (size_t Next = 0; Next < Seen.size(); ++Next)
    if (const Term *T = Seen[Next]; T->K == Term::Choice)
      Seen.insert((*T)[W.value((*T)[0]) ? 1 : 2]);
    else if (isComputed(T))
      Seen.insert(T->Operands.begin(), T->Operands.end());
  Seen.remove_if([](const Term *T) { return !T->isVariable(); });
  return SmallVector<const Term *>(Seen.getArrayRef());
}

/// Whether a value that bounds an input may well be a limit that the program
/// has looked up. Another parameter is rather a size, such as a row's length,
/// and so is a member that bounds a multiple, as the size of a workspace does.
bool mayBeLimit(const Event &At, const Term *Variable,
                const Term *Bounded = nullptr) {
  if (Variable->From == Source::Counter ||
      Variable->From == HipSource::Hardware)
    return false;
  const bool IsMultiple = Bounded && uncast(Bounded)->is(BinaryOp::Mul) &&
                          (*uncast(Bounded))[1]->K == Term::Constant;
  return !Variable->isInput() || (Variable->K != Term::Symbol && !IsMultiple) ||
         At.Within->Hints->matches(ir::Hints::BoundWords, ownName(Variable));
}

/// A test within \p Root that the witness passes only if something unknown lets
/// a variable through. In a clamp, every bound that is not fixed is such a
/// test.
const Term *findUnseenTest(const Event &At, Witness &W, const Term *Root,
                           Dependents &Uses, bool IsClamp) {
  const Term *Subject = Uses.Variable;
  if (!Uses.contains(Root))
    return nullptr;
  const Term *Found = nullptr;
  W.walkTaken(Root, [&](const Term *T) {
    if (!Uses.contains(T))
      return;
    if (T->K == Term::Opaque && T != Subject)
      Found = T;
    if (!Subject->Ty.isInteger())
      return;
    if (T->is(BinaryOp::Equal) && W.value(T) &&
        any_of(T->Operands, [](const Term *Side) {
          return uncast(Side)->isVariable() &&
                 uncast(Side)->From == Source::Unknown;
        }))
      Found = T;
    if (!T->is(BinaryOp::Less))
      return;
    const auto [Lesser, Greater, IsStrict] = ordering(W, T);
    const auto Bounded = ingredients(W, Lesser),
               Bounding = ingredients(W, Greater);
    // In min(chunk, n - chunk), the chunk is still a bound that is not seen.
    if (!is_contained(Bounded, Subject) ||
        (is_contained(Bounding, Subject) && (!IsClamp || Bounding.size() == 1)))
      return;
    if (any_of(Bounded,
               [](const Term *V) { return V->From == Source::Unknown; }) ||
        any_of(Bounding, [&](const Term *V) {
          return IsClamp ? V != Subject && V->From != HipSource::Hardware
                         : mayBeLimit(At, V, Lesser);
        }))
      Found = T;
  });
  return Found;
}

/// The condition under which a test comes out the other way.
const Term *avoid(Terms &Make, Witness &W, const Term *Test) {
  return W.value(Test) ? Make.negate(Make.isTrue(Test)) : Make.isTrue(Test);
}

constexpr unsigned MaxAttempts = 3;

std::optional<Witness> search(Terms &Make, const Event &At, const Term *Goal,
                              ArrayRef<const Term *> Related) {
  if (hasSearchedTooLong(Make))
    return std::nullopt;
  return Witness::find(Make, *At.Path, Goal, Related);
}

using domain::Reach;

/// The terms that \p Size can be, but for conversions.
SmallPtrSet<const Term *, 8> aliases(const Term *Size) {
  SmallPtrSet<const Term *, 8> Found;
  SmallVector<const Term *> Work = {Size};
  while (!Work.empty())
    if (const Term *T = uncast(Work.pop_back_val());
        Found.insert(T).second && T->K == Term::Choice)
      Work.append({(*T)[1], (*T)[2]});
  return Found;
}

/// Finds the tightest comparison of the size with a fixed bound.
void findBound(Violation &V, const Term *Size) {
  Witness &W = V.Example;
  const auto Aliases = aliases(Size);
  const Int Actual = W.value(Size);
  auto Search = [&](const Term *Root, Violation::Reason Why) {
    W.walkTaken(Root, [&](const Term *T) {
      if (!T->is(BinaryOp::Less) || (*T)[0]->HasInput == (*T)[1]->HasInput)
        return;
      const auto [Lesser, Greater, IsStrict] = ordering(W, T);
      const Term *Varying = Lesser->HasInput ? Lesser : Greater;
      const Term *Fixed = Lesser->HasInput ? Greater : Lesser;
      const bool IsClamp =
          Why == Violation::WideClamp && Aliases.contains(uncast(Fixed));
      const Int Bound = W.value(Fixed) - (IsStrict && !IsClamp);
      if (!Aliases.contains(uncast(Varying)) || Bound < Actual ||
          (Fixed == Lesser && !IsClamp) || (V.Test && V.Bound <= Bound) ||
          any_of(variables(Fixed), isUnknown))
        return;
      V.Why = IsClamp ? Why : Violation::WideGuard;
      V.Test = T;
      V.Bound = Bound;
    });
  };
  Search(Size, Violation::WideClamp);
  for (const Term *Condition : W.conditions().drop_front())
    Search(Condition, Violation::WideGuard);
}

/// Makes the witness as small as it will go, with the blame on one input.
const Term *minimise(Witness &W, const Term *Size, TermTest Preferred) {
  SmallVector<const Term *> Inputs;
  W.walkTaken(Size, [&](const Term *T) {
    if (T->isInput())
      Inputs.push_back(T);
  });
  auto Rank = [&](const Term *T) {
    return std::pair(Preferred && Preferred(T), W.value(T));
  };
  if (Inputs.empty())
    return nullptr;
  const Term *Blamed = *max_element(
      Inputs, [&](const Term *A, const Term *B) { return Rank(A) < Rank(B); });
  // In steps, since the product must not overflow on the way.
  const Int Enough = W.value(Size);
  do {
    for (const Term *Input : Inputs)
      if (Input != Blamed)
        W.shrink(Input);
  } while (
      Rank(Blamed).first && W.value(Blamed) < Enough &&
      any_of(Inputs,
             [&](const Term *T) { return T != Blamed && W.value(T) > 1; }) &&
      W.trySet(Blamed, std::max<Int>(W.value(Blamed), 1) * 256));
  W.shrink(Blamed);
  return *max_element(Inputs, [&](const Term *A, const Term *B) {
    return std::pair(W.value(A), A == Blamed) <
           std::pair(W.value(B), B == Blamed);
  });
}

/// A test that stands between the witness and a finding.
const Term *findObstacle(const Event &At, Witness &W, const Term *Size) {
  const Term *Obstacle = nullptr;
  W.walkTaken(Size, [&](const Term *T) {
    // A constant that an unknown value was clamped to.
    if (T->is(BinaryOp::Less) &&
        any_of(T->Operands,
               [&](const Term *Side) {
                 return W.value(Side) == W.value(Size) && !Side->HasInput;
               }) &&
        any_of(variables(T), isUnknown))
      Obstacle = T;
    // Inputs that stay tiny are not what a hidden bound would catch.
    if (Obstacle || !T->isInput() || W.value(T) == 1)
      return;
    Dependents Uses(T);
    Obstacle = findUnseenTest(At, W, Size, Uses, /*IsClamp=*/true);
    for (const Term *Condition : W.conditions().drop_front())
      if (!Obstacle)
        Obstacle = findUnseenTest(At, W, Condition, Uses, /*IsClamp=*/false);
  });
  return Obstacle;
}

} // namespace

bool hasSearchedTooLong(const Terms &Make) {
  constexpr uint64_t Base = 10'000'000, PerTerm = 40;
  return Make.SearchEffort > Base + PerTerm * Make.size();
}

const Term *isKnown(Terms &Make, const Term *T) {
  auto Rule = [&](const Term *Part, ConditionBuilder &Known) {
    if (!isComputed(Part))
      return Make.truth(!isUnknown(Part));
    return Make.all(map_to_vector(
        Part->Operands, [&](const Term *Operand) { return Known(Operand); }));
  };
  return ConditionBuilder(Make, Rule)(T);
}

const Term *isUndivided(Terms &Make, const Term *T, TermTest Counts) {
  auto Rule = [&](const Term *Part, ConditionBuilder &Whole) {
    if (!isComputed(Part))
      return Make.truth(Part->isInput() && Counts(Part));
    const Term *Left = Whole((*Part)[0]);
    if (Part->is(BinaryOp::Div) || Part->is(BinaryOp::Shr)) {
      // A caller that chooses a page or a tile hardly makes it one element.
      // The size of an object over one of its extents, though, counts its rows.
      const Term *Dividend = uncast((*Part)[0]);
      const Term *IsComputed =
          takes(Make, (*Part)[1], [&](const Term *Divisor) {
            Divisor = uncast(Divisor);
            return !Divisor->isInput() || isExtentOf(Divisor, Dividend);
          });
      return Make.all(
          {Left, IsComputed,
           Make.equal((*Part)[1], Make.constant(Part->is(BinaryOp::Div)))});
    }
    if (Part->is(BinaryOp::Add) || Part->is(BinaryOp::Mul))
      return Make.either(Left, Whole((*Part)[1]));
    return Part->isBoolean() ? Make.truth(false) : Left;
  };
  return ConditionBuilder(Make, Rule)(T);
}

const Term *takes(Terms &Make, const Term *T, TermTest Test) {
  auto Rule = [&](const Term *Part, ConditionBuilder &) {
    return Make.truth(Test(Part));
  };
  return ConditionBuilder(Make, Rule)(T);
}

const Term *follows(Terms &Make, const Event &Earlier, const Event &Later) {
  if (Earlier.Sequence >= Later.Sequence || Earlier.Within != Later.Within)
    return Make.truth(false);
  SmallVector<const Term *> Conditions;
  for (const domain::Path *A = Earlier.Path, *B = Later.Path; A != B;)
    if (A->Length < B->Length) {
      B = B->Parent;
    } else {
      Conditions.push_back(A->Condition);
      A = A->Parent;
    }
  return Make.all(Conditions);
}

bool isTestedOnPath(const Event &At, TermTest Matches) {
  SmallPtrSet<const Term *, 32> Seen;
  bool Found = false;
  for (const domain::Path *Step = At.Path; Step->Parent && !Found;
       Step = Step->Parent)
    walk(Step->Condition, [&](const Term *T) {
      if (Found || !Seen.insert(T).second)
        return false;
      Found = (T->isVariable() || T->K == Term::Handle) && Matches(T);
      return T->K != Term::Select && !T->isIdentity();
    });
  return Found;
}

bool cannotHold(Terms &Make, const Event &At, const Term *Goal) {
  // Only the searches for a finding count against the budget.
  const SaveAndRestore Uncharged(Make.SearchEffort);
  // A goal that holds whatever the inputs is harmless only in dead code.
  return domain::refute(Make, *At.Path, Goal, /*InputsAreSizes=*/true) ||
         (At.Path->range(Goal).Lo == 1 &&
          domain::reach(Make, *At.Path) == Reach::Never);
}

const Loss *explainSilence(Terms &Make, const Event &At,
                           ArrayRef<const Term *> Subjects) {
  for (const Term *Subject : Subjects)
    if (const Loss *Within = findLoss(Subject))
      return Within;
  Make.Here = At.Where;
  if (hasSearchedTooLong(Make))
    return Make.loss(Loss::Budget, At.Stack->Function->Name);

  SmallVector<const Term *> Conditions(Subjects);
  for (const domain::Path *Step : slice(Make, *At.Path, Subjects))
    Conditions.push_back(Step->Condition);
  const Loss *Found = nullptr;
  for (const Term *Subject : Subjects)
    for (const Term *Variable : variables(Subject)) {
      Dependents Uses(Variable);
      for (const Term *Condition : Conditions)
        walk(Condition, [&](const Term *T) {
          if (Found || !Uses.contains(T))
            return false;
          if (T->K == Term::Opaque && T->isUnknown())
            Found = T->Cause;
          if (!T->is(BinaryOp::Less) && !T->is(BinaryOp::Equal))
            return true;
          for (const Term *Other : variables(T))
            if (!Found && Other->isUnknown())
              Found = Other->Cause;
            else if (!Found && Other != Variable && Other->isInput() &&
                     (mayBeLimit(At, Other) || Condition == Subject))
              Found = new (Make.Arena)
                  Loss{Other->K == Term::Symbol && Condition != Subject
                           ? Loss::Hint
                           : Loss::Caller,
                       T->Where, ownName(Other)};
          return true;
        });
    }
  return Found ? Found : Make.loss(Loss::Search);
}

std::optional<Witness> findCase(Terms &Make, const Event &At, const Term *Goal,
                                ArrayRef<const Term *> Subjects) {
  for (unsigned Attempt = 0; Attempt < MaxAttempts; ++Attempt) {
    std::optional<Witness> W = search(Make, At, Goal, Subjects);
    if (!W)
      break;
    const Term *Obstacle = nullptr;
    for (const Term *Subject : Subjects)
      for (const Term *Variable : variables(Subject)) {
        Dependents Uses(Variable);
        for (const Term *Condition : W->conditions())
          if (!Obstacle)
            Obstacle =
                findUnseenTest(At, *W, Condition, Uses, /*IsClamp=*/false);
      }
    if (!Obstacle)
      return domain::reach(Make, *At.Path) == Reach::Never ? std::nullopt : W;
    Goal = Make.both(Goal, avoid(Make, *W, Obstacle));
  }
  return std::nullopt;
}

std::optional<Violation> findViolation(Terms &Make, const Event &At,
                                       const Term *Size, const Term *Goal,
                                       TermTest Preferred) {
  const bool IsCertain = At.Path->range(Goal).Lo == 1;
  Goal = Make.both(Goal, isKnown(Make, Size));
  for (unsigned Attempt = 0; Attempt < MaxAttempts; ++Attempt) {
    std::optional<Witness> W = search(Make, At, Goal, Size);
    if (!W)
      break;
    const Term *Input = minimise(*W, Size, Preferred);
    if (const Term *Obstacle = findObstacle(At, *W, Size)) {
      Goal = Make.both(Goal, avoid(Make, *W, Obstacle));
      continue;
    }
    // An input that only chooses between constants is not the size.
    const bool FromInput =
        Input &&
        W->value(takes(Make, Size, [](const Term *T) { return T->HasInput; }));
    Violation V{FromInput ? Violation::Unchecked : Violation::Sometimes,
                std::move(*W), Input};
    findBound(V, Size);
    const Reach Reached = domain::reach(Make, *At.Path);
    if (Reached == Reach::Never)
      break;
    if (IsCertain)
      V.Why =
          Reached == Reach::Shown ? Violation::Always : Violation::Sometimes;
    if (V.Why == Violation::Sometimes)
      V.Input = nullptr;
    return V;
  }
  return std::nullopt;
}

} // namespace hiptidy::engine
