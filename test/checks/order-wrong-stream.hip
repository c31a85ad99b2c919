// RUN: %{check} hip-order-wrong-stream --both
// RUN: %{check} hip-order-wrong-stream --prefixes=CHECK,STRICT Strict=true
#include "buffers.h"
void omitted(float *a, float *b, hipStream_t stream) {
  produce<<<1, 64, 0, stream>>>(a);
  consume<<<1, 64>>>(a, b);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the kernel 'consume' reads 'a' on the default stream, but earlier work on it is on the stream 'stream'
  // CHECK: :[[@LINE-3]]:{{.*}} note: the kernel 'produce' writes 'a' here
}

static void clear(float *data, hipStream_t stream = nullptr) {
  MUST(hipMemsetAsync(data, 0, 256, stream));
}
void defaultArgument(float *b) {
  float *a = onDevice(64);
  const hipStream_t stream = nonBlocking();
  clear(a);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'hipMemsetAsync' writes {{.*}} but later work on it is on
  consume<<<1, 64, 0, stream>>>(a, b);
}

void ignored(float *a, hipStream_t stream) {
  produce<<<1, 64>>>(a);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} but the caller gives the stream 'stream'
}

// The stream and the buffer come from code that is not seen.
hipStream_t currentStream();
float *fromPool();
static void ignores(float *a, hipStream_t stream) {
  produce<<<1, 64>>>(a);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} but the caller gives
  // CHECK: :[[@LINE+2]]:{{.*}} note: the stream is given here
}
void helperIgnores() { ignores(fromPool(), currentStream()); }

static void twice(float *a, hipStream_t stream) { produce<<<1, 64>>>(a); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} but the caller gives
void nullThenOther(float *a, float *b, const hipStream_t *other) {
  twice(a, nullptr);
  twice(b, *other);
}

static void again(float *a, hipStream_t stream) { produce<<<1, 64>>>(a); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} but the caller gives
void lostThenKnown(float *a, const hipStream_t *other) {
  float *lost;
  asm("" : "=r"(lost));
  again(lost, *other);
  again(a, *other);
}

struct Lazy {
  hipStream_t made;
  hipStream_t stream(unsigned flags) {
    if (!made)
      MUST(hipStreamCreateWithFlags(&made, flags));
    return made;
  }
};
static int largeIgnores(float *a, int n, hipStream_t stream) {
  PADDING(n)
  produce<<<1, 64>>>(a);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} but the caller gives
  return n;
}
void summaryIgnores(Lazy &lazy, float *a, int n) {
  largeIgnores(a, n, lazy.stream(hipStreamNonBlocking));
}

__global__ void inTurn(volatile int *turn, float *out) {
  while (*turn != blockIdx.x)
    ;
  out[blockIdx.x] = 1;
  ++*turn;
}
void spinningIgnores(int *turn, float *a, hipStream_t stream) {
  inTurn<<<8, 1>>>(turn, a);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} but the caller gives the stream 'stream'
}

struct Context {
  hipStream_t stream;
  float *scratch;
};
void fillFirst(const Context &context, float *out) {
  MUST(hipMemset(context.scratch, 0, 256));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'hipMemset' writes 'context.scratch' on the default stream
  consume<<<1, 64, 0, context.stream>>>(context.scratch, out);
}

void download(float *a, float *host) {
  produce<<<1, 64, 0, nonBlocking()>>>(a);
  MUST(hipMemcpy(host, a, 256, Down));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'hipMemcpy' reads 'a' on the default stream
}

void downloadAfterCaller(float *a, float *host, hipStream_t stream) {
  produce<<<1, 64, 0, stream>>>(a);
  MUST(hipMemcpy(host, a, 256, Down));
  // STRICT: :[[@LINE-1]]:{{.*}} warning: {{.*}} on the default stream
  // STRICT-NEXT: note: {{.*}} if that stream is non-blocking
}

