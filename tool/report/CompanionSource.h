// The text of the companion for one finding.

#ifndef HIP_TIDY_TOOL_REPORT_COMPANIONSOURCE_H
#define HIP_TIDY_TOOL_REPORT_COMPANIONSOURCE_H

#include "checks/diagnostics/Report.h"
#include "tool/report/CompanionTemplates.h"

namespace hiptidy::report {

/// A lit test that reproduces \p F. The error says why there can be none.
llvm::Expected<std::string> companionSource(const Finding &F,
                                            const Templates &Sections);

} // namespace hiptidy::report

#endif // HIP_TIDY_TOOL_REPORT_COMPANIONSOURCE_H
