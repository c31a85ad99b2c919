// How large a grid may be, by launch path, release and GPU.

#ifndef HIP_TIDY_CHECKS_HIP_LIMITS_H
#define HIP_TIDY_CHECKS_HIP_LIMITS_H

#include "checks/hip/LaunchForms.h"
#include "checks/hip/Target.h"
#include <cstdint>
#include <optional>
#include <string>

namespace hiptidy::hip {

/// What the runtime does with a launch that is too large.
enum class Outcome {
  Rejected,
  /// The launch succeeds with the size taken modulo 2^32.
  Wraps,
  /// No error, though the size is above what the device reports it can take.
  AboveReported,
};

/// The tightest limit that holds anywhere in a target.
struct Limit {
  uint64_t Max;
  /// Where a larger launch goes wrong, for a diagnostic. Reads on from the
  /// name of the launch form: "fails above 65535 on NVIDIA GPUs".
  std::string Where;
  /// Whether all GPUs that have any such limit report a wave size of 32.
  bool IsOnlyForWave32 = false;
};

/// The limit on the number of blocks along one axis.
std::optional<Limit> blockCountLimit(const Target &T, LaunchPath Path, Axis A);

/// The limit on blocks times threads along one axis.
std::optional<Limit> workItemLimit(const Target &T, LaunchPath Path, Axis A);

/// ihipLaunchKernel_validate in hip_module.cpp refuses a cooperative grid that
/// cannot be resident at once. No known GPU holds more than the 304 compute
/// units of an MI300X would, with 40 waves of 64 threads on each.
inline constexpr uint64_t MaxResidentBlocks = uint64_t{304} * 40,
                          MaxResidentThreads = MaxResidentBlocks * 64;

/// The most threads that a block can hold, on every GPU.
inline constexpr uint64_t MaxThreadsPerBlock = 1024;

} // namespace hiptidy::hip

#endif // HIP_TIDY_CHECKS_HIP_LIMITS_H
