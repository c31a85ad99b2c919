// The list of all checks.

#ifndef HIP_TIDY_CHECKS_RULES_CHECKS_H
#define HIP_TIDY_CHECKS_RULES_CHECKS_H

#include "checks/diagnostics/Check.h"

namespace hiptidy {

/// Every check, sorted by name.
llvm::ArrayRef<Check> allChecks();

} // namespace hiptidy

#endif // HIP_TIDY_CHECKS_RULES_CHECKS_H
