// The limits on input, and the reading of sources within them.

#ifndef HIP_TIDY_TOOL_DRIVER_LIMITS_H
#define HIP_TIDY_TOOL_DRIVER_LIMITS_H

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

namespace hiptidy::driver {

namespace limits {
inline constexpr uint64_t FileBytes = 32 << 20;
/// Of #if.
inline constexpr unsigned ConditionDepth = 256;
/// In one chain. Clang's time grows with the square of this.
inline constexpr unsigned ElseIfs = 20'000;
/// Clang's default, since version 21.
inline constexpr unsigned BracketDepth = 2048;
/// Linux leaves room for 128 MiB below the stack, whatever the limit was when
/// the process started.
inline constexpr uint64_t Stack = 100 << 20;
} // namespace limits

/// Reads a source or a header as UTF-8. Fails if it is unreadable, binary or
/// past a limit, with a message that does not name it.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
readSource(llvm::StringRef Path);

/// Fails as readSource() does, and also if Clang would take too long.
llvm::Error checkSource(llvm::StringRef Path);

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_DRIVER_LIMITS_H
