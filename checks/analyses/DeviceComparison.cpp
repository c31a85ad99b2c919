#include "checks/analyses/DeviceComparison.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace llvm;

namespace hiptidy {

using domain::uncast;
using engine::AccessPath;

/// Whether a variable stands for the same device wherever it occurs, and for
/// one that no other variable is known to stand for.
static bool hasIdentity(const Term *Variable) {
  if (!Variable->isUnknown())
    return Variable->From != HipSource::Architecture;
  return Variable->Cause->Why == Loss::UnseenFunction ||
         Variable->Cause->Why == Loss::Global;
}

/// The loop around an event that \p T is an induction variable of, or null.
static const engine::WidenedLoop *loopCountedBy(const Term *T,
                                                const engine::Event &At) {
  const engine::WidenedLoop *Loop = T->IsInduction ? At.Loop : nullptr;
  while (Loop && Loop->Number != T->Serial)
    Loop = Loop->Outer;
  return Loop;
}

/// Whether the terms use two induction variables of one loop. These may well go
/// in step, which widening has lost.
static bool mixCounters(ArrayRef<const Term *> Terms) {
  SmallDenseMap<uint32_t, const Term *> Counters;
  bool Mixed = false;
  for (const Term *Root : Terms)
    walk(Root, [&](const Term *T) {
      if (T->IsInduction)
        Mixed |= Counters.try_emplace(T->Serial, T).first->second != T;
      return !Mixed;
    });
  return Mixed;
}

/// Whether \p Varying changes in a loop around the event, and \p Fixed does
/// not. The two then differ in some iteration, whatever \p Fixed is.
static bool changesBeside(const Term *Varying, const Term *Fixed,
                          const engine::Event &At) {
  const engine::WidenedLoop *Loop = nullptr;
  for (const Term *Variable : variables(Varying))
    Loop = Loop ? Loop : loopCountedBy(Variable, At);
  bool IsInvariant = Loop;
  if (Loop)
    walk(Fixed, [&](const Term *T) {
      IsInvariant &= T != anchorOf(T) || T->Id <= Loop->TermsMade;
      return IsInvariant;
    });
  return IsInvariant;
}

/// The unknown value that unseen code has left in the object of which \p T is
/// a part, or null. The part may well be as it was before.
static const Term *overwrittenObject(const Term *T) {
  const Term *Root = AccessPath::of(T).Root;
  return Root != T && Root->isUnknown() && Root->Ty.isInteger() ? Root
                                                                : nullptr;
}

/// Whether two terms apply the same function, so that they can only differ if
/// their operands do. Two calls of an unseen function are taken to.
static bool haveSameOperator(const Term *A, const Term *B) {
  const auto IsResult = [](const Term *T) {
    return T->K != Term::Select && T->isUnknown() &&
           T->Cause->Why == Loss::UnseenFunction;
  };
  if (A->K != B->K || A->Operands.size() != B->Operands.size())
    return false;
  if (IsResult(A) && IsResult(B))
    return A->Cause->Subject == B->Cause->Subject;
  return A->K == Term::Select || A->K == Term::Pointee || A->K == Term::Part ||
         (A->K == Term::Binary && A->Op == B->Op);
}

namespace {
/// Builds the condition under which two terms differ.
class Difference {
public:
  /// With \p At, the condition holds only where a finding there may rest on it.
  Difference(domain::Terms &Make, const engine::Event *At)
      : Make(Make), At(At), Hints(At ? At->Within->Hints : nullptr) {}

  const Term *between(const Term *A, const Term *B) {
    A = uncast(A);
    B = uncast(B);
    if (A == B)
      return Make.truth(false);
    if (const Term *Known = Built.lookup({A, B}))
      return Known;
    const Term *Result = build(A, B);
    return Built[{A, B}] = Result;
  }

  /// The condition under which only variables with an identity go into \p T.
  const Term *isIdentified(const Term *T) {
    // A choice between devices 0 and 1 is simplified to its condition.
    if (T->K < Term::Binary || T->K > Term::Taint || T->isBoolean())
      return Make.truth(!T->isVariable() || hasIdentity(T) ||
                        loopCountedBy(T, *At));
    if (const Term *Known = Identified.lookup(T))
      return Known;
    const auto Operands = map_to_vector(
        T->Operands, [&](const Term *Part) { return isIdentified(Part); });
    return Identified[T] = T->K == Term::Choice
                               ? Make.choice((*T)[0], Operands[1], Operands[2])
                               : Make.all(Operands);
  }

private:
  const Term *build(const Term *A, const Term *B) {
    if (B->K == Term::Choice && (A->K != Term::Choice || A->Id < B->Id))
      std::swap(A, B);
    if (A->K == Term::Choice) {
      const bool InStep = B->K == Term::Choice && (*A)[0] == (*B)[0];
      const Term *Then = between((*A)[1], InStep ? (*B)[1] : B);
      return Make.choice((*A)[0], Then, between((*A)[2], InStep ? (*B)[2] : B));
    }
    if (Hints && !areComparable(A, B))
      return Make.truth(false);
    if (!haveSameOperator(A, B))
      return Hints ? Make.all(
                         {Make.differ(A, B), isIdentified(A), isIdentified(B)})
                   : Make.differ(A, B);
    // Only a guess says that an unseen function gives the same result again.
    if (!Hints && A->isUnknown() && A->K != Term::Select)
      return Make.differ(A, B);
    const Term *Operands = Make.truth(false);
    for (const auto [Left, Right] : zip_equal(A->Operands, B->Operands))
      Operands = Make.either(Operands, between(Left, Right));
    if (Hints && A->K == Term::Binary)
      Operands = Make.all({Operands, isIdentified(A), isIdentified(B)});
    return Make.both(Operands, Make.differ(A, B));
  }

