// Runs tasks in processes of their own, so that a crash or a hang loses only
// that task.

#ifndef HIP_TIDY_TOOL_SUPPORT_WORKERS_H
#define HIP_TIDY_TOOL_SUPPORT_WORKERS_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include <string>
#include <sys/types.h>
#include <vector>

namespace hiptidy::driver {

struct WorkerLimits {
  unsigned Jobs;
  /// The time limit for each task, or 0 for none.
  unsigned Seconds;
};

/// Runs Task(0) to Task(Count - 1), each in a fork of this process, which must
/// have no other threads. \p Done is called here as each one ends, with the
/// bytes that it returned or the reason why there are none. A task that is not
/// \p Ready lets later ones pass, and waits as long as any other is running.
void runInWorkers(
    size_t Count, WorkerLimits Limits,
    llvm::function_ref<std::string(size_t)> Task,
    llvm::function_ref<void(size_t, llvm::Expected<std::string>)> Done,
    llvm::function_ref<bool(size_t)> Ready = [](size_t) { return true; });

/// The same, but each worker does many tasks, which can so share what they
/// compute. The tasks of a worker that fails are done again, one to a worker.
void runInSharedWorkers(
    size_t Count, WorkerLimits Limits,
    llvm::function_ref<std::string(size_t)> Task,
    llvm::function_ref<void(size_t, llvm::Expected<std::string>)> Done);

/// Makes a new fork end with \p Parent, and keeps it off standard output.
void becomeWorkerOf(pid_t Parent);

/// Waits for a worker whose time limit is \p Seconds, and says why it failed.
llvm::Error awaitWorker(pid_t Process, unsigned Seconds);

struct Printed {
  std::string Output, Errors;
};

/// What a program on the path prints, or nothing if it is absent or fails.
std::optional<Printed> outputOf(std::vector<std::string> Command);

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_SUPPORT_WORKERS_H
