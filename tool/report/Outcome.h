// The results of all units as one, in a stable order.

#ifndef HIP_TIDY_TOOL_REPORT_OUTCOME_H
#define HIP_TIDY_TOOL_REPORT_OUTCOME_H

#include "tool/project/Plan.h"
#include "tool/report/LaunchCounts.h"

namespace hiptidy::report {

/// A message about the run, such as a compile error, as opposed to a finding.
struct Notice {
  /// An error means that something asked for was not analysed.
  enum Level { Note, Warning, Error };

  Location Where;
  Level Severity;
  std::string Message;
  /// Whether a baseline can accept it.
  bool Waivable = false;

  auto operator<=>(const Notice &) const = default;
};

inline constexpr llvm::StringRef LevelNames[] = {"note", "warning", "error"};

/// The analysed launches, each counted under the worst verdict that a check
/// gave it.
struct VerdictCounts {
  unsigned Safe = 0, Strict = 0, Undecided = 0, Reported = 0;
};

/// Why a finding is not shown.
enum class Suppression { NoLint, Baseline, Unwanted };

/// How a run compares with the base that --diff names.
struct DiffCounts {
  /// The base's commit, or nothing if the repository has none yet.
  std::string Base;
  unsigned Old = 0, Fixed = 0, OldErrors = 0;

  std::string describe() const;
};

struct Outcome {
  /// Sorted by place and check.
  std::vector<Finding> Findings;
  std::vector<Notice> Notices;
  LaunchCounts Launches;
  VerdictCounts Verdicts;
  /// The worst verdict on each analysed launch.
  std::map<Location, Verdict> LaunchVerdicts;
  /// The undecided judgements at places where no check reports, sorted by place
  /// and check.
  std::vector<Judgement> Undecided;
  /// The findings that are not shown, by place and check.
  std::map<std::pair<Location, std::string>, Suppression> Suppressed;
  /// The files that were asked for, less those that an error touches.
  std::set<std::string> Complete;

  /// The headers that were needed and not found.
  std::set<std::string> MissingHeaders;

  unsigned Parsed = 0;
  /// Further files that were parsed only for what they tell about those.
  unsigned Context = 0;
  unsigned Excluded = 0;
  unsigned Unrelated = 0;
  unsigned Silenced = 0;
  unsigned InBaseline = 0;
  /// Whether a baseline was applied, and how many gaps it accepts.
  bool HasBaseline = false;
  unsigned AcceptedGaps = 0;
  /// How many of the findings were fixed, if that was asked for.
  std::optional<unsigned> Fixed;
  std::optional<DiffCounts> Diff;

  bool isIncomplete() const;
  size_t undecidedPlaces() const;
};

/// One judgement for each place and check, sorted: the worst from any
/// configuration.
std::vector<Judgement> mergeJudgements(const driver::Reports &Found);

/// Merges what several units say about one place, and applies NOLINT comments
/// and exclusions. Unless \p AllErrors, only a unit's first errors are kept.
llvm::Expected<Outcome> merge(const driver::Plan &P,
                              llvm::ArrayRef<driver::UnitResult> Results,
                              const driver::Reports &Found,
                              driver::Configuration &Config,
                              driver::Workspace &W, bool AllErrors);

} // namespace hiptidy::report

#endif // HIP_TIDY_TOOL_REPORT_OUTCOME_H