  /// Whether \p T is `table[Device].device`, which is most likely \p Device.
  bool isOwnEntry(const Term *T, const Term *Device) const {
    return T->K == Term::Select && (*T)[1]->K == Term::Member &&
           Device->isVariable() && Hints->namesOwnDevice((*T)[1]->Name) &&
           any_of(AccessPath::of(T).Steps, [&](const AccessPath::Step &Step) {
             return any_of(alternatives(Make, uncast(Step.Key)),
                           [&](domain::Alternative Key) {
                             return uncast(Key.Value) == Device;
                           });
           });
  }

  bool areComparable(const Term *A, const Term *B) const {
    for (const Term *T : {A, B})
      if (T->isVariable() && !hasIdentity(T) && !loopCountedBy(T, *At))
        return false;
    return overwrittenObject(A) == overwrittenObject(B) && !isOwnEntry(A, B) &&
           !isOwnEntry(B, A);
  }

  domain::Terms &Make;
  const engine::Event *At;
  const ir::Hints *Hints;
  DenseMap<std::pair<const Term *, const Term *>, const Term *> Built;
  DenseMap<const Term *, const Term *> Identified;
};
} // namespace

const Term *differ(domain::Terms &Make, const Term *One, const Term *Other) {
  return Difference(Make, nullptr).between(One, Other);
}

/// A test that the witness passes only if unseen code approves of one of
/// \p Subjects, or gives that very value.
static const Term *findUnseenTest(engine::Witness &W,
                                  ArrayRef<const Term *> Subjects) {
  SmallPtrSet<const Term *, 16> Own, Holders;
  for (const Term *Subject : Subjects)
    walk(Subject, [&](const Term *T) {
      if (T->isVariable())
        Own.insert(T);
      return T->K != Term::Choice;
    });
  for (const Term *Subject : Subjects) {
    // A test of the sizes that a loop steps by says nothing about one step.
    SmallVector<const Term *, 8> Deciding = variables(Subject);
    if (any_of(Deciding, std::mem_fn(&Term::IsInduction)))
      erase_if(Deciding, std::not_fn(std::mem_fn(&Term::IsInduction)));
    for (const Term *Variable : Deciding)
      for (; Variable; Variable = container(Variable))
        Holders.insert(Variable);
  }

  const auto IsForeign = [&](const Term *T) {
    return uncast(T)->isUnknown() && !Own.contains(uncast(T));
  };
  const auto IsSubject = [&](const Term *T) {
    return uncast(T)->isVariable() && is_contained(Subjects, uncast(T));
  };
  const Term *Found = nullptr;
  for (const Term *Condition : W.conditions())
    W.walkTaken(Condition, [&](const Term *T) {
      if (T->K == Term::Opaque && IsForeign(T) &&
          any_of(T->Operands, [&](const Term *Operand) {
            return Holders.contains(uncast(Operand));
          }))
        Found = T;
      if (T->is(ir::BinaryOp::Equal) && W.value(T) &&
          any_of(T->Operands, IsForeign) && any_of(T->Operands, IsSubject))
        Found = T;
    });
  return Found;
}

/// The value that a choice has in a witness.
static const Term *taken(engine::Witness &W, const Term *T) {
  for (T = uncast(T); T->K == Term::Choice;)
    T = uncast((*T)[W.value((*T)[0]) ? 1 : 2]);
  return T;
}

bool canDiffer(RuleContext &C, const engine::Event &At, const Term *One,
               const Term *Other, const Term *Given, const Term *Also) {
  constexpr unsigned MaxAttempts = 3;
  domain::Terms &Make = C.Make;
  if (Given->isConstant(0))
    return false;
  engine::Event Judged = At;
  if (At.Loop && mixCounters({One, Other, Given}))
    Judged.Loop = nullptr;
  Difference Builder(Make, &Judged);
  const bool Changes = changesBeside(One, Other, Judged);
  const auto Differs = [&](const Term *A, const Term *B) {
    return Changes ? Make.both(Builder.isIdentified(A), differ(Make, A, B))
                   : Builder.between(A, B);
  };
  const Term *Differ = Differs(One, Other);
  if (Differ->isConstant(0))
    return false;
  const Term *Goal =
      Make.all({Given, Differ, Make.above(One, -1), Make.above(Other, -1)});
  for (unsigned Attempt = 0; Attempt < MaxAttempts; ++Attempt) {
    std::optional<engine::Witness> W = findCase(Make, At, Goal);
    // A goal that nests too deeply has lost its link to the two devices.
    if (!W || !W->value(Differs(taken(*W, One), taken(*W, Other))))
      break;
    const Term *Test = findUnseenTest(
        *W, {taken(*W, One), taken(*W, Other), taken(*W, Also ? Also : One)});
    if (!Test)
      return true;
    const Term *Passes = Make.isTrue(Test);
    Goal = Make.both(Goal, W->value(Test) ? Make.negate(Passes) : Passes);
  }
  return false;
}

const Term *isChosen(RuleContext &C, const Term *Device) {
  const Term *Chosen = C.Make.truth(false);
  for (const auto &[When, One] : alternatives(C.Make, Device))
    Chosen =
        C.Make.choice(When,
                      One->K == Term::Taint
                          ? isChosen(C, (*One)[0])
                          : C.Make.truth(One->From != HipSource::EntryDevice ||
                                         One->Bounds.isConstant()),
                      Chosen);
  return Chosen;
}

} // namespace hiptidy
