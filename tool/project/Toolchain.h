// Where HIP's headers are, and the Clang command that parses a unit with them.

#ifndef HIP_TIDY_TOOL_PROJECT_TOOLCHAIN_H
#define HIP_TIDY_TOOL_PROJECT_TOOLCHAIN_H

#include "tool/project/Unit.h"

namespace hiptidy::driver {

/// The directory, in memory only, of a unit's generated headers.
inline constexpr llvm::StringLiteral GeneratedDirectory = "/hip-tidy-generated";

/// Defined as a number, this makes warpSize a constant, as it was until HIP 7.
inline constexpr llvm::StringLiteral WarpSizeMacro = "HIP_TIDY_WARP_SIZE";

/// The directories of the system headers that the command adds or is given, in
/// order: ours for CUDA's names, the user's, and HIP's.
std::vector<std::string> systemDirectories(const Flags &Given);

/// Fails if there are no HIP headers to parse with.
llvm::Error requireHipHeaders(const Flags &Given);

/// The command line, from the compiler's name to the source.
std::vector<std::string> clangCommand(const Unit &U);

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_PROJECT_TOOLCHAIN_H
