#include "tool/driver/Repair.h"
#include "tool/driver/Files.h"
#include "tool/driver/Toolchain.h"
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
  const auto UsesWarpSize = [](const Visit &V) {
    return StringRef(expectedToOptional(readText(V.File)).value_or(""))
        .contains("warpSize");
  };
  if (U.Given.mentions(WarpSizeMacro) || none_of(Failed.Visits, UsesWarpSize))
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

std::optional<ir::Program>
parseAndRepair(Unit U, Workspace &W, ParseSettings How, UnitResult &Result) {
  std::optional<ir::Program> Program;
  std::vector<MissingHeader> Supplied;
  for (bool Again = true; Again; How.Start = nullptr) {
    Result = {};
    Program = parseUnit(U, How, Result);
    // No error may be owed to the prefix.
    Again = How.Start && !Result.Errors.empty();
    for (const MissingHeader &Missing : Result.Missing)
      Again |= supplyHeader(U, Supplied.emplace_back(Missing), W);
  }
  for (const auto Repair : {includeStandardHeaders, restoreWarpSize,
                            selectNewHipBlas, raiseStandard}) {
    Unit Repaired = U;
    if (Result.Errors.empty() || U.Given.Language == "c" ||
        !Repair(Repaired, Result))
      continue;
    UnitResult Retried;
    std::optional<ir::Program> Reparsed = parseUnit(Repaired, How, Retried);
    if (Retried.Errors.size() < Result.Errors.size()) {
      U = std::move(Repaired);
      Result = std::move(Retried);
      Program = std::move(Reparsed);
    }
  }
  Result.Supplied = std::move(Supplied);
  return Program;
}

} // namespace hiptidy::driver
