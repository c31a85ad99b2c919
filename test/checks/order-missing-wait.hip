// RUN: %{check} hip-order-missing-wait --both
// RUN: %{check} hip-order-missing-wait --prefixes=CHECK,STRICT Strict=true
#include "buffers.h"
#include <atomic>
#include <cstring>
#include <future>
#include <semaphore>
#include <vector>

void streams(float *a, float *b, hipStream_t s, hipStream_t t) {
  produce<<<1, 64, 0, s>>>(a);
  consume<<<1, 64, 0, t>>>(a, b);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the kernel 'consume' reads 'a' with nothing that waits for earlier work on the stream 's', which can still be writing it
  // CHECK: :[[@LINE-3]]:{{.*}} note: the kernel 'produce' writes 'a' here
}

void recordedTooEarly(float *a, float *b, hipStream_t s, hipStream_t t,
                      hipEvent_t event) {
  handOver(s, t, event);
  produce<<<1, 64, 0, s>>>(a);
  consume<<<1, 64, 0, t>>>(a, b);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the kernel 'consume' reads
}

void waitsTheWrongWay(float *a, float *b, hipStream_t s, hipStream_t t,
                      hipEvent_t event) {
  produce<<<1, 64, 0, s>>>(a);
  handOver(t, s, event);
  consume<<<1, 64, 0, t>>>(a, b);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the kernel 'consume' reads
  // CHECK: note: this wait does not always cover the earlier work
}

void overwritesInput(float *a, float *b, hipStream_t s, hipStream_t t,
                     hipEvent_t event, int steps) {
  for (int i = 0; i < steps; ++i) {
    produce<<<1, 64, 0, s>>>(a);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: the kernel 'produce' writes {{.*}} can still be reading it
    handOver(s, t, event);
    consume<<<1, 64, 0, t>>>(a, b);
  }
}

float onOnePath(const float *a, hipStream_t stream, bool verbose) {
  float *host = pinned(64);
  MUST(hipMemcpyAsync(host, a, 256, Down, stream));
  if (verbose)
    MUST(hipStreamSynchronize(stream));
  return host[5];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the host reads
}

void refills(float *a, const float *from, hipStream_t stream, int chunks) {
  float *staging = pinned(64);
  for (int i = 0; i < chunks; ++i) {
    std::memcpy(staging, from + 64 * i, 256);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: the host writes
    MUST(hipMemcpyAsync(a + 64 * i, staging, 256, Up, stream));
  }
}

float managed() {
  float *data;
  MUST(hipMallocManaged(&data, 256));
  produce<<<1, 64>>>(data);
  MUST(hipFree(nullptr));
  return data[3];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the host reads 'data'
}

float registered(const float *a, hipStream_t stream) {
  std::vector<float> host(64);
  MUST(hipHostRegister(host.data(), 256, 0));
  MUST(hipMemcpyAsync(host.data(), a, 256, Down, stream));
  const float first = host[0];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the host reads
  MUST(hipHostUnregister(host.data()));
  return first;
}

float queryIgnored(const float *a, hipStream_t stream) {
  float *host = pinned(1);
  MUST(hipMemcpyAsync(host, a, 4, Down, stream));
  (void)hipStreamQuery(stream);
  return *host;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the host reads
}

float otherDevice() {
  MUST(hipSetDevice(0));
  float *host = pinned(64);
  produce<<<1, 64>>>(host);
  MUST(hipSetDevice(1));
  MUST(hipDeviceSynchronize());
  return *host;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the host reads
}

void poolOfAnotherStream(hipStream_t s, hipStream_t t) {
  float *a;
  MUST(hipMallocAsync((void **)&a, 256, s));
  produce<<<1, 64, 0, t>>>(a);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the kernel 'produce' writes 'a'
}

static int large(float *a, float *b, hipStream_t stream, int n) {
  PADDING(n)
  consume<<<1, 64, 0, stream>>>(a, b);
  return n;
}
int throughSummary(float *a, float *b, hipStream_t s, hipStream_t t, int n) {
  produce<<<1, 64, 0, s>>>(a);
  return large(a, b, t, n);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the kernel 'consume' reads 'a'
}

float graph(const float *a, hipStream_t stream) {
  float *host = pinned(1);
  begin(stream);
  MUST(hipMemcpyAsync(host, a, 4, Down, stream));
  hipGraphExec_t exec;
  MUST(hipGraphInstantiateWithFlags(&exec, end(stream), 0));
  *host = 0;
  MUST(hipGraphLaunch(exec, stream));
  return *host;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the host reads
}

void oneKernel(float *a, hipStream_t s, hipStream_t t) {
  produce<<<1, 64, 0, s>>>(a);
  produce<<<1, 64, 0, t>>>(a);
  // STRICT: :[[@LINE-1]]:{{.*}} warning: the kernel 'produce' writes 'a'
}

__global__ void inner(float *data, int first) { data[first + threadIdx.x] += 1; }
__global__ void edge(float *data) { data[0] += 1; }
void halo(float *a, hipStream_t s, hipStream_t t) {
  inner<<<1, 64, 0, s>>>(a, 1);
  edge<<<1, 1, 0, t>>>(a);
  // STRICT: :[[@LINE-1]]:{{.*}} warning: the kernel 'edge' writes 'a'
}

void untilDone(const float *a, hipStream_t stream) {
  float *more = pinned(1);
  do
    MUST(hipMemcpyAsync(more, a, 4, Down, stream));
  while (*more != 0);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the host reads
}

