// RUN: %{check} 'hip-*' --both
// Intricate code that every launcher calls uses up no entry point's budget, and
// hides none of the faults around it.
#include "common.h"

#define TEN(X) X X X X X X X X X X
bool isEnabled();
struct Log {
  int levels[64], depth;
};
extern Log theLog;

static void record() {
  TEN(TEN(if (isEnabled()) theLog.levels[theLog.depth++ % 8] += 1;))
}
static void trace() { TEN(record();) }
static void prepare() {
  TEN(TEN(if (isEnabled()) theLog.depth += currentDevice();))
}
static void step() { TEN(trace(); prepare();) }

void run(int rows) {
  TEN(TEN(step();))
  k<<<dim3(1, rows), 64>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y
}

template <int Depth> void twice() {
  if constexpr (Depth == 0) {
    MUST(hipSetDevice(0));
  } else {
    twice<Depth - 1>();
    twice<Depth - 1>();
  }
}
void doubles(int rows) {
  twice<40>();
  k<<<dim3(1, rows), 64>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y
}
