#include "tool/driver/Execute.h"
#include "tool/driver/Files.h"
#include "tool/driver/Parse.h"
#include "tool/driver/Toolchain.h"
#include "tool/driver/Wire.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace hiptidy::driver {

/// Adds the standard headers that older HIP headers brought in by accident.
static bool includeStandardHeaders(Unit &U, const UnitResult &Failed) {
  static const std::pair<const char *, const char *> Providers[] = {
      {"cstring", "mem(set|cpy|cmp|move)|str(n?cmp|n?cpy|len|str|chr)"},
      {"chrono", "chrono"},
      {"thread", "(this_)?thread"},
      {"cstdint", "u?int(8|16|32|64|ptr)_t"},
      {"cassert", "assert"}};
  const size_t Before = U.Inferred.ForcedIncludes.size();
  for (const auto &[Header, Names] : Providers) {
    // A misplaced memset finds HIP's device function of that name.
    const Regex Undeclared(std::string("(identifier|named|name|call to) '(") +
                           Names + ")'");
    if (any_of(Failed.Errors,
               [&](const Problem &P) { return Undeclared.match(P.Message); }))
      U.Inferred.ForcedIncludes.emplace_back(Header);
  }
  return U.Inferred.ForcedIncludes.size() != Before;
}

static bool restoreWarpSize(Unit &U, const UnitResult &Failed) {
  const auto UsesWarpSize = [](const Visit &V) {
    return StringRef(expectedToOptional(readText(V.File)).value_or(""))
        .contains("warpSize");
  };
  if (U.Given.mentions(WarpSizeMacro) || none_of(Failed.Visits, UsesWarpSize))
    return false;
  U.Inferred.Definitions.push_back((WarpSizeMacro + "=64").str());
  return true;
}

static bool raiseStandard(Unit &U, const UnitResult &Failed) {
  if (!Failed.Missing.empty() || !U.Given.Standard.empty() ||
      !U.Inferred.Standard.empty())
    return false;
  U.Inferred.Standard = "gnu++20";
  return true;
}

/// Parses \p U, again where the errors show how the flags fall short.
static std::optional<ir::Program> parseAndRepair(Unit U, Workspace &W,
                                                 UnitResult &Result) {
  std::optional<ir::Program> Program;
  for (bool Supplied = true; std::exchange(Supplied, false);) {
    Result = {};
    Program = parseUnit(U, Result);
    for (const MissingHeader &Missing : Result.Missing)
      Supplied |= supplyHeader(U, Missing, W);
  }
  for (const auto Repair :
       {includeStandardHeaders, restoreWarpSize, raiseStandard}) {
    Unit Repaired = U;
    if (Result.Errors.empty() || U.Given.Language == "c" ||
        !Repair(Repaired, Result))
      continue;
    UnitResult Retried;
    std::optional<ir::Program> Reparsed = parseUnit(Repaired, Retried);
    if (Retried.Errors.size() < Result.Errors.size()) {
      U = std::move(Repaired);
      Result = std::move(Retried);
      Program = std::move(Reparsed);
    }
  }
  return Program;
}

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
