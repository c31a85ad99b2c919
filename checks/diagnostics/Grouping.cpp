#include "checks/diagnostics/Grouping.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace hiptidy {

static Finding merge(ArrayRef<Finding> Launches) {
  Finding Merged = Launches.front();
  const Location First = std::exchange(Merged.Where, Merged.Grid);
  for (Note &N : Merged.Notes)
    if (N.Where == First)
      N.Where = Merged.Where;
  std::vector<Note> Uses;
  for (const Finding &F : Launches) {
    Uses.push_back({F.Where, "the grid is used here"});
    if (F.Fix != Merged.Fix)
      Merged.Fix.clear();
  }
  // The advice stays last.
  Merged.Notes.insert(Merged.Notes.end() - !Merged.Notes.empty(), Uses.begin(),
                      Uses.end());
  return Merged;
}

std::vector<Finding> groupByGrid(std::vector<Finding> Findings) {
  std::map<std::tuple<Location, std::string, std::string>, std::vector<Finding>>
      Groups;
  for (Finding &F : std::exchange(Findings, {})) {
    // The first note names the launch form, and what goes wrong with it.
    std::vector<Finding> &Group =
        F.Grid.Line ? Groups[{F.Grid, F.Check, F.Notes.front().Message}]
                    : Findings;
    Group.push_back(std::move(F));
  }
  for (const std::vector<Finding> &Launches : make_second_range(Groups))
    Findings.push_back(Launches.size() > 1 ? merge(Launches)
                                           : Launches.front());
  sort(Findings, [](const Finding &A, const Finding &B) {
    return std::tie(A.Where, A.Check) < std::tie(B.Where, B.Check);
  });
  return Findings;
}

} // namespace hiptidy
