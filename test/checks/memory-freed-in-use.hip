// RUN: %{check} hip-memory-freed-in-use --both --prefixes=CHECK,NEW
// RUN: %{check} hip-memory-freed-in-use HipVersion=6.4 Gpu=gfx942
#include "buffers.h"
#include <memory>
#include <vector>

void wrongStream(float *b, hipStream_t s, hipStream_t t, hipEvent_t event) {
  float *a;
  MUST(hipMallocAsync((void **)&a, 256, s));
  handOver(s, t, event);
  consume<<<1, 64, 0, t>>>(a, b);
  MUST(hipFreeAsync(a, s));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'hipFreeAsync' frees 'a' while work on the stream 't' can still use it
}

void poolAndFree(hipStream_t stream) {
  float *a;
  MUST(hipMallocAsync((void **)&a, 256, stream));
  produce<<<1, 64, 0, stream>>>(a);
  MUST(hipFree(a));
  // NEW: :[[@LINE-1]]:{{.*}} warning: {{.*}} can still use it
  // NEW-NEXT: note: {{.*}} the call does not wait in HIP 7.0
}

void afterFree(float *a, bool early) {
  if (early)
    MUST(hipFree(a));
  produce<<<1, 64>>>(a);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the kernel 'produce' writes 'a' after it has been freed
}

struct Owner {
  Owner() : data(onDevice(64)) {}
  ~Owner() {
    (void)hipFree(data);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: 'hipFree' frees {{.*}} a second time
  }
  float *data;
};
void copied() {
  Owner first;
  Owner second = first;
}

void report(void *);
void localForCallback(hipStream_t stream) {
  int step = 3;
  MUST(hipLaunchHostFunc(stream, report, &step));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the life of 'step' ends while work on the stream 'stream' can still use it
}

void deletedForCallback(hipStream_t stream) {
  int *step = new int(3);
  MUST(hipLaunchHostFunc(stream, report, step));
  delete step;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'delete' frees
}

void loopVariable(hipStream_t stream) {
  for (int i = 0; i < 3; ++i) {
    int step = i;
    // CHECK: :[[@LINE-1]]:{{.*}} warning: the next iteration reuses 'step'
    MUST(hipLaunchHostFunc(stream, report, &step));
  }
  MUST(hipStreamSynchronize(stream));
}

static void upload(float *a, hipStream_t stream) {
  const float one = 1;
  MUST(hipMemcpyAsync(a, &one, 4, Up, stream));
}
void capturedLocal(float *a, hipStream_t stream) {
  begin(stream);
  upload(a, stream);
  hipGraphExec_t exec;
  MUST(hipGraphInstantiateWithFlags(&exec, end(stream), 0));
  MUST(hipGraphLaunch(exec, stream));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the graph reads 'one' at the address that was captured
}

hipGraph_t keptGraph(float *a, hipStream_t stream) {
  std::vector<float> host(64);
  begin(stream);
  MUST(hipMemcpyAsync(a, host.data(), 256, Up, stream));
  return end(stream);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the life of 'host' ends, but a graph keeps its address
}

void destroyedEvent(hipStream_t stream, hipEvent_t event) {
  MUST(hipEventDestroy(event));
  MUST(hipStreamWaitEvent(stream, event, 0));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'hipStreamWaitEvent' uses the event after it has been destroyed
}

// These are right.

void pageableUpload(float *a, hipStream_t stream) { upload(a, stream); }

void freeWaits(hipStream_t stream) {
  float *a = onDevice(64), *host = pinned(64);
  MUST(hipMemcpyAsync(a, host, 256, Up, stream));
  MUST(hipHostFree(host));
  produce<<<1, 64, 0, stream>>>(a);
  MUST(hipFree(a));
}

void joined(float *b, hipStream_t s, hipStream_t t, hipEvent_t event) {
  float *a;
  MUST(hipMallocAsync((void **)&a, 256, s));
  handOver(s, t, event);
  consume<<<1, 64, 0, t>>>(a, b);
  handOver(t, s, event);
  MUST(hipFreeAsync(a, s));
}

void regrown(float *&a, size_t &held, size_t wanted) {
  if (wanted > held) {
    MUST(hipFree(a));
    a = onDevice(held = wanted);
  }
  produce<<<1, 64>>>(a);
}

void eitherPath(float *a, bool early) {
  if (early)
    MUST(hipFree(a));
  if (!early)
    produce<<<1, 64>>>(a);
}

void awaitedCallback(hipStream_t stream) {
  int step = 3;
  MUST(hipLaunchHostFunc(stream, report, &step));
  MUST(hipStreamSynchronize(stream));
}

void ownedByPointer(hipStream_t stream) {
  const auto step = std::make_unique<int>(3);
  MUST(hipLaunchHostFunc(stream, report, step.get()));
}
// CHECK: warning: 'delete' frees {{.*}} while work on the stream 'stream' can still use it
