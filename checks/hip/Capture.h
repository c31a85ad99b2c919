// What stream capture does to a launch, by release.

#ifndef HIP_TIDY_CHECKS_HIP_CAPTURE_H
#define HIP_TIDY_CHECKS_HIP_CAPTURE_H

#include "checks/hip/LaunchForms.h"
#include "checks/hip/Target.h"
#include <optional>

namespace hiptidy::hip {

/// Something that a direct launch honours and a captured one may not.
enum class Feature {
  Cluster,
  Prefetch,
  Cooperative,
  AnyOrder,
  StopEvent,
  /// The last block of a size in work-items that the block does not divide.
  PartialBlock,
};

/// The releases on which capturing this launch form loses the feature.
std::optional<Releases> lostInCapture(Feature What, const LaunchForm &Form);

/// How a captured launch that has the feature fails, or null if it does not.
const Effect *refusedInCapture(Feature What, const LaunchForm &Form);

/// The releases on which a call on a capturing stream runs at once, succeeds,
/// and is missing from the graph.
std::optional<Releases> escapesCapture(llvm::StringRef Call);

/// hipStreamEndCapture_common counts the graph's leaf nodes, and returns
/// hipErrorStreamCaptureUnjoined, in every release that was read.
inline constexpr Releases UnjoinedForkFails{};

/// STREAM_CAPTURE in hip_internal.hpp passes over any stream that is not
/// capturing, in every release that was read.
inline constexpr Releases OtherStreamsEscape{};

/// The value of hipExtAnyOrderLaunch.
inline constexpr unsigned AnyOrderFlag = 1;

} // namespace hiptidy::hip

#endif // HIP_TIDY_CHECKS_HIP_CAPTURE_H
