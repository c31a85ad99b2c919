// Parses a unit again with other flags when its errors suggest missing ones.

#ifndef HIP_TIDY_TOOL_FRONTEND_REPAIR_H
#define HIP_TIDY_TOOL_FRONTEND_REPAIR_H

#include "tool/frontend/Parse.h"
#include "tool/project/Includes.h"

namespace hiptidy::driver {

/// As parseUnit. A change of flags is kept only if it leaves fewer errors.
std::optional<ir::Program>
parseAndRepair(Unit U, Workspace &W, ParseSettings How, UnitResult &Result);

/// Likewise for precompile.
Prefix precompileAndRepair(const Unit &Model, llvm::ArrayRef<std::string> Lines,
                           RecordingFileSystem &Files);

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_FRONTEND_REPAIR_H
