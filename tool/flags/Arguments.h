// Prepares a command's arguments for Clang's option table: reads response
// files, and translates nvcc's spellings.

#ifndef HIP_TIDY_TOOL_FLAGS_ARGUMENTS_H
#define HIP_TIDY_TOOL_FLAGS_ARGUMENTS_H

#include "tool/flags/Command.h"
#include "llvm/Support/Error.h"

namespace hiptidy::driver {

/// Fails if a response file cannot be read.
llvm::Expected<std::vector<std::string>>
expandArguments(const CompileCommand &Command);

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_FLAGS_ARGUMENTS_H
