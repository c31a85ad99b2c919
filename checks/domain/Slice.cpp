// Finds the conditions of a path that bear on a term.

#include "checks/domain/Path.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace hiptidy::domain {

struct PathIndex {
  struct Mention {
    const Path *Step;
    const Mention *Earlier;
  };
  /// The variables and addresses in the step's own condition.
  ArrayRef<const Term *> Leaves;
  /// By the id of each such term, the steps up to this one that have it.
  PersistentMap<const Mention *> Mentions;
};

static SmallVector<const Term *, 8> leavesOf(const Term *Root) {
  SmallVector<const Term *, 8> Leaves;
  walk(Root, [&](const Term *T) {
    if (T->isVariable() || T->isIdentity())
      Leaves.push_back(T);
    return T->K != Term::Select && !T->isIdentity();
  });
  return Leaves;
}

static const PathIndex &indexOf(Terms &Make, const Path &P) {
  SmallVector<const Path *> Missing;
  for (const Path *Step = &P; Step && !Step->Index; Step = Step->Parent)
    Missing.push_back(Step);
  for (const Path *Step : reverse(Missing)) {
    auto *Index = new (Make.Arena) PathIndex;
    Step->Index = Index;
    if (!Step->Parent)
      continue;
    const auto Leaves = leavesOf(Step->Condition);
    *Index = {ArrayRef(Leaves).copy(Make.Arena), Step->Parent->Index->Mentions};
    for (const Term *Leaf : Leaves) {
      const auto *Earlier = Index->Mentions.lookup(Leaf->Id);
      Index->Mentions.set(Make.Arena, Leaf->Id,
                          new (Make.Arena) PathIndex::Mention{
                              Step, Earlier ? *Earlier : nullptr});
    }
  }
  return *P.Index;
}

SmallVector<const Path *, 8> slice(Terms &Make, const Path &P,
                                   ArrayRef<const Term *> Roots, size_t Most) {
  const PathIndex &Index = indexOf(Make, P);
  SetVector<const Term *> Leaves;
  // A test of a whole object bears on its members.
  for (const Term *Root : Roots)
    for (const Term *Leaf : leavesOf(Root))
      for (; Leaf; Leaf = container(Leaf))
        Leaves.insert(Leaf);
  SmallSetVector<const Path *, 8> Steps;
  for (size_t Next = 0; Next < Leaves.size() && Steps.size() < Most; ++Next)
    if (const auto *Latest = Index.Mentions.lookup(Leaves[Next]->Id))
      for (const auto *M = *Latest; M && Steps.size() < Most; M = M->Earlier)
        if (Steps.insert(M->Step))
          Leaves.insert(M->Step->Index->Leaves.begin(),
                        M->Step->Index->Leaves.end());
  SmallVector<const Path *, 8> Sorted = Steps.takeVector();
  sort(Sorted,
       [](const Path *A, const Path *B) { return A->Length > B->Length; });
  return Sorted;
}

} // namespace hiptidy::domain
