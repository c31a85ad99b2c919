// What the simulated device tells a companion about the work it was sent.

#ifndef HIP_TIDY_COMPANIONS_DISPATCH_H
#define HIP_TIDY_COMPANIONS_DISPATCH_H

#include <stddef.h>
#include <stdint.h>

namespace companion {

/// The exit status of a half that says nothing about HIP, as its set-up failed.
constexpr int CannotRun = 2;

/// One kernel dispatch packet, as AMD's runtime wrote it.
struct Dispatch {
  int Device;
  /// Whether it came through a cooperative queue.
  bool Cooperative;
  /// Whether it waits for the packets before it.
  bool InOrder;
  uint32_t Threads[3];
  uint32_t Block[3];
};

} // namespace companion

/// Copies out the dispatch of the program's own kernels with that index, in the
/// order of their arrival. Only the simulated device defines this.
extern "C" bool simulatedDispatch(size_t Index, companion::Dispatch *Out);

#endif // HIP_TIDY_COMPANIONS_DISPATCH_H
