#include "tool/frontend/Repair.h"
#include "tool/project/Toolchain.h"
#include "tool/support/Files.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace hiptidy::driver {

static bool hasError(const UnitResult &Failed, const Regex &Message) {
  return any_of(Failed.Errors,
                [&](const Problem &P) { return Message.match(P.Message); });
}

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
    if (hasError(Failed, Undeclared))
      U.Inferred.ForcedIncludes.emplace_back(Header);
  }
  return U.Inferred.ForcedIncludes.size() != Before;
}

static bool restoreWarpSize(Unit &U, const UnitResult &Failed) {
  const auto UsesWarpSize = [](const Inclusion &V) {
    return StringRef(expectedToOptional(readText(V.File)).value_or(""))
        .contains("warpSize");
  };
  if (U.Given.mentions(WarpSizeMacro) ||
      none_of(Failed.Inclusions, UsesWarpSize))
    return false;
  U.Inferred.Definitions.push_back((WarpSizeMacro + "=64").str());
  return true;
}

/// hipBLAS 2 has the signatures of hipBLAS 3 only on request.
static bool selectNewHipBlas(Unit &U, const UnitResult &Failed) {
  if (U.Given.mentions("HIPBLAS_V2") ||
      !hasError(Failed, Regex("call to 'hipblas")))
    return false;
  U.Inferred.Definitions.emplace_back("HIPBLAS_V2");
  return true;
}

static bool raiseStandard(Unit &U, const UnitResult &Failed) {
  if (!Failed.Missing.empty() || !U.Given.Standard.empty() ||
      !U.Inferred.Standard.empty())
    return false;
  U.Inferred.Standard = "gnu++20";
  return true;
}

/// Keeps each repair with which \p Parse leaves fewer errors than \p Result
/// has.
static void repair(Unit U, const UnitResult &Result,
                   function_ref<bool(const Unit &)> Parse) {
  for (const auto Repair : {includeStandardHeaders, selectNewHipBlas,
                            restoreWarpSize, raiseStandard})
    if (Unit Repaired = U; !Result.Errors.empty() && U.Given.Language != "c" &&
                           Repair(Repaired, Result) && Parse(Repaired))
      U = std::move(Repaired);
}

/// The unit with the repairs that its prefix has needed.
static Unit withRepairsOf(Unit U, const Prefix *Start) {
  if (Start) {
    U.Inferred.Definitions = Start->Parsed.Inferred.Definitions;
    U.Inferred.ForcedIncludes = Start->Parsed.Inferred.ForcedIncludes;
    U.Inferred.Standard = Start->Parsed.Inferred.Standard;
  }
  return U;
}

/// A prefix can cause errors by its repairs, or in a header that is read twice.
static bool mayBeCausedByPrefix(const Unit &U, const Prefix &Start,
                                const UnitResult &Result) {
  const ArrayRef<Inclusion> Before = Start.Parsed.Inclusions;
  return any_of(Result.Errors, [&](const Problem &Error) {
    const auto IsItsFile = [&](const Inclusion &V) {
      return V.File == Error.Where.File;
    };
    return withRepairsOf(U, &Start).Inferred != U.Inferred ||
           any_of(Before, IsItsFile) || none_of(Result.Inclusions, IsItsFile);
  });
}

std::optional<ir::Program>
parseAndRepair(Unit U, Workspace &W, ParseSettings How, UnitResult &Result) {
  std::optional<ir::Program> Program;
  std::vector<MissingHeader> Supplied;
  for (bool Again = true; Again; How.Start = nullptr) {
    Result = {};
    Program = parseUnit(withRepairsOf(U, How.Start), How, Result);
    Again = How.Start && mayBeCausedByPrefix(U, *How.Start, Result);
    for (const MissingHeader &Missing : Result.Missing)
      Again |= supplyHeader(U, Supplied.emplace_back(Missing), W);
  }
  repair(U, Result, [&](const Unit &Repaired) {
    UnitResult Retried;
    std::optional<ir::Program> Reparsed = parseUnit(Repaired, How, Retried);
    if (Retried.Errors.size() >= Result.Errors.size())
      return false;
    Result = std::move(Retried);
    Program = std::move(Reparsed);
    return true;
  });
  Result.Supplied = std::move(Supplied);
  return Program;
}

Prefix precompileAndRepair(const Unit &Model, ArrayRef<std::string> Lines,
                           RecordingFileSystem &Files) {
  Prefix Best = precompile(Model, Lines, Files);
  repair(Model, Best.Parsed, [&](const Unit &Repaired) {
    Prefix Retried = precompile(Repaired, Lines, Files);
    if (Retried.Parsed.Errors.size() >= Best.Parsed.Errors.size())
      return false;
    Best = std::move(Retried);
    return true;
  });
  return Best;
}

} // namespace hiptidy::driver
