// Runs generated integer code, and prints each probe's number and value.
#include <hip/hip_runtime_api.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>

static char seen[1 << 22];
static int used;
static sigjmp_buf undefined;

template <class T> hipError_t hipMemsetAsync(void *, int probe, T value, hipStream_t) {
  used += value < 0 ? sprintf(seen + used, "%d %lld\n", probe, (long long)value)
                    : sprintf(seen + used, "%d %llu\n", probe, (unsigned long long)value);
  return hipSuccess;
}

// Undefined behaviour traps, and such a run counts for nothing.
template <class Run> void attempt(Run run) {
  signal(SIGILL, [](int) { siglongjmp(undefined, 1); });
  signal(SIGTRAP, [](int) { siglongjmp(undefined, 1); });
  used = 0;
  if (sigsetjmp(undefined, 1))
    return;
  run();
  fwrite(seen, 1, used, stdout);
}
