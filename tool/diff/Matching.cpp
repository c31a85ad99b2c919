#include "tool/diff/Matching.h"
#include "tool/report/Fingerprint.h"
#include <array>
#include <cmath>
#include <map>

using namespace llvm;

namespace hiptidy::diff {

std::vector<Specimen> collectSpecimens(ArrayRef<Finding> Findings) {
  std::vector<Specimen> All;
  const std::vector<std::string> Statements = report::statementsOf(Findings);
  for (const auto &[F, Statement] : zip_equal(Findings, Statements))
    All.push_back({F, Statement});
  return All;
}

static bool isSameFault(const Scenario &A, const Scenario &B) {
  return std::tie(A.Kind, A.Detail, A.Axis, A.Attribute) ==
         std::tie(B.Kind, B.Detail, B.Axis, B.Attribute);
}

/// Whether \p After has a cause that \p Before lacks, or fails on a smaller
/// input. Several inputs are compared by their product.
static bool isWorse(const Finding &Before, const Finding &After) {
  if (Before.Reproducer && After.Reproducer &&
      !isSameFault(*Before.Reproducer, *After.Reproducer))
    return true;
  double Then = 1, Now = 1;
  for (const auto &[Name, Value] : After.FailingInputs) {
    const auto Old = Before.FailingInputs.find(Name);
    if (Old == Before.FailingInputs.end())
      return true;
    Then *= std::max(1.0, std::abs(double(Old->second)));
    Now *= std::max(1.0, std::abs(double(Value)));
  }
  return Now < Then;
}

void match(MutableArrayRef<Specimen> Before, MutableArrayRef<Specimen> After,
           FileNamer NameOf) {
  // What may differ within a pair, from the closest likeness to the loosest.
  enum class Leeway { None, File, Statement, Function };
  for (const Leeway Free :
       {Leeway::None, Leeway::File, Leeway::Statement, Leeway::Function}) {
    using Key = std::array<StringRef, 4>;
    const auto KeyOf = [&](const Specimen &S) -> Key {
      return {S.Of.Check, Free == Leeway::File ? "" : NameOf(S.Of.Where.File),
              Free == Leeway::Statement ? "" : StringRef(S.Statement),
              Free == Leeway::Function ? "" : StringRef(S.Of.Function)};
    };
    std::map<Key, std::vector<Specimen *>> Unmatched;
    for (Specimen &Old : Before)
      if (!Old.IsMatched)
        Unmatched[KeyOf(Old)].push_back(&Old);
    // A finding that got worse must not take the partner of one that did not.
    for (const bool MayBeWorse : {false, true})
      for (Specimen &New : After) {
        if (New.IsMatched)
          continue;
        std::vector<Specimen *> &Alike = Unmatched[KeyOf(New)];
        const auto Partner = find_if(Alike, [&](const Specimen *Old) {
          return MayBeWorse || !isWorse(Old->Of, New.Of);
        });
        if (Partner == Alike.end())
          continue;
        New.IsMatched = (*Partner)->IsMatched = true;
        New.IsOld = !MayBeWorse;
        Alike.erase(Partner);
      }
  }
}

} // namespace hiptidy::diff
