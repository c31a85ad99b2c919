// RUN: %{check} 'hip-capture-*' --both
#include "common.h"
#include <thread>

void unseenBegin(hipStream_t stream);

static hipEvent_t newEvent() {
  hipEvent_t event;
  MUST(hipEventCreate(&event));
  return event;
}

static void order(hipStream_t first, hipStream_t second, hipEvent_t event) {
  MUST(hipEventRecord(event, first));
  MUST(hipStreamWaitEvent(second, event, 0));
}

namespace beginning {
void onNull(hipGraph_t *graph) {
  MUST(hipStreamBeginCapture(nullptr, hipStreamCaptureModeGlobal));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'hipStreamBeginCapture' is called on the null stream, which cannot be captured
  MUST(hipStreamEndCapture(nullptr, graph));
}

void inEachRound(hipStream_t s, int rounds) {
  for (int round = 0; round < rounds; ++round)
    MUST(hipStreamBeginCapture(s, hipStreamCaptureModeGlobal));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'hipStreamBeginCapture' is called on a stream that is capturing already
  // CHECK-NEXT: note: it fails with hipErrorIllegalState, on
}

void endedInEachRound(hipStream_t s, int rounds) {
  for (int round = 0; round < rounds; ++round) {
    begin(s);
    end(s);
  }
}
} // namespace beginning

namespace ending {
void twice(hipStream_t s, hipGraph_t *graph) {
  begin(s);
  MUST(hipStreamEndCapture(s, graph));
  MUST(hipStreamEndCapture(s, graph));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'hipStreamEndCapture' is called on a stream that is not capturing
}

void begunElsewhere() {
  const hipStream_t s = newStream();
  unseenBegin(s);
  end(s);
}

void onFork(hipStream_t s, hipStream_t side, hipEvent_t e, hipGraph_t *graph) {
  begin(s);
  order(s, side, e);
  (void)hipStreamEndCapture(side, graph);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'hipStreamEndCapture' is called on a forked stream
  // CHECK-NEXT: note: it fails with hipErrorStreamCaptureUnmatched
  end(s);
}

void onOtherThread(hipStream_t s, hipGraph_t *graph) {
  begin(s, hipStreamCaptureModeThreadLocal);
  std::thread([=] { (void)hipStreamEndCapture(s, graph); }).join();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'hipStreamEndCapture' is called by another thread than the one that began the capture
  begin(s, hipStreamCaptureModeRelaxed);
  std::thread([=] { (void)hipStreamEndCapture(s, graph); }).join();
}

void byDestroying(hipStream_t s) {
  begin(s);
  MUST(hipStreamDestroy(s));
  MUST(hipDeviceSynchronize());
}
} // namespace ending

namespace events {
void recordedTooEarly(hipStream_t s, hipStream_t side, hipEvent_t e) {
  MUST(hipEventRecord(e, s));
  begin(s);
  MUST(hipStreamWaitEvent(side, e, 0));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'hipStreamWaitEvent' is called for an event that was recorded before its stream began to capture
  // CHECK: :[[@LINE-4]]:{{.*}} note: the event is recorded here
  order(s, side, e);
  end(s);
}

void eachThreadHasItsOwnStream() {
  begin(hipStreamPerThread, hipStreamCaptureModeThreadLocal);
  std::thread([] { (void)hipStreamSynchronize(hipStreamPerThread); }).join();
  end(hipStreamPerThread);
}
} // namespace events

namespace pools {
void besideBlocking(void **p) {
  const hipStream_t s = newStream(), side = newStream();
  begin(s, hipStreamCaptureModeRelaxed);
  MUST(hipMallocAsync(p, 64, side));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'hipMallocAsync' is called on another stream while a blocking stream is capturing
  MUST(hipFreeAsync(*p, nullptr));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'hipFreeAsync' is called on the null stream while a blocking stream is capturing
  // CHECK-NEXT: note: the runtime crashes
  MUST(hipMallocAsync(p, 64, s));
  end(s);
}

void onAnotherDevice(void **p) {
  MUST(hipSetDevice(1));
  const hipStream_t side = newStream();
  MUST(hipSetDevice(0));
  const hipStream_t s = newStream();
  begin(s);
  MUST(hipMallocAsync(p, 64, side));
  end(s);
}
} // namespace pools

namespace scale {
#define FIVE(...) __VA_ARGS__ __VA_ARGS__ __VA_ARGS__ __VA_ARGS__ __VA_ARGS__
void afterManyStreams(void **p) {
  FIVE(FIVE(FIVE({
    const hipStream_t other = newStream();
    k<<<1, 1, 0, other>>>();
    order(other, nullptr, newEvent());
  })))
  const hipStream_t s = newStream();
  begin(s);
  MUST(hipMalloc(p, 64));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'hipMalloc' is called during a capture
  end(s);
}
} // namespace scale

void awaitedUpload(hipStream_t s, hipStream_t side, float *data, float *host) {
  begin(s, hipStreamCaptureModeRelaxed);
  MUST(hipMemcpyAsync(data, host, 4, hipMemcpyDefault, side));
  MUST(hipStreamSynchronize(side));
  MUST(hipMemsetAsync(data, 0, 4, side));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'hipMemsetAsync' works on the graph's data
  fill<<<1, 1, 0, s>>>(data);
  end(s);
}
