// The limits on input.

#ifndef HIP_TIDY_TOOL_SUPPORT_LIMITS_H
#define HIP_TIDY_TOOL_SUPPORT_LIMITS_H

#include <cstdint>

namespace hiptidy::driver {

namespace limits {
inline constexpr uint64_t FileBytes = 32 << 20;
/// The deepest nesting of #if.
inline constexpr unsigned ConditionDepth = 256;
/// The longest chain of `else if`. Clang's time grows with its square.
inline constexpr unsigned ElseIfs = 20'000;
/// The deepest nesting of brackets: Clang's default since version 21.
inline constexpr unsigned BracketDepth = 2048;
/// Linux leaves room for 128 MiB below the stack, whatever the limit was when
/// the process started.
inline constexpr uint64_t Stack = 100 << 20;
} // namespace limits

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_SUPPORT_LIMITS_H
