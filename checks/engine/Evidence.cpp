#include "checks/engine/Evidence.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace hiptidy::engine {

bool uses(const DeviceFormula &Formula, FormulaNode::Kind K) {
  return any_of(Formula, [&](const FormulaNode &Node) { return Node.K == K; });
}

namespace {
/// How a formula fares among the sites of one kind.
struct Support {
  const HandleSite *First = nullptr;
  unsigned For = 0, Against = 0;
  /// Whether it fits more than one number, and so not by chance.
  bool IsGeneral = false;

  Support(ArrayRef<HandleSite> Seen, HandleSite::Kind K,
          const DeviceFormula &Formula) {
    for (const HandleSite &One : Seen) {
      if (One.K != K)
        continue;
      if (!is_contained(One.Candidates, Formula)) {
        ++Against;
        continue;
      }
      First = For++ ? First : &One;
      const auto Varies = [&](size_t Which) {
        return Which <
                   std::min(One.Constants.size(), First->Constants.size()) &&
               (!One.Constants[Which] ||
                One.Constants[Which] != First->Constants[Which]);
      };
      for (const FormulaNode &Node : Formula)
        IsGeneral |= (Node.K == FormulaNode::Object && Varies(0)) ||
                     (Node.K == FormulaNode::Index && Varies(Node.Number + 1));
    }
  }
};
} // namespace

std::optional<Invariant> inferInvariant(ArrayRef<HandleSite> Seen,
                                        unsigned Majority) {
  std::vector<DeviceFormula> Formulas;
  for (const HandleSite &One : Seen)
    for (const DeviceFormula &Formula : One.Candidates)
      if (!is_contained(Formulas, Formula))
        Formulas.push_back(Formula);

  std::optional<Invariant> Best;
  std::pair<bool, unsigned> BestRank;
  for (const DeviceFormula &Formula : Formulas) {
    const Support Writers(Seen, HandleSite::Stored, Formula),
        Users(Seen, HandleSite::Selected, Formula);
    // A device that does not depend on where the handle is kept says nothing
    // about the next place, unless the handle is a member that is always made
    // there.
    const bool IsRelative =
        uses(Formula, FormulaNode::Index) || uses(Formula, FormulaNode::Object);
    const bool IsFixedMember = uses(Formula, FormulaNode::Constant) &&
                               StringRef(Seen.front().Suffix).starts_with(".");
    const bool ByWriters = Writers.For && !Writers.Against &&
                           (IsRelative ? Writers.IsGeneral : IsFixedMember);
    const bool ByUsers =
        IsRelative && Users.IsGeneral && Users.For >= Majority * Users.Against;
    const std::pair Rank(ByWriters, Users.For);
    if (!(ByWriters || ByUsers) || (Best && Rank <= BestRank))
      continue;
    BestRank = Rank;
    Best = {Seen.front().Suffix, Formula, ByWriters,
            (ByWriters ? Writers : Users).First->Where};
  }
  return Best;
}

} // namespace hiptidy::engine