// These are right, or may be.

__global__ void count(float *total) { atomicAdd(total, 1); }
void atomics(float *a, hipStream_t s, hipStream_t t) {
  count<<<1, 64, 0, s>>>(a);
  count<<<1, 64, 0, t>>>(a);
}

void transitive(float *a, float *b, const hipStream_t *s, hipEvent_t event) {
  produce<<<1, 64, 0, s[0]>>>(a);
  handOver(s[0], s[1], event);
  handOver(s[1], s[2], event);
  consume<<<1, 64, 0, s[2]>>>(a, b);
}

void unlessTheSame(float *a, float *b, hipStream_t s, hipStream_t t,
                   hipEvent_t event) {
  produce<<<1, 64, 0, s>>>(a);
  if (s != t)
    handOver(s, t, event);
  consume<<<1, 64, 0, t>>>(a, b);
}

void throughNullStream(float *a, float *b, float *other) {
  produce<<<1, 64, 0, newStream()>>>(a);
  produce<<<1, 64>>>(other);
  consume<<<1, 64, 0, newStream()>>>(a, b);
}

void readers(float *a, float *b, float *c, hipStream_t s, hipStream_t t) {
  consume<<<1, 64, 0, s>>>(a, b);
  consume<<<1, 64, 0, t>>>(a, c);
}

__global__ void part(float *data, int first) { data[first + threadIdx.x] += 1; }
void slices(const hipStream_t *streams) {
  float *a = onDevice(256), *host = pinned(256);
  for (int i = 0; i < 4; ++i) {
    MUST(hipMemcpyAsync(a + 64 * i, host + 64 * i, 256, Up, streams[i]));
    part<<<1, 64, 0, streams[i]>>>(a, 64 * i);
    MUST(hipMemcpyAsync(host + 64 * i, a + 64 * i, 256, Down, streams[i]));
  }
}

void doubleBuffered(float *a, hipStream_t stream, const hipEvent_t *free, int n) {
  float *staging[] = {pinned(64), pinned(64)};
  for (int i = 0; i < n; ++i) {
    MUST(hipEventSynchronize(free[i % 2]));
    staging[i % 2][0] = i;
    MUST(hipMemcpyAsync(a, staging[i % 2], 256, Up, stream));
    MUST(hipEventRecord(free[i % 2], stream));
  }
}

float eachStream(const float *a, const hipStream_t *streams, int n) {
  float *host = pinned(n);
  for (int i = 0; i < n; ++i)
    MUST(hipMemcpyAsync(host + i, a + i, 4, Down, streams[i]));
  for (int i = 0; i < n; ++i)
    MUST(hipStreamSynchronize(streams[i]));
  float sum = 0;
  for (int i = 0; i < n; ++i)
    sum += host[i];
  return sum;
}

float pageable(const float *a, float *unknown, hipStream_t stream) {
  float local;
  MUST(hipMemcpyAsync(&local, a, 4, Down, stream));
  MUST(hipMemcpyAsync(unknown, a, 4, Down, stream));
  return local + *unknown;
}

float polled(const float *a, hipStream_t stream) {
  float *host = pinned(1);
  MUST(hipMemcpyAsync(host, a, 4, Down, stream));
  while (hipStreamQuery(stream) == hipErrorNotReady)
    ;
  return *host;
}

float spins(hipStream_t stream) {
  float *host = pinned(64);
  produce<<<1, 64, 0, stream>>>(host);
  while (*(volatile float *)host == 0)
    ;
  return host[0];
}

__global__ void consumeWhenReady(volatile int *ready, float *in, float *out) {
  while (*ready == 0)
    ;
  out[threadIdx.x] = in[threadIdx.x];
}
void kernelSpins(int *ready, float *a, float *b) {
  produce<<<1, 64, 0, nonBlocking()>>>(a);
  consumeWhenReady<<<1, 64, 0, nonBlocking()>>>(ready, a, b);
}

void finish(hipStream_t stream);
float unseenWait(const float *a, hipStream_t stream) {
  float *host = pinned(1);
  MUST(hipMemcpyAsync(host, a, 4, Down, stream));
  finish(stream);
  return *host;
}

static void drain(hipStream_t stream) { MUST(hipStreamSynchronize(stream)); }
static int waitsTwice(float *a, hipStream_t stream, int n) {
  PADDING(n)
  drain(stream);
  produce<<<1, 64, 0, stream>>>(a);
  drain(stream);
  return n;
}
float repeatedWait(hipStream_t stream, int n) {
  float *host = pinned(64);
  waitsTwice(host, stream, n);
  return *host;
}

// A callback tells the host that the stream has come that far.
template <class Signal, class Await>
static float signalled(hipStream_t stream, void (*send)(void *), Signal &signal, Await await) {
  float *host = pinned(64);
  produce<<<1, 64, 0, stream>>>(host);
  MUST(hipLaunchHostFunc(stream, send, &signal));
  await();
  return *host;
}
float bySemaphore(hipStream_t stream, void (*send)(void *), std::binary_semaphore &done) {
  return signalled(stream, send, done, [&] { done.acquire(); });
}
float byPromise(hipStream_t stream, void (*send)(void *)) {
  std::promise<void> done;
  std::future<void> future = done.get_future();
  return signalled(stream, send, done, [&] { future.get(); });
}
float byFlag(hipStream_t stream, void (*send)(void *)) {
  std::atomic<bool> done{false};
  return signalled(stream, send, done, [&] { while (!done) {} });
}
