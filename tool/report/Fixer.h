// Makes the edits that findings propose.

#ifndef HIP_TIDY_TOOL_REPORT_FIXER_H
#define HIP_TIDY_TOOL_REPORT_FIXER_H

#include "tool/report/Outcome.h"
#include "tool/run/Trial.h"

namespace hiptidy::report {

class Fixer {
public:
  /// Notes the content of the files that may be edited: the user's, less those
  /// excluded. Must come before they are parsed.
  static llvm::Expected<Fixer> watch(const driver::Plan &P,
                                     driver::Configuration &Config);

  /// Fixes each finding of \p O in full or not at all, and adds the count and
  /// the reasons to \p O.
  /// A file is left alone if \p Try shows that its edits cause an error, or do
  /// not remove their findings.
  void apply(
      Outcome &O,
      llvm::function_ref<driver::Trial(const driver::EditedFiles &)> Try) const;

private:
  /// By real path, so that links to one file share an entry.
  llvm::StringMap<uint64_t> Hashes;
};

} // namespace hiptidy::report

#endif // HIP_TIDY_TOOL_REPORT_FIXER_H
