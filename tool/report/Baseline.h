// The findings that a project has decided to live with for now.

#ifndef HIP_TIDY_TOOL_REPORT_BASELINE_H
#define HIP_TIDY_TOOL_REPORT_BASELINE_H

#include "tool/report/BaselineFile.h"
#include "tool/report/Outcome.h"

namespace hiptidy::report {

class Baseline {
public:
  /// Fails if the file is damaged or of a newer version. With \p MayBeNew, one
  /// that is absent or empty has no entries.
  static llvm::Expected<Baseline>
  read(llvm::StringRef Path, const driver::Project &Tree, bool MayBeNew);

  /// Takes the accepted findings out of \p O, and warns of stale entries.
  void apply(Outcome &O, const driver::Plan &P) const;

  /// Accepts all of \p O and replaces the file. Entries that this run cannot
  /// judge, such as those for other files, are kept.
  llvm::Error update(const Outcome &O, const driver::Plan &P);

private:
  using Entry = BaselineEntry;
  using Counts = BaselineCounts;

  std::vector<Entry> entriesFor(const Outcome &O) const;
  /// The entries of \p Some that this run can confirm or refute: their file was
  /// fully analysed with their check, or is gone.
  Counts judged(const Counts &Some, const Outcome &O,
                const driver::Plan &P) const;

  std::string Path;
  /// What the entries' paths are relative to.
  std::string Root;
  Counts Entries;
};

} // namespace hiptidy::report

#endif // HIP_TIDY_TOOL_REPORT_BASELINE_H
