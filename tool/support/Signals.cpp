#include "tool/support/Signals.h"
#include "tool/support/Limits.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"
#include <sys/resource.h>
#include <unistd.h>

using namespace llvm;

namespace hiptidy::driver {

static uintptr_t StackTop, StackBytes;
static std::string OverflowMessage;
static int OverflowStatus;

static void onFault(int Signal, siginfo_t *Info, void *) {
  constexpr uintptr_t LargestFrame = 1 << 20;
  if (StackTop - uintptr_t(Info->si_addr) > StackBytes + LargestFrame) {
    raise(Signal);
    return;
  }
  std::ignore =
      write(STDERR_FILENO, OverflowMessage.data(), OverflowMessage.size());
  _exit(OverflowStatus);
}

static void guardStack() {
  rlimit Stack{};
  getrlimit(RLIMIT_STACK, &Stack);
  StackBytes = Stack.rlim_cur = std::min<rlim_t>(limits::Stack, Stack.rlim_max);
  setrlimit(RLIMIT_STACK, &Stack);
  StackTop = uintptr_t(__builtin_frame_address(0));

  static char Spare[64 << 10];
  const stack_t ForHandler{.ss_sp = Spare, .ss_size = sizeof(Spare)};
  sigaltstack(&ForHandler, nullptr);
  struct sigaction Action{};
  Action.sa_sigaction = onFault;
  Action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND;
  sigaction(SIGSEGV, &Action, nullptr);
}

void setUpProcess(int Failure) {
  // A pipe or a file must not get the number of a closed standard stream.
  std::ignore = sys::Process::FixupStandardFileDescriptors();
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
  // An inherited SIG_IGN would hide the workers' exit status.
  signal(SIGCHLD, SIG_DFL);
  // LLVM aborts if a stream still has an error when it is destroyed.
  static raw_fd_ostream *const Streams[] = {&outs(), &errs()};
  atexit([] {
    for (raw_fd_ostream *OS : Streams) {
      OS->flush();
      OS->clear_error();
    }
  });

  guardStack();
  OverflowMessage =
      "hip-tidy: error: cannot read an input: " + describeOverflow() + "\n";
  OverflowStatus = Failure;
}

void reportOverflowByStatus() {
  OverflowMessage.clear();
  OverflowStatus = OutOfStack;
}

std::string describeOverflow() {
  return "it is nested too deeply for the limit of " +
         std::to_string(StackBytes >> 20) + " MiB of stack";
}

DeferredInterrupts::DeferredInterrupts() {
  sigprocmask(SIG_BLOCK, nullptr, &Before);
  sigemptyset(&Deferred);
  for (const int Signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
    struct sigaction Action{};
    sigaction(Signal, nullptr, &Action);
    // A signal that the parent ignores, as nohup does, must stay ignored.
    if (Action.sa_handler != SIG_IGN && !sigismember(&Before, Signal))
      sigaddset(&Deferred, Signal);
  }
  sigprocmask(SIG_BLOCK, &Deferred, nullptr);
}

} // namespace hiptidy::driver
