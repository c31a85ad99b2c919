// Analyses the units of a plan.

#ifndef HIP_TIDY_TOOL_DRIVER_EXECUTE_H
#define HIP_TIDY_TOOL_DRIVER_EXECUTE_H

#include "tool/driver/Includes.h"
#include "tool/driver/Workers.h"

namespace hiptidy::driver {

/// One result for each unit, in their order. \p Finished is called as each
/// ends.
std::vector<UnitResult> execute(llvm::ArrayRef<Unit> Units, Workspace &W,
                                WorkerLimits Limits,
                                llvm::function_ref<void()> Finished);

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_DRIVER_EXECUTE_H
