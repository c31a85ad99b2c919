// Links lowered units, and has workers analyse the program.

#ifndef HIP_TIDY_TOOL_RUN_LINKING_H
#define HIP_TIDY_TOOL_RUN_LINKING_H

#include "tool/project/Plan.h"
#include "tool/run/Lowering.h"

namespace hiptidy::driver {

Reports analyseUnits(const Plan &P, llvm::ArrayRef<UnitResult> Lowered,
                     RunContext &Run);

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_RUN_LINKING_H
