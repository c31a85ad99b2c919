// The limits on input.

#ifndef HIP_TIDY_TOOL_SUPPORT_LIMITS_H
#define HIP_TIDY_TOOL_SUPPORT_LIMITS_H

#include <cstdint>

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

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_SUPPORT_LIMITS_H
