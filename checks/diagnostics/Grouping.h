// One finding for each grid that needs one edit.

#ifndef HIP_TIDY_CHECKS_DIAGNOSTICS_GROUPING_H
#define HIP_TIDY_CHECKS_DIAGNOSTICS_GROUPING_H

#include "checks/diagnostics/Report.h"

namespace hiptidy {

/// Replaces the findings at the launches of one grid with one at that grid.
/// This comes after NOLINT and baselines, which know findings by their launch.
std::vector<Finding> groupByGrid(std::vector<Finding> Findings);

} // namespace hiptidy

#endif // HIP_TIDY_CHECKS_DIAGNOSTICS_GROUPING_H
