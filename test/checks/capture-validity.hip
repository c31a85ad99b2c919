// RUN: %{check} 'hip-capture-*' --both
#include "common.h"
#include <memory>
#include <thread>

namespace illegal {
struct Scratch {
  Scratch() { MUST(hipMallocAsync(&data, 64, stream)); }
  ~Scratch() { (void)hipFree(data); }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'hipFree' is called during a capture
  // CHECK-NEXT: note: it fails with hipErrorStreamCaptureUnsupported
  void *data;
  hipStream_t stream = hipStreamPerThread;
};
void destructor() {
  begin(hipStreamPerThread);
  { Scratch scratch; }
  end(hipStreamPerThread);
}

void relaxed(hipStream_t s, hipStream_t other, void **p) {
  begin(s, hipStreamCaptureModeRelaxed);
  MUST(hipMalloc(p, 64));
  MUST(hipStreamSynchronize(other));
  MUST(hipMemset(*p, 0, 64));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'hipMemset' is called during a capture
  // CHECK-NEXT: note: it fails with hipErrorStreamCaptureImplicit
  MUST(hipStreamSynchronize(s));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'hipStreamSynchronize' is called during a capture
  end(s);
  MUST(hipDeviceSynchronize());
}

void exchanged(hipStream_t s, void **p) {
  begin(s);
  hipStreamCaptureMode mode = hipStreamCaptureModeRelaxed;
  MUST(hipThreadExchangeStreamCaptureMode(&mode));
  MUST(hipMalloc(p, 64));
  MUST(hipThreadExchangeStreamCaptureMode(&mode));
  MUST(hipMalloc(p, 64));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'hipMalloc' is called during a capture
  end(s);
}

void otherThread(hipStream_t s, void **p) {
  begin(s, hipStreamCaptureModeThreadLocal);
  std::thread([=] { MUST(hipMalloc(p, 64)); }).join();
  end(s);
  begin(s);
  std::thread([=] { MUST(hipMalloc(p, 64)); }).join();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'hipMalloc' is called during a capture
  end(s);
}

static void *workspace() {
  static void *memory = nullptr;
  if (!memory)
    MUST(hipMalloc(&memory, 64));
  return memory;
}
void warmedUp(hipStream_t s) {
  workspace();
  begin(s);
  workspace();
  end(s);
}

void capturedEvent(hipStream_t s, hipEvent_t e) {
  begin(s);
  MUST(hipEventRecord(e, s));
  MUST(hipEventSynchronize(e));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'hipEventSynchronize' is called during a capture
  // CHECK-NEXT: note: it fails with hipErrorCapturedEvent
  end(s);
}

void asksFirst(hipStream_t s) {
  hipStreamCaptureStatus status;
  MUST(hipStreamIsCapturing(s, &status));
  if (status == hipStreamCaptureStatusNone)
    MUST(hipStreamSynchronize(s));
}
} // namespace illegal

namespace escaped {
void nullStream(hipStream_t s, float *data) {
  k<<<1, 64>>>();
  begin(s);
  k<<<1, 64>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: '<<<>>>' uses the null stream during a capture
  MUST(hipMemsetAsync(data, 0, 4));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'hipMemsetAsync' uses the null stream
  MUST(hipMemsetAsync(data, 0, 4, s));
  end(s);
}

void otherStream(hipStream_t s, float *data, float *unrelated) {
  hipStream_t side = newStream();
  begin(s);
  fill<<<1, 64, 0, s>>>(data);
  fill<<<1, 64, 0, side>>>(unrelated);
  fill<<<1, 64, 0, side>>>(data);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: '<<<>>>' works on the graph's data, but on a stream that is not part of the capture
  end(s);
}

void noHook(hipStream_t s, void *flag) {
  begin(s);
  MUST(hipStreamWriteValue32(s, flag, 1, 0));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'hipStreamWriteValue32' is not captured
  end(s);
}
} // namespace escaped

namespace forks {
static void order(hipStream_t first, hipStream_t second) {
  hipEvent_t e;
  MUST(hipEventCreate(&e));
  MUST(hipEventRecord(e, first));
  MUST(hipStreamWaitEvent(second, e));
}

void joinedInChain(hipStream_t a, hipStream_t b, hipStream_t c) {
  begin(a);
  order(a, b);
  order(a, c);
  k<<<1, 64, 0, b>>>();
  k<<<1, 64, 0, c>>>();
  order(c, b);
  order(b, a);
  end(a);
}

void workAfterJoin(hipStream_t a, hipStream_t b) {
  begin(a);
  order(a, b);
  order(b, a);
  k<<<1, 64, 0, b>>>();
  end(a);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the capture ends while a forked stream has work that is not joined
}

void joinedOnOnePath(hipStream_t a, hipStream_t b, bool split, bool wait) {
  begin(a);
  if (split) {
    order(a, b);
    k<<<1, 64, 0, b>>>();
  }
  if (wait)
    order(b, a);
  end(a);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the capture can end while
}

void sameCondition(hipStream_t a, hipStream_t b, bool split) {
  begin(a);
  if (split)
    order(a, b);
  k<<<1, 64, 0, split ? b : a>>>();
  if (split)
    order(b, a);
  end(a);
}

void noWork(hipStream_t a, hipStream_t b) {
  begin(a);
  order(a, b);
  end(a);
}

void inLoops(hipStream_t a, hipStream_t *sides, int count) {
  begin(a);
  for (int i = 0; i < count; ++i) {
    order(a, sides[i]);
    k<<<1, 64, 0, sides[i]>>>();
  }
  for (int i = 0; i < count; ++i)
    order(sides[i], a);
  end(a);
}

void skipsFirst(hipStream_t a, hipStream_t *sides) {
  begin(a);
  for (int i = 0; i < 3; ++i) {
    order(a, sides[i]);
    k<<<1, 64, 0, sides[i]>>>();
  }
  for (int i = 1; i < 3; ++i)
    order(sides[i], a);
  end(a);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the capture ends while
}

void unseenJoin(hipStream_t from, hipStream_t to);
void joinedUnseen(hipStream_t a, hipStream_t b) {
  begin(a);
  order(a, b);
  k<<<1, 64, 0, b>>>();
  unseenJoin(b, a);
  end(a);
}
} // namespace forks
