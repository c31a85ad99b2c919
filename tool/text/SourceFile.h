// Reads sources, and refuses those that are past the limits on input.

#ifndef HIP_TIDY_TOOL_TEXT_SOURCEFILE_H
#define HIP_TIDY_TOOL_TEXT_SOURCEFILE_H

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

namespace hiptidy::driver {

/// Reads a source or a header as UTF-8. Fails if it is unreadable, binary or
/// past a limit, with a message that does not name it.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
readSource(llvm::StringRef Path);

/// Fails as readSource() does, and also if Clang would take too long.
llvm::Error checkSource(llvm::StringRef Path);

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_TEXT_SOURCEFILE_H
