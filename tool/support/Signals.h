// Handles interrupts, closed pipes and stack overflow.

#ifndef HIP_TIDY_TOOL_SUPPORT_SIGNALS_H
#define HIP_TIDY_TOOL_SUPPORT_SIGNALS_H

#include <csignal>
#include <string>

namespace hiptidy::driver {

/// Makes failed writes errors instead of signals, and deepens the stack. If
/// that still runs out, the process says so and exits with \p Failure.
void setUpProcess(int Failure);

/// From now on, running out of stack gives a silent exit with this status.
inline constexpr int OutOfStack = 86;
void reportOverflowByStatus();
std::string describeOverflow();

/// Ctrl-C, SIGTERM and the like take effect only when this is destroyed, so no
/// handler has to clean up, and none is there for a worker to inherit.
class DeferredInterrupts {
public:
  DeferredInterrupts();
  DeferredInterrupts(const DeferredInterrupts &) = delete;
  DeferredInterrupts &operator=(const DeferredInterrupts &) = delete;
  ~DeferredInterrupts() { release(); }

  void release() const { sigprocmask(SIG_SETMASK, &Before, nullptr); }
  /// The deferred signals, each of which would have ended the process.
  const sigset_t &signals() const { return Deferred; }

private:
  sigset_t Before, Deferred;
};

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_SUPPORT_SIGNALS_H
