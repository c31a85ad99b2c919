#include "tool/support/Workers.h"
#include "tool/support/Signals.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/raw_ostream.h"
#include <atomic>
#include <cstring>
#include <deque>
#include <fcntl.h>
#include <malloc.h>
#include <numeric>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>
#include <vector>

using namespace llvm;

namespace hiptidy::driver {
namespace {

/// Does a task in a worker, and writes the result to a pipe.
using Body = function_ref<void(size_t Task, int Pipe)>;
using Callback = function_ref<void(size_t, Expected<std::string>)>;

/// Workers never outlive their pool, even on an interrupt.
class Pool {
public:
  Pool(WorkerLimits Limits, Body Work, Callback Done)
      : Limits(Limits), Work(Work), Done(Done) {}
  Pool(const Pool &) = delete;
  Pool &operator=(const Pool &) = delete;
  ~Pool();

  void run(size_t Count, function_ref<bool(size_t)> Ready);

private:
  struct Worker {
    size_t Task;
    pid_t Process;
    int Pipe;
    std::string Output;
  };

  Error start(size_t Task);
  [[noreturn]] void work(size_t Task, int Pipe) const;
  Expected<std::string> finish(Worker &W) const;
  /// Returns false if an interrupt is pending.
  bool collect();

  const WorkerLimits Limits;
  const Body Work;
  const Callback Done;
  const pid_t Parent = getpid();
  const DeferredInterrupts Interrupts;
  const int Interrupted = signalfd(-1, &Interrupts.signals(), SFD_CLOEXEC);
  std::vector<Worker> Running;
};

} // namespace

Pool::~Pool() {
  for (const Worker &W : Running)
    kill(W.Process, SIGKILL);
  for (Worker &W : Running)
    consumeError(finish(W).takeError());
  close(Interrupted);
}

Error awaitWorker(pid_t Process, unsigned Seconds) {
  int Status = 0;
  sys::RetryAfterSignal(-1, waitpid, Process, &Status, 0);
  if (Status == 0)
    return Error::success();
  if (WIFEXITED(Status) && WEXITSTATUS(Status) == OutOfStack)
    return createStringError(describeOverflow());
  if (WIFEXITED(Status))
    return createStringError("the worker exited with status " +
                             Twine(WEXITSTATUS(Status)));
  if (WTERMSIG(Status) == SIGALRM)
    return createStringError("it took more than " + Twine(Seconds) +
                             " s; --timeout raises the limit");
  return createStringError(Twine("the worker crashed: ") +
                           strsignal(WTERMSIG(Status)));
}

void becomeWorkerOf(pid_t Parent) {
  // The parent cannot clean up after a SIGKILL, which may have come already.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != Parent)
    _exit(1);
  reportOverflowByStatus();
  const rlimit NoCoreFile{};
  setrlimit(RLIMIT_CORE, &NoCoreFile);
  dup2(STDERR_FILENO, STDOUT_FILENO); // Standard output is for findings only.
}

void Pool::work(size_t Task, int Pipe) const {
  becomeWorkerOf(Parent);
  Interrupts.release();
  signal(SIGALRM, SIG_DFL);
  alarm(Limits.Seconds);
  Work(Task, Pipe);
  _exit(0);
}

Error Pool::start(size_t Task) {
  int Ends[2];
  if (pipe2(Ends, O_CLOEXEC))
    return createStringError("cannot start a worker: " + sys::StrError());
  const pid_t Process = fork();
  if (Process == 0)
    work(Task, Ends[1]);
  const int Cause = errno;
  close(Ends[1]);
  if (Process < 0) {
    close(Ends[0]);
    return createStringError("cannot start a worker: " + sys::StrError(Cause));
  }
  Running.push_back({Task, Process, Ends[0]});
  return Error::success();
}

Expected<std::string> Pool::finish(Worker &W) const {
  close(W.Pipe);
  if (Error E = awaitWorker(W.Process, Limits.Seconds))
    return E;
  return std::move(W.Output);
}

bool Pool::collect() {
  std::vector<pollfd> Sources;
  Sources.reserve(Running.size() + 1);
  for (const Worker &W : Running)
    Sources.push_back({W.Pipe, POLLIN, 0});
  Sources.push_back({Interrupted, POLLIN, 0});
  poll(Sources.data(), Sources.size(), /*timeout=*/-1);
  if (Sources.back().revents)
    return false;
  for (size_t I = Running.size(); I--;) {
    if (!Sources[I].revents)
      continue;
    Worker &W = Running[I];
    char Buffer[1 << 16];
    const ssize_t Size =
        sys::RetryAfterSignal(-1, read, W.Pipe, +Buffer, sizeof(Buffer));
    if (Size > 0) {
      W.Output.append(Buffer, Size);
      continue;
    }
    Done(W.Task, finish(W));
    Running.erase(Running.begin() + I);
  }
  return true;
}

void Pool::run(size_t Count, function_ref<bool(size_t)> Ready) {
  std::deque<size_t> Waiting(Count);
  std::iota(Waiting.begin(), Waiting.end(), 0);
  while (!Waiting.empty() || !Running.empty()) {
    const auto Next = find_if(
        Waiting, [&](size_t Task) { return Running.empty() || Ready(Task); });
    if (Next != Waiting.end() && Running.size() < Limits.Jobs) {
      if (Error E = start(*Next))
        Done(*Next, std::move(E));
      Waiting.erase(Next);
    } else if (!collect()) {
      return;
    }
  }
}

void runInWorkers(size_t Count, WorkerLimits Limits,
                  function_ref<std::string(size_t)> Task, Callback Done,
                  function_ref<bool(size_t)> Ready) {
  const auto Work = [&](size_t Index, int Pipe) {
    const std::string Output = Task(Index);
    alarm(0);
    raw_fd_ostream(Pipe, /*shouldClose=*/true) << Output;
  };
  Pool(Limits, Work, Done).run(Count, Ready);
}

void runInSharedWorkers(size_t Count, WorkerLimits Limits,
                        function_ref<std::string(size_t)> Task, Callback Done) {
  using Counter = std::atomic<size_t>;
  void *Shared = mmap(nullptr, sizeof(Counter), PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (Shared == MAP_FAILED)
    report_bad_alloc_error("cannot map a page for the workers");
  Counter &Next = *new (Shared) Counter(0);
  const auto Work = [&](size_t) {
    // The next task needs the memory that this one frees.
    mallopt(M_TRIM_THRESHOLD, INT_MAX);
    std::string Outputs;
    for (size_t Index = Next++; Index < Count; Index = Next++) {
      alarm(Limits.Seconds);
      const std::string Output = Task(Index);
      Outputs += utostr(Index) + " " + utostr(Output.size()) + " " + Output;
    }
    return Outputs;
  };
  BitVector IsLeft(Count, true);
  const auto Collect = [&](size_t, Expected<std::string> Outputs) {
    if (!Outputs)
      return consumeError(Outputs.takeError());
    size_t Index = 0, Size = 0;
    for (StringRef Rest = *Outputs;
         !Rest.consumeInteger(10, Index) && Rest.consume_front(" ") &&
         !Rest.consumeInteger(10, Size);
         Rest = Rest.drop_front(Size + 1)) {
      IsLeft.reset(Index);
      Done(Index, Rest.substr(1, Size).str());
    }
  };
  runInWorkers(std::min<size_t>(Count, Limits.Jobs), Limits, Work, Collect);
  munmap(Shared, sizeof(Counter));

  const std::vector<size_t> Left(IsLeft.set_bits_begin(),
                                 IsLeft.set_bits_end());
  runInWorkers(
      Left.size(), Limits, [&](size_t I) { return Task(Left[I]); },
      [&](size_t I, Expected<std::string> Output) {
        Done(Left[I], std::move(Output));
      });
}

std::optional<Printed> outputOf(std::vector<std::string> Command) {
  const int Errors = memfd_create("errors", MFD_CLOEXEC);
  const auto Work = [&](size_t, int Pipe) {
    std::vector<char *> Words(Command.size() + 1);
    transform(Command, Words.begin(), [](std::string &S) { return S.data(); });
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(Pipe, STDOUT_FILENO);
    dup2(Errors, STDERR_FILENO);
    execvp(Words.front(), Words.data());
    _exit(1);
  };
  std::optional<Printed> Result;
  const auto Keep = [&](size_t, Expected<std::string> Output) {
    if (!Output)
      return consumeError(Output.takeError());
    const auto Said = MemoryBuffer::getOpenFile(Errors, "", /*FileSize=*/-1);
    Result = {std::move(*Output), Said ? (*Said)->getBuffer().str() : ""};
  };
  Pool({.Jobs = 1, .Seconds = 0}, Work, Keep).run(1, [](size_t) {
    return true;
  });
  close(Errors);
  return Result;
}

} // namespace hiptidy::driver