__constant__ float table[4];
__global__ void lookUp(float *out) { out[threadIdx.x] = table[threadIdx.x % 4]; }
void symbol(float *a, const float *host) {
  lookUp<<<1, 64, 0, nonBlocking()>>>(a);
  MUST(hipMemcpyToSymbol(HIP_SYMBOL(table), host, 16));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'hipMemcpyToSymbol' writes 'table'
}

// These are right.

void unrelatedSymbol(float *a, const float *host) {
  produce<<<1, 64, 0, nonBlocking()>>>(a);
  MUST(hipMemcpyToSymbol(HIP_SYMBOL(table), host, 16));
}

void blocking(float *a, float *b) {
  produce<<<1, 64, 0, newStream()>>>(a);
  consume<<<1, 64>>>(a, b);
}

void uploadBlocks(float *a, float *b, const float *host, hipStream_t stream) {
  MUST(hipMemcpy(a, host, 256, Up));
  consume<<<1, 64, 0, stream>>>(a, b);
}

void bracketed(float *a, hipStream_t stream) {
  MUST(hipStreamSynchronize(stream));
  produce<<<1, 64>>>(a);
  MUST(hipStreamSynchronize(nullptr));
}

static void harmless(float *a, hipStream_t stream) { produce<<<1, 64>>>(a); }
void givenNull(float *a) { harmless(a, nullptr); }
void givenBlocking(float *a) { harmless(a, newStream()); }
void givenLazyBlocking(Lazy &lazy, float *a) { harmless(a, lazy.stream(hipStreamDefault)); }

void onlyIfNull(float *a, hipStream_t stream) {
  if (stream)
    produce<<<1, 64, 0, stream>>>(a);
  else
    produce<<<1, 64>>>(a);
}

struct Library {
  hipStream_t stream;
};
__global__ void reset(float *v) { *v = 0; }

void oneBranchForgets(const Library &library, float *v, bool wide) {
  if (wide)
    reset<<<1, 256, 0, library.stream>>>(v);
  else
    reset<<<1, 64>>>(v);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} but the caller gives the stream 'library.stream'
}

// State that outlives the call has it run twice, with another stream.
static int calls;
void keepsState(const Library &library, float *v, float *w) {
  if (calls++ == 0)
    MUST(hipStreamSynchronize(nullptr));
  reset<<<1, 64, 0, library.stream>>>(v);
  reset<<<1, 64>>>(w);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} but the caller gives the stream 'library.stream'
}

using rocblas_handle = struct Handle *;
extern "C" int rocblas_get_stream(rocblas_handle handle, hipStream_t *stream);
extern "C" int rocblas_sscal(rocblas_handle handle, int n, const float *alpha, float *x, int incx);

void fetchesFromHandle(rocblas_handle handle, float *v, float *w) {
  hipStream_t stream;
  rocblas_get_stream(handle, &stream);
  reset<<<1, 64, 0, stream>>>(v);
  reset<<<1, 64>>>(w);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} but the caller gives the stream 'handle->stream()'
}

// Nothing shows that the handle has a stream of its own.
void onlyCallsLibrary(rocblas_handle handle, float *v, float *w, const float *alpha) {
  reset<<<1, 64>>>(w);
  rocblas_sscal(handle, 64, alpha, v, 1);
}

// The first launch has gone through the pointer, which so is not null.
void optionalQueue(const Library *library, float *v) {
  reset<<<1, 64, 0, library->stream>>>(v);
  (void)hipMemsetAsync(v, 0, 4, library ? library->stream : nullptr);
}

// The members of a zeroed object do not say what an unseen accessor returns.
struct Backend {
  hipStream_t queue() const;
  int flags;
};

static int onBackend(const Backend &backend, float *a, float *b, int n) {
  PADDING(n)
  consume<<<1, 64, 0, backend.queue()>>>(a, b);
  return n;
}

void zeroedBackend(float *a, float *b, int n, hipStream_t stream) {
  produce<<<1, 64, 0, stream>>>(a);
  onBackend(Backend(), a, b, n);
}
