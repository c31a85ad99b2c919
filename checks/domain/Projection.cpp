#include "checks/domain/Projection.h"
#include "checks/domain/Value.h"
#include "llvm/ADT/MapVector.h"

using namespace llvm;

namespace hiptidy::domain {

static bool isConnective(const Term *T) {
  return T->K == Term::Not || (T->K == Term::Choice && T->isBoolean());
}

void Projection::keep(const Term *Root) {
  for (SmallVector<const Term *, 32> Work = {Root}; !Work.empty();)
    if (const Term *T = Work.pop_back_val(); Kept.insert(T).second) {
      append_range(Work, T->Operands);
      for (const Cell &Entry : T->Entries)
        Work.push_back(Entry.Content.T);
    }
}

void Projection::add(const Path *P) {
  SmallVector<const Term *, 32> Work;
  for (; P->Parent && Added.insert(P).second; P = P->Parent)
    Work.push_back(P->Condition);
  while (!Work.empty()) {
    const Term *T = Work.pop_back_val();
    if (!Scanned.insert(T).second)
      continue;
    if (T->K == Term::Select || T->isIdentity())
      continue;
    for (const Term *Operand : T->Operands) {
      // Connectives share tests, and a test is dropped everywhere or nowhere.
      Uses[Operand] += !isConnective(T);
      Work.push_back(Operand);
    }
  }
}

/// Whether a term is made of constants, and of unknown values that nothing else
/// is made of.
bool Projection::isDropped(const Term *T) const {
  if (T->HasInput || T->isIdentity())
    return false;
  if (T->isVariable()) {
    const Term *Anchor = anchorOf(T);
    return T->isUnknown() && Anchor && Anchor->Name.empty() &&
           !Kept.contains(Anchor);
  }
  return T->K != Term::Constant &&
         all_of(T->Operands, [&](const Term *Operand) {
           return Operand->K == Term::Constant ||
                  (Uses.lookup(Operand) == 1 && isDropped(Operand));
         });
}

/// A condition that follows from \p T having the value \p Holds.
const Term *Projection::project(const Term *T, bool Holds) {
  if (T->K == Term::Not)
    return project((*T)[0], !Holds);
  if (const Term *Known = Conditions.lookup({T, Holds}))
    return Known;
  const Term *Result = nullptr;
  if (!isConnective(T)) {
    Result = isDropped(T) ? Make.truth(true) : Holds ? T : Make.negate(T);
  } else {
    const Term *Then = project((*T)[1], Holds), *Else = project((*T)[2], Holds);
    const Term *If = project((*T)[0], true), *Unless = project((*T)[0], false);
    if (Then == Else || If == Make.negate(Unless)) {
      Result = Make.choice(If, Then, Else);
    } else {
      const Term *First = Make.both(If, Then);
      Result = Make.either(First, Make.both(Unless, Else));
    }
  }
  return Conditions[{T, Holds}] = Result;
}

const Path *Projection::project(const Path *P, size_t Limit) {
  SmallVector<const Path *> Missing;
  for (; P->Parent && !Paths.contains({P, Limit}); P = P->Parent)
    Missing.push_back(P);
  const Path *Result = P->Parent ? Paths.lookup({P, Limit}) : P;
  for (const Path *Step : reverse(Missing)) {
    const Term *Condition = project(Step->Condition, true);
    size_t Size = 0;
    SmallVector<const Term *> Inputs;
    walk(Condition, [&](const Term *T) {
      if (T->isInput() && T->Ty.isInteger())
        Inputs.push_back(T);
      return ++Size <= Limit && T->K != Term::Select;
    });
    // A long condition has all the earlier ones within it. Its latest tests
    // come first, and are enough unless a size could be blamed.
    if (Size > Limit)
      Condition =
          Make.unknown(Loss::TooComplex, ir::Bool,
                       Limit < GuardsSizes ? Inputs : sizedInputs(Condition));
    // Only a substitution reads the path, and that narrows the ranges anew.
    if (!Condition->isConstant(1))
      Result = new (Make.Arena) Path{Result, Condition, Result->Length + 1};
    Paths[{Step, Limit}] = Result;
  }
  return Result;
}

const Path *Projection::unite(ArrayRef<const Path *> Taken) {
  // The paths climb to where they all meet, deepest first. Each carries the
  // condition under which one of those below it is taken.
  std::map<unsigned, SmallMapVector<const Path *, const Term *, 2>,
           std::greater<>>
      Levels;
  for (const Path *P : Taken)
    Levels[P->Length][P] = Make.truth(true);
  while (Levels.size() > 1 || Levels.begin()->second.size() > 1) {
    const auto Deepest = std::move(Levels.begin()->second);
    Levels.erase(Levels.begin());
    for (const auto &[P, Below] : Deepest) {
      const Term *Here = Make.both(P->Condition, Below);
      const Term *&Any = Levels[P->Parent->Length][P->Parent];
      Any = Any ? Make.either(Here, Any) : Here;
    }
  }
  const auto &[Shared, Below] = Levels.begin()->second.front();
  return Below->isConstant(1) ? Shared
                              : new (Make.Arena)
                                    Path{Shared, Below, Shared->Length + 1};
}

} // namespace hiptidy::domain
