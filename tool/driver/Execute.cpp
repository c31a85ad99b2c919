#include "tool/driver/Execute.h"
#include "tool/driver/Files.h"
#include "tool/driver/Repair.h"
#include "tool/driver/Wire.h"

using namespace llvm;

namespace hiptidy::driver {

/// Gives each file the name by which other units know it.
static void canonicalize(Report &R) {
  StringMap<std::string> Known;
  const auto Rename = [&](Location &Where) {
    const auto [Entry, IsNew] = Known.try_emplace(Where.File);
    if (IsNew && !Where.File.empty())
      Entry->second = canonicalPath(Where.File);
    Where.File = Entry->second;
  };
  for (Finding &F : R.Findings) {
    Rename(F.Where);
    for (Note &N : F.Notes)
      Rename(N.Where);
    for (Edit &E : F.Fix)
      Rename(E.Where);
  }
  for (Gap &G : R.Gaps)
    Rename(G.Where);
  for_each(R.Launches, Rename);
}

static UnitResult analyseUnit(const Unit &U, Workspace &W) {
  UnitResult Result;
  if (const std::optional<ir::Program> Program = parseAndRepair(U, W, Result))
    Result.Analysis = analyse(*Program, U.Checks);
  canonicalize(Result.Analysis);
  return Result;
}

std::vector<UnitResult> execute(ArrayRef<Unit> Units, Workspace &W,
                                WorkerLimits Limits,
                                function_ref<void()> Finished) {
  std::vector<UnitResult> Results(Units.size());
  runInWorkers(
      Units.size(), Limits,
      [&](size_t I) { return encodeResult(analyseUnit(Units[I], W)); },
      [&](size_t I, Expected<std::string> Bytes) {
        if (Bytes) {
          Results[I] = decodeResult(*Bytes);
        } else {
          Results[I].Inferred = Units[I].Inferred;
          Results[I].Errors.push_back(
              {{Units[I].Source},
               "not analysed: " + toString(Bytes.takeError())});
        }
        Finished();
      });
  return Results;
}

} // namespace hiptidy::driver
