// Parses a unit again where its errors show how its flags fall short.

#ifndef HIP_TIDY_TOOL_FRONTEND_REPAIR_H
#define HIP_TIDY_TOOL_FRONTEND_REPAIR_H

#include "tool/project/Includes.h"
#include "tool/frontend/Parse.h"

namespace hiptidy::driver {

/// As parseUnit. A change of flags is kept only if it leaves fewer errors.
std::optional<ir::Program>
parseAndRepair(Unit U, Workspace &W, ParseSettings How, UnitResult &Result);

/// Likewise for precompile.
Prefix precompileAndRepair(const Unit &Model, llvm::ArrayRef<std::string> Lines,
                           Observer &Files);

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_FRONTEND_REPAIR_H
