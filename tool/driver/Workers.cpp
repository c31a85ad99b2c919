#include "tool/driver/Workers.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/raw_ostream.h"
#include <csignal>
#include <cstring>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <vector>

using namespace llvm;

namespace hiptidy::driver {
namespace {

struct Worker {
  size_t Task;
  pid_t Process;
  int Pipe;
  std::string Output;
};

} // namespace

[[noreturn]] static void work(function_ref<std::string()> Task, int Pipe,
                              unsigned Seconds) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const rlimit NoCoreFile{};
  setrlimit(RLIMIT_CORE, &NoCoreFile);
  dup2(STDERR_FILENO, STDOUT_FILENO); // Standard output is for findings only.
  alarm(Seconds);
  const std::string Output = Task();
  alarm(0);
  raw_fd_ostream(Pipe, /*shouldClose=*/true) << Output;
  _exit(0);
}

static Expected<Worker> start(size_t Index, function_ref<std::string()> Task,
                              unsigned Seconds) {
  int Ends[2];
  if (pipe(Ends))
    return createStringError("cannot start a worker: " + sys::StrError());
  const pid_t Process = fork();
  if (Process == 0)
    work(Task, Ends[1], Seconds);
  const int Cause = errno;
  close(Ends[1]);
  if (Process > 0)
    return Worker{Index, Process, Ends[0]};
  close(Ends[0]);
  return createStringError("cannot start a worker: " + sys::StrError(Cause));
}

static Expected<std::string> finish(Worker &W, unsigned Seconds) {
  close(W.Pipe);
  int Status = 0;
  sys::RetryAfterSignal(-1, waitpid, W.Process, &Status, 0);
  if (Status == 0)
    return std::move(W.Output);
  if (!WIFSIGNALED(Status))
    return createStringError("the worker exited with status " +
                             Twine(WEXITSTATUS(Status)));
  if (WTERMSIG(Status) == SIGALRM)
    return createStringError("it took more than " + Twine(Seconds) +
                             " s; --timeout raises the limit");
  return createStringError(Twine("the worker crashed: ") +
                           strsignal(WTERMSIG(Status)));
}

void runInWorkers(size_t Count, WorkerLimits Limits,
                  function_ref<std::string(size_t)> Task,
                  function_ref<void(size_t, Expected<std::string>)> Done) {
  // An inherited SIG_IGN would hide the workers' exit status.
  signal(SIGCHLD, SIG_DFL);
  std::vector<Worker> Running;
  for (size_t Next = 0; Next < Count || !Running.empty();) {
    if (Next < Count && Running.size() < Limits.Jobs) {
      if (auto New = start(Next, [&] { return Task(Next); }, Limits.Seconds))
        Running.push_back(std::move(*New));
      else
        Done(Next, New.takeError());
      ++Next;
      continue;
    }

    std::vector<pollfd> Pipes;
    Pipes.reserve(Running.size());
    for (const Worker &W : Running)
      Pipes.push_back({W.Pipe, POLLIN, 0});
    poll(Pipes.data(), Pipes.size(), /*timeout=*/-1);
    for (size_t I = Pipes.size(); I--;) {
      if (!Pipes[I].revents)
        continue;
      Worker &W = Running[I];
      char Buffer[1 << 16];
      const ssize_t Size =
          sys::RetryAfterSignal(-1, read, W.Pipe, +Buffer, sizeof(Buffer));
      if (Size > 0) {
        W.Output.append(Buffer, Size);
        continue;
      }
      Done(W.Task, finish(W, Limits.Seconds));
      Running.erase(Running.begin() + I);
    }
  }
}

} // namespace hiptidy::driver
