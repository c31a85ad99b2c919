// Names a finding by its code rather than by its line.

#ifndef HIP_TIDY_TOOL_REPORT_FINGERPRINT_H
#define HIP_TIDY_TOOL_REPORT_FINGERPRINT_H

#include "checks/diagnostics/Report.h"
#include "llvm/ADT/ArrayRef.h"

namespace hiptidy::report {

/// The tokens of the statement at each finding.
std::vector<std::string> statementsOf(llvm::ArrayRef<Finding> Findings);

/// For each finding, a hash of its check, its function's name and the tokens of
/// its statement. Stored in baselines, so the recipe must never change.
std::vector<std::string> fingerprints(llvm::ArrayRef<Finding> Findings);

} // namespace hiptidy::report

#endif // HIP_TIDY_TOOL_REPORT_FINGERPRINT_H
