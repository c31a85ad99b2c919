// The recipes for sizes that overflow, and for elements that no thread takes.

#include "tool/companions/Recipes.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace hiptidy::companions {

/// The finding's value if it overflows an unsigned integer too and is small
/// enough to allocate, and otherwise one that does.
static uint64_t wrappingSize(const Scenario &S) {
  constexpr uint64_t Wraps = uint64_t{1} << 32;
  return S.Largest > Wraps && S.Largest < 2 * Wraps ? S.Largest : Wraps + 65536;
}

Recipe overflowingSize(const Scenario &S, Templates &Sections) {
  Sections.set("BYTES", Twine(wrappingSize(S)));
  if (S.Kind == Scenario::Fault::IndexOverflow)
    return {"index-overflow", everywhere, "the work covered {{.*}}"};
  return {"size-overflow", everywhere,
          "hipMemset returned hipErrorInvalidValue"};
}

Recipe missedElements(const Scenario &S, Templates &Sections) {
  std::array<StringRef, 3> Grid = {"1", "1", "1"};
  Grid[S.Axis] = "Count";
  Sections.set("AXIS", join(Grid, ", "));
  // The fix takes one more, which every axis and every block must allow.
  Sections.set("BLOCKS", Twine(std::min<uint64_t>(S.Grid[S.Axis], 65534)));
  Sections.set("THREADS", Twine(std::min<uint64_t>(S.Block[S.Axis], 1023)));
  return {S.Detail == "block" ? "missed-threads" : "missed-elements",
          everywhere, "the work covered {{.*}}"};
}

} // namespace hiptidy::companions
