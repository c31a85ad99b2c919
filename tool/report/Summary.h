// What a run says on standard error.

#ifndef HIP_TIDY_TOOL_REPORT_SUMMARY_H
#define HIP_TIDY_TOOL_REPORT_SUMMARY_H

#include "tool/report/Outcome.h"
#include <chrono>

namespace hiptidy::report {

/// A progress bar, drawn only on a terminal and only once a run proves long.
class Progress {
public:
  Progress(size_t Total, llvm::raw_ostream &OS) : Total(Total), OS(OS) {}
  ~Progress();

  void advance();

private:
  size_t Total;
  llvm::raw_ostream &OS;
  size_t Done = 0;
  bool Drawn = false;
  std::chrono::steady_clock::time_point Start =
      std::chrono::steady_clock::now();
};

void writeNotices(const Outcome &O, llvm::raw_ostream &OS);

/// One line for each undecided place and check.
void writeUndecided(const Outcome &O, llvm::raw_ostream &OS);

/// The notices and the totals. With \p Verbose, every launch that was lost too.
void writeSummary(const Outcome &O, bool Verbose, llvm::raw_ostream &OS);

/// How \p U was parsed. The inferred flags are written as a .clang-tidy in
/// \p Root would hold them.
void writeInference(driver::Unit U, const driver::UnitResult &Result,
                    llvm::StringRef Root, llvm::raw_ostream &OS);

} // namespace hiptidy::report

#endif // HIP_TIDY_TOOL_REPORT_SUMMARY_H
