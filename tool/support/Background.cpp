#include "tool/support/Background.h"
#include "tool/support/Workers.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"
#include <csignal>
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace hiptidy::driver {

BackgroundTask::BackgroundTask(function_ref<std::string()> Task) {
  int Ends[2];
  if (pipe2(Ends, O_CLOEXEC)) {
    StartError = errno;
    return;
  }
  const pid_t Parent = getpid();
  Process = fork();
  if (Process == 0) {
    becomeWorkerOf(Parent);
    const std::string Output = Task();
    raw_fd_ostream(Ends[1], /*shouldClose=*/true) << Output;
    _exit(0);
  }
  StartError = Process < 0 ? errno : 0;
  close(Ends[1]);
  Pipe = Ends[0];
}

BackgroundTask::~BackgroundTask() {
  if (Process > 0) {
    kill(Process, SIGKILL);
    sys::RetryAfterSignal(-1, waitpid, Process, nullptr, 0);
  }
  close(Pipe);
}

Expected<std::string> BackgroundTask::result() {
  if (StartError)
    return createStringError("cannot start a worker: " +
                             sys::StrError(StartError));
  SmallString<0> Output;
  if (Error E = sys::fs::readNativeFileToEOF(Pipe, Output))
    return E;
  if (Error E = awaitWorker(std::exchange(Process, -1), /*Seconds=*/0))
    return E;
  return Output.str().str();
}

} // namespace hiptidy::driver
