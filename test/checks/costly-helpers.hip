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

// A large function is a guard only if its test ends the program on every path.
static void fatal() { abort(); }
static void insist(bool holds) { if (!holds) abort(); }
static void audit() { insist(isEnabled()); }
static bool fits(int n) { if (n > 65535) return false; return true; }
#define LONG theLog.depth = theLog.levels[0] + theLog.levels[1] + theLog.levels[2] + theLog.levels[3]
#define COSTLY(NAME, ...)                                                      \
  static void NAME(int n) { TEN(TEN(TEN(LONG;))) __VA_ARGS__ }                 \
  void after_##NAME(int rows) { NAME(rows); k<<<dim3(1, rows), 64>>>(); }
COSTLY(throws, if (n > 65535) throw n;)
COSTLY(otherwise, if (n <= 65535) record(); else abort();)
COSTLY(fallsThrough, if (n <= 65535) return; abort();)
COSTLY(callsOut, if (isEnabled() || n > 65535) fatal();)
COSTLY(passesOn, insist(n > 0 && n <= 65535);)
COSTLY(asks, if (!fits(n)) abort();)
COSTLY(flags, bool ok = true; if (n > 65535) ok = false; insist(ok);)
COSTLY(nested, if (theLog.depth) { if (n <= 65535) return; abort(); })
// CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y
COSTLY(refuses, if (n > 65535) insist(false);)
COSTLY(endsInCall, if (n <= 65535) return; fatal();)
COSTLY(tunes, if (n > 4096) audit(); insist(isEnabled());)
// CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y

static void demand(bool holds) { TEN(TEN(TEN(LONG;))) insist(holds); }
void demands(int rows) {
  demand(rows <= 65535);
  k<<<dim3(1, rows), 64>>>();
}
static void giveUp() { TEN(LONG; LONG; LONG; LONG; LONG;) abort(); }
int givesUp(int rows) {
  if (rows > 65535)
    giveUp();
  k<<<dim3(1, rows), 64>>>();
  return 0;
}

static int checkArguments(int rows, int pitch) {
  TEN(TEN(LONG; LONG;))
  return rows > pitch || currentDevice() < 0;
}
void checked(int rows, int pitch) {
  if (!checkArguments(rows, pitch))
    k<<<dim3(1, rows), 64>>>();
    // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y
}

static void complain(int) { TEN(LONG; LONG; LONG; LONG; LONG;) }
static int checkLoudly(int rows, int pitch) {
  TEN(TEN(if (isEnabled()) complain(pitch);))
  return rows > pitch;
}
void checkedLoudly(int rows, int pitch) {
  if (!checkLoudly(rows, pitch))
    k<<<dim3(1, rows), 64>>>();
    // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y
}
