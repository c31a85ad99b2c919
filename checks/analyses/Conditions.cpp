#include "checks/analyses/Conditions.h"

using namespace llvm;

namespace hiptidy {

static Doubt opposite(Doubt D) { return Doubt(!bool(D)); }

/// A hipError_t is narrower than what a call stores through its arguments.
static bool isResultOfCall(const Term *T) {
  return T->K == Term::Symbol && T->isUnknown() &&
         T->Cause->Why == Loss::Runtime && T->Ty.Bits < 32 && T->Name.empty();
}

/// Whether a result says if work has ended, rather than if the call has failed.
static bool isPolled(const Term *T) {
  const hip::Entry *Api =
      isResultOfCall(T) ? hip::findEntry(T->Cause->Subject) : nullptr;
  return Api && Api->has(hip::Effect::Poll);
}

const Loss *Conditions::findDoubt(const Term *Condition) {
  const Loss *Found = nullptr;
  walk(Condition, [&](const Term *T) {
    if (!Found && T->isUnknown() && T->Cause->Why != Loss::Global &&
        T->Cause->Why != Loss::Caller && !isPolled(T))
      Found = T->Cause;
    return !Found && T->K != Term::Select && !T->isIdentity();
  });
  return Found;
}

const Term *Conditions::decide(const Term *T, Doubt InDoubt) {
  if (T->K == Term::Constant)
    return T;
  if (T->K == Term::Not)
    return Make.negate(decide((*T)[0], opposite(InDoubt)));
  const std::pair Key(T, unsigned(InDoubt));
  if (const Term *Known = Decided.lookup(Key))
    return Known;

  const Term *Result = T;
  if (T->K == Term::Choice) {
    const Term *If = decide((*T)[0], InDoubt);
    const Term *Surely = decide((*T)[0], opposite(InDoubt));
    const Term *Then = decide((*T)[1], InDoubt);
    const Term *Else = decide((*T)[2], InDoubt);
    if (If == Surely) {
      Result = Make.choice(If, Then, Else);
    } else {
      const Term *First = Make.both(If, Then);
      Result = Then == Else
                   ? Then
                   : Make.either(First, Make.both(Make.negate(Surely), Else));
    }
  } else if (T->is(ir::BinaryOp::Equal) && (*T)[1]->K == Term::Constant &&
             isResultOfCall(domain::uncast((*T)[0])) &&
             !isPolled(domain::uncast((*T)[0]))) {
    Result = Make.truth((*T)[1]->isConstant(0));
  } else if (findDoubt(T)) {
    Result = Make.truth(bool(InDoubt));
  }
  return Decided[Key] = Result;
}

bool Conditions::followsFailure(const domain::Path *Taken) {
  SmallVector<const domain::Path *> Missing;
  for (; Taken->Parent && !Failed.contains(Taken); Taken = Taken->Parent)
    Missing.push_back(Taken);
  bool Result = Failed.lookup(Taken);
  for (const domain::Path *Step : reverse(Missing))
    Failed[Step] = Result =
        Result || decide(Step->Condition, Doubt::Holds)->isConstant(0);
  return Result;
}

Approach::Approach(Conditions &All, const engine::Event &Later)
    : Assumed(All.Make.truth(true)), All(All), Known(Later.Path),
      Climbed(Later.Path) {
  Passed[Climbed] = {Assumed, Assumed};
}

const Term *Approach::simplify(const Term *Condition) const {
  const Range Value = Known->range(Condition);
  return Value.isConstant() ? All.Make.constant(Value.Lo) : Condition;
}

bool Approach::assume(const Term *Condition) {
  const domain::Path *Longer = Known->assume(All.Make, Condition);
  if (!Longer)
    return false;
  Known = Longer;
  Assumed = All.Make.both(Assumed, Condition);
  return true;
}

const Term *Approach::passes(const engine::Event &Earlier, Doubt InDoubt) {
  domain::Terms &Make = All.Make;
  SmallVector<const domain::Path *> Missing;
  const domain::Path *Step = Earlier.Path;
  for (; Step; ++Effort) {
    if (Climbed->Length > Step->Length) {
      Climbed = Climbed->Parent;
      Passed[Climbed] = {Make.truth(true), Make.truth(true)};
    } else if (Passed.contains(Step) || !Step->Parent) {
      break;
    } else {
      Missing.push_back(Step);
      Step = Step->Parent;
    }
  }
  std::array Result = Passed.lookup(Step);
  // Runs that begin apart, as that of a callback does, share nothing.
  if (!Result[0])
    return Make.truth(false);
  for (const domain::Path *Next : reverse(Missing)) {
    const Term *Condition = simplify(Next->Condition);
    const std::array Decided = {All.decide(Condition, Doubt::Fails),
                                All.decide(Condition, Doubt::Holds)};
    if (Decided[0] != Decided[1] && !Doubted)
      Doubted = Conditions::findDoubt(Condition);
    for (auto [Own, More] : zip_equal(Result, Decided))
      Own = Make.both(Own, More);
    Passed[Next] = Result;
  }
  return simplify(Result[bool(InDoubt)]);
}

bool Approach::require(const engine::Event &Earlier, Doubt InDoubt) {
  if (!assume(passes(Earlier, InDoubt)))
    return false;
  const Term *True = All.Make.truth(true);
  for (const domain::Path *Step = Earlier.Path; Step->Length > Climbed->Length;
       Step = Step->Parent) {
    Passed[Step] = {True, True};
    const domain::Path *Longer = Known->assume(All.Make, Step->Condition);
    if (!Longer)
      return false;
    Known = Longer;
  }
  Doubted = nullptr;
  return true;
}

} // namespace hiptidy
