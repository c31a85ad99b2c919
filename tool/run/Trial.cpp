#include "tool/run/Trial.h"
#include "tool/run/Linking.h"
#include "tool/support/Files.h"

using namespace llvm;

namespace hiptidy::driver {

/// The first error of \p After that \p Before lacks. Edits move lines, so
/// errors are told apart by their text.
static const Problem *findNewError(const UnitResult &Before,
                                   const UnitResult &After) {
  StringMap<int> Counts;
  for (const Problem &Error : Before.Errors)
    ++Counts[Error.Message];
  for (const Problem &Error : After.Errors)
    if (--Counts[Error.Message] < 0)
      return &Error;
  return nullptr;
}

Trial tryEdits(const EditedFiles &Edited, const Plan &P,
               ArrayRef<UnitResult> Lowered, Workspace &W, RunContext &Run) {
  std::vector<size_t> Indices;
  std::vector<Unit> Affected;
  for (const auto [Index, U, Result] : enumerate(P.Units, Lowered)) {
    Unit Copy = U;
    for (const Inclusion &V : Result.Inclusions)
      if (const auto Found = Edited.find(realPath(V.File));
          Found != Edited.end())
        Copy.EditedFiles.insert(*Found);
    if (Copy.EditedFiles.empty())
      continue;
    Indices.push_back(Index);
    Affected.push_back(std::move(Copy));
  }

  RunContext Uncached{
      .Limits = Run.Limits, .Results = Cache({}), .TakesShortcuts = false};
  const auto Lower = [&](ArrayRef<Unit> Units) {
    return lowerUnits(Units, W, Uncached, [] {});
  };
  const std::vector<UnitResult> Reparsed = Lower(Affected);
  Trial Result;
  std::vector<UnitResult> All = Lowered;
  for (const auto [Index, U, After] : zip_equal(Indices, Affected, Reparsed)) {
    All[Index] = After;
    if (After.Errors.empty())
      continue;
    // A full parse can meet old errors in code that the first parse skipped.
    const Problem *New =
        After.Program.empty()
            ? &After.Errors.front()
            : findNewError(Lower(P.Units[Index]).front(), After);
    if (New)
      for (const std::string &File : make_first_range(U.EditedFiles))
        Result.NewErrors.emplace(File, *New);
  }
  if (Result.NewErrors.empty())
    Result.Found = analyseUnits(P, All, Run);
  return Result;
}

} // namespace hiptidy::driver
