#include "checks/diagnostics/Judgements.h"
#include "checks/diagnostics/Losses.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace hiptidy {

Location locate(const ir::Program &P, ir::Position Where) {
  return {P.Files[Where.File], Where.Line, Where.Column};
}

JudgementSet::Entry &JudgementSet::entry(ir::Position Where, StringRef Check) {
  const auto [Found, IsNew] = Entries.try_emplace({Where, Check});
  if (IsNew)
    Found->second.Worst = {locate(P, Where), Check.str(), Verdict::Safe};
  return Found->second;
}

void JudgementSet::add(ir::Position Where, StringRef Check, Verdict Result,
                       const domain::Loss *Missing, ir::Position Warning) {
  assert((Result == Verdict::Undecided) == bool(Missing) &&
         "what is undecided has a cause");
  Judgement &Worst = entry(Where, Check).Worst;
  if (Result <= Worst.Result)
    return;
  Worst = {Worst.Where, Worst.Check, Result};
  Worst.Warning = locate(P, Warning);
  if (!Missing)
    return;
  auto [Cause, Cure] = describe(*Missing);
  const Location From =
      Missing->Where ? locate(P, Missing->Where) : Worst.Where;
  Worst.Notes = {{From, Cause}, {From, std::move(Cure)}};
  Worst.Cause = std::move(Cause);
  Worst.IsFromHint = Missing->Why == domain::Loss::Hint;
}

void JudgementSet::explain(ir::Position Where, StringRef Check, Note Fact) {
  std::vector<Note> &Facts = entry(Where, Check).Facts;
  if (!is_contained(Facts, Fact))
    Facts.push_back(std::move(Fact));
}

Verdict JudgementSet::verdictAt(ir::Position Where, StringRef Check) const {
  const auto Found = Entries.find({Where, Check});
  return Found == Entries.end() ? Verdict::Safe : Found->second.Worst.Result;
}

std::vector<Judgement> JudgementSet::take() && {
  std::vector<Judgement> All;
  for (auto &[Worst, Facts] : make_second_range(Entries)) {
    Worst.Notes.insert(Worst.Notes.begin(), Facts.begin(), Facts.end());
    All.push_back(std::move(Worst));
  }
  return All;
}

} // namespace hiptidy
