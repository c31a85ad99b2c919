// Runs Clang on a unit.

#ifndef HIP_TIDY_TOOL_DRIVER_PARSE_H
#define HIP_TIDY_TOOL_DRIVER_PARSE_H

#include "checks/ir/Program.h"
#include "tool/driver/Unit.h"
#include <optional>

namespace hiptidy::driver {

/// Parses and lowers \p U, and fills in all of \p Result but the analysis.
/// There is no program if Clang could not even start.
std::optional<ir::Program> parseUnit(const Unit &U, UnitResult &Result);

/// The directories in which Clang finds the C and C++ libraries.
llvm::ArrayRef<std::string> standardDirectories();

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_DRIVER_PARSE_H
