#include "checks/domain/Reach.h"
#include "checks/domain/Refute.h"
#include "checks/domain/Witness.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace llvm;

namespace hiptidy::domain {

/// Whether a set of conditions that share variables can hold, latest first.
static Reach solve(Terms &Make, ArrayRef<const Path *> Linked) {
  constexpr size_t MaxRefutations = 8;
  if (Witness::find(Make, *Linked.front()->Parent, Linked.front()->Condition))
    return Reach::Shown;
  for (const Path *Step : Linked.take_front(MaxRefutations))
    if (refute(Make, *Step->Parent, Step->Condition, /*InputsAreSizes=*/false))
      return Reach::Never;
  return Reach::Unknown;
}

Reach reach(Terms &Make, const Path &P) {
  Reach Result = Reach::Shown;
  SmallPtrSet<const Path *, 32> Solved;
  const Path *Step = &P;
  for (; Step->Parent && !Step->IsReached && Result != Reach::Never;
       Step = Step->Parent)
    if (!Solved.contains(Step)) {
      const auto Linked = slice(Make, *Step, Step->Condition);
      Solved.insert(Linked.begin(), Linked.end());
      if (!Linked.empty())
        Result = std::min(Result, solve(Make, Linked));
    }
  if (Result == Reach::Shown)
    for (const Path *Shown = &P; Shown != Step; Shown = Shown->Parent)
      Shown->IsReached = true;
  return Result;
}

} // namespace hiptidy::domain
