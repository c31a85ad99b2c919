// Makes the edits that findings propose.

#ifndef HIP_TIDY_TOOL_REPORT_FIXER_H
#define HIP_TIDY_TOOL_REPORT_FIXER_H

#include "tool/report/Outcome.h"

namespace hiptidy::report {

class Fixer {
public:
  /// Notes the content of the files that may be edited: the user's, less those
  /// excluded. Must come before they are parsed.
  static llvm::Expected<Fixer> watch(const driver::Plan &P,
                                     driver::Configuration &Config);

  /// Fixes each finding of \p O in full or not at all, and adds the count and
  /// the reasons to \p O.
  void apply(Outcome &O) const;

private:
  /// By real path, so that links to one file share an entry.
  llvm::StringMap<uint64_t> Hashes;
};

} // namespace hiptidy::report

#endif // HIP_TIDY_TOOL_REPORT_FIXER_H
