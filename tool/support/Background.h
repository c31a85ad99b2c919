// Runs one task in a fork while this process goes on, and can cancel it.

#ifndef HIP_TIDY_TOOL_SUPPORT_BACKGROUND_H
#define HIP_TIDY_TOOL_SUPPORT_BACKGROUND_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <string>
#include <sys/types.h>

namespace hiptidy::driver {

/// Whatever the task allocates or breaks ends with its process. Destroying this
/// ends that process and its workers.
class BackgroundTask {
public:
  /// This process must have no other threads.
  explicit BackgroundTask(llvm::function_ref<std::string()> Task);
  BackgroundTask(const BackgroundTask &) = delete;
  BackgroundTask &operator=(const BackgroundTask &) = delete;
  ~BackgroundTask();

  /// Becomes readable when the task ends. Negative if it could not be started.
  int descriptor() const { return Pipe; }

  /// Waits for the bytes that the task returns.
  llvm::Expected<std::string> result();

private:
  pid_t Process = -1;
  int Pipe = -1;
  int StartError = 0;
};

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_SUPPORT_BACKGROUND_H
