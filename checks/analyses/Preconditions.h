// The tests of the machine, rather than of an input, on the way to a launch.

#ifndef HIP_TIDY_CHECKS_ANALYSES_PRECONDITIONS_H
#define HIP_TIDY_CHECKS_ANALYSES_PRECONDITIONS_H

#include "checks/diagnostics/RuleContext.h"

namespace hiptidy {

/// Whether a launch is reached only on GPUs whose waves do not have 32 lanes.
bool isOnlyForOtherWaves(RuleContext &C, const Launch &L);

/// Whether a launch is reached only if an environment variable is set, as one
/// for debugging is.
bool needsEnvironment(RuleContext &C, const Launch &L);

} // namespace hiptidy

#endif // HIP_TIDY_CHECKS_ANALYSES_PRECONDITIONS_H
