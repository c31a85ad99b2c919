// Correct code is decided, and what is not decided says why.
// DEFINE: %{tidy} = hip-tidy --checks='-*,hip-capture-*' %s
// DEFINE: %{flags} = -- -I %S/Inputs
// RUN: %{tidy} %{flags} 2>&1 | FileCheck %s
// CHECK: 0 findings {{.*}}; 2 undecided
// CHECK: a caller that is not seen decides 'mode' (1); the body of 'unseenJoin' is not seen (1)
#include "common.h"

void unseenJoin(hipStream_t first, hipStream_t second);

static void order(hipStream_t first, hipStream_t second, hipEvent_t event) {
  MUST(hipEventRecord(event, first));
  MUST(hipStreamWaitEvent(second, event, 0));
}

void forkedInEachRound(hipStream_t s, hipStream_t side, hipEvent_t e, int n) {
  void *scratch;
  MUST(hipMalloc(&scratch, 64));
  begin(s);
  for (int round = 0; round < n; ++round) {
    order(s, side, e);
    k<<<1, 1, 0, side>>>();
    k<<<1, 1, 0, s>>>();
    order(side, s, e);
  }
  end(s);
  MUST(hipFree(scratch));
}

void joinedAfterLoop(hipStream_t s, hipStream_t side, hipEvent_t e, int n) {
  begin(s);
  order(s, side, e);
  for (int round = 0; round < n; ++round)
    k<<<1, 1, 0, side>>>();
  order(side, s, e);
  end(s);
}

void optional(hipStream_t s, bool capture, void **p) {
  if (capture)
    begin(s);
  k<<<1, 1, 0, s>>>();
  if (capture)
    end(s);
  MUST(hipStreamSynchronize(s));
}

void relaxed(hipStream_t s, void **p) {
  begin(s, hipStreamCaptureModeRelaxed);
  MUST(hipMalloc(p, 64));
  // RUN: %{tidy} --why=%s:%(line-1) %{flags} 2>&1 | FileCheck %s --check-prefix=WHY
  // WHY: a capture in relaxed mode begins here, and is open
  end(s);
}

void anyMode(hipStream_t s, hipStreamCaptureMode mode, void **p) {
  begin(s, mode);
  MUST(hipMalloc(p, 64));
  end(s);
}

void joinedElsewhere(hipStream_t s, hipStream_t side, hipEvent_t e,
                     hipGraph_t *graph) {
  begin(s);
  order(s, side, e);
  k<<<1, 1, 0, side>>>();
  unseenJoin(side, s);
  MUST(hipStreamEndCapture(s, graph));
}
