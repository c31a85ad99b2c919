// Compares the launches in the source text with those that were analysed.

#ifndef HIP_TIDY_TOOL_REPORT_LAUNCHCOUNTS_H
#define HIP_TIDY_TOOL_REPORT_LAUNCHCOUNTS_H

#include "tool/project/Unit.h"
#include "tool/text/SourceText.h"
#include <set>

namespace hiptidy::report {

struct LostLaunch {
  enum Reason {
    CompileError,
    NeverInstantiated,
    ExcludedBlock,
    Budget,
    /// Parsed, but no launch by the host: device code, a discarded branch of
    /// `if constexpr`, or a macro that launches only in other configurations.
    NotHostCode,
  };

  Location Where;
  Reason Why;
};

struct ReasonName {
  /// For machines; never changes.
  llvm::StringRef Key;
  /// Follows a count, or "this launch is".
  llvm::StringRef Phrase;
};

/// Indexed by LostLaunch::Reason.
inline constexpr ReasonName ReasonNames[] = {
    {"compile-error", "lost to a compile error"},
    {"never-instantiated", "in a template that is never instantiated"},
    {"excluded-block", "in an excluded #if block"},
    {"budget", "beyond the analysis budget"},
    {"not-host-code", "not in host code that is compiled"}};

struct LaunchCounts {
  unsigned Analysed = 0;
  /// Sorted by place.
  std::vector<LostLaunch> Lost;
  /// The macros in the conditions that exclude any of them.
  std::set<std::string> HidingMacros;

  size_t inText() const { return Analysed + Lost.size(); }
  unsigned count(LostLaunch::Reason Why) const;
};

/// Counts the launches in \p Files.
LaunchCounts countLaunches(const std::set<std::string> &Files,
                           llvm::ArrayRef<driver::Unit> Units,
                           llvm::ArrayRef<driver::UnitResult> Results,
                           const driver::Reports &Found,
                           driver::SourceTexts &Texts);

} // namespace hiptidy::report

#endif // HIP_TIDY_TOOL_REPORT_LAUNCHCOUNTS_H
