// The checks' pages in docs/checks, which the build embeds.

#ifndef HIP_TIDY_TOOL_REPORT_PAGES_H
#define HIP_TIDY_TOOL_REPORT_PAGES_H

#include "checks/run/Analysis.h"

namespace hiptidy::report {

/// The page in Markdown, or the summary of a check that has none.
llvm::StringRef pageOf(const Check &C);

} // namespace hiptidy::report

#endif // HIP_TIDY_TOOL_REPORT_PAGES_H
