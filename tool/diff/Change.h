// What the work tree adds to a revision's findings, and what it fixes.

#ifndef HIP_TIDY_TOOL_DIFF_CHANGE_H
#define HIP_TIDY_TOOL_DIFF_CHANGE_H

#include "tool/diff/Revision.h"
#include "tool/report/Outcome.h"
#include "tool/run/Lowering.h"

namespace hiptidy::diff {

/// A run on the work tree, and what it was given.
struct WorkTreeRun {
  const driver::Inputs &Inputs;
  const driver::Overrides &Overrides;
  const driver::Plan &P;
  const driver::Reports &Found;
  const report::Outcome &O;
  bool AllErrors;
};

struct Change {
  /// Analyses \p Base as the work tree was analysed, and compares the two.
  static Change between(const Revision &Base, const WorkTreeRun &Now,
                        driver::RunContext &Run);

  /// Removes what is old from \p O, and turns old errors into notes.
  void apply(report::Outcome &O) const;

  using Subject = std::pair<Location, std::string>;
  /// By place and check.
  std::set<Subject> OldFindings, OldUndecided;
  std::set<report::Notice> OldErrors;
  report::DiffCounts Counts;
  /// Why the base could not be analysed, if it could not.
  std::string Failure;
};

} // namespace hiptidy::diff

#endif // HIP_TIDY_TOOL_DIFF_CHANGE_H
