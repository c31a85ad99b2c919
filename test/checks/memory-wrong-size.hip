// RUN: %{check} hip-memory-wrong-size --both
#include "buffers.h"
#include "rccl.h"
#include <vector>

void elements(size_t n, hipStream_t stream) {
  float *a = onDevice(n);
  MUST(hipMemsetAsync(a, 0, n, stream));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'hipMemsetAsync' takes a size in bytes, but is given the number of elements of {{.*}}, which have 4 bytes each
}

void ofVector(float *a, const std::vector<double> &host, hipStream_t stream) {
  MUST(hipMemcpyAsync(a, host.data(), host.size(), Up, stream));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} which have 8 bytes each
}

void allocatedInElements(const float *host, int n, hipStream_t stream) {
  float *a;
  MUST(hipMalloc(&a, n));
  MUST(hipMemcpyAsync(a, host, n * sizeof(float), Up, stream));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'hipMemcpyAsync' writes 'a' up to byte 256, but it has 64 when 'n' is 64
  // CHECK-NEXT: note: the call then fails
}

static void clear(float *data, size_t count, hipStream_t stream) {
  MUST(hipMemsetAsync(data, 0, count * sizeof(float), stream));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} up to byte 1024, but it has 256
}
void bytesForElements(hipStream_t stream) {
  constexpr size_t Bytes = 64 * sizeof(float);
  clear(onDevice(64), Bytes, stream);
}

void oneTooMany(const float *host, int rows, hipStream_t stream) {
  float *a = onDevice(rows);
  MUST(hipMemcpyAsync(a + 1, host, rows * sizeof(float), Up, stream));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} up to byte 260, but it has 256
}

float smallArray(const float *a, hipStream_t stream) {
  float host[4];
  MUST(hipMemcpyAsync(host, a, 8 * sizeof(float), Down, stream));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} writes 'host' up to byte 32, but it has 16
  // CHECK-NEXT: note: HIP cannot see that
  return host[0];
}

__global__ void scale(float *data, size_t n) {
  const size_t i = blockIdx.x * size_t(blockDim.x) + threadIdx.x;
  if (i < n)
    data[i] *= 2;
}
void byKernel(float *a, size_t n, hipStream_t stream) {
  MUST(hipMemsetAsync(a, 0, n, stream));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'hipMemsetAsync' takes a size in bytes
  scale<<<64, 64, 0, stream>>>(a, n);
}

void tooSmallForKernel(size_t n) {
  float *a;
  MUST(hipMalloc(&a, n));
  scale<<<64, 64>>>(a, n);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the kernel 'scale' writes 'a' as elements of 4 bytes each
}

__constant__ float table[16];
void symbol(const float *host) {
  MUST(hipMemcpyToSymbol(HIP_SYMBOL(table), host, 64, 4));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} up to byte 68, but it has 64
}

void bySibling(float *a, float *b, const float *host, int n, hipStream_t stream) {
  MUST(hipMemcpyAsync(a, host, n * sizeof(float), Up, stream));
  MUST(hipMemsetAsync((void *)b, 0, n, stream));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'hipMemsetAsync' takes a size in bytes, but is given the number of elements of 'b', which have 4 bytes each
  // CHECK: :[[@LINE-3]]:{{.*}} note: the same number is multiplied by that size here
}

// These are right.

void byteMasks(float *a, bool *mask, void *raw, int *packed, const char *text, size_t n) {
  MUST(hipMemset(a, 0, n * sizeof(float)));
  MUST(hipMemset(mask, 0, n));
  MUST(hipMemset(raw, 0, n));
  MUST(hipMemset((char *)packed, 0, n));
  MUST(hipMemcpy(packed, text, n, Up));
}

void givenBytes(float *a, float *b, size_t bytes) {
  MUST(hipMemset(a, 0, bytes));
  MUST(hipMemset(b, 0, bytes * 4));
}

void halves(const float *host, size_t n, hipStream_t stream) {
  float *a = onDevice(2 * n);
  MUST(hipMemcpyAsync(a, host, n * sizeof(float), Up, stream));
  MUST(hipMemcpyAsync(a + n, host, n * sizeof(float), Up, stream));
  MUST(hipMemsetAsync((char *)a + n * sizeof(float), 0, 4 * n, stream));
}

void quarter(hipStream_t stream) {
  constexpr size_t Chunk = 64 * sizeof(float);
  float *a;
  MUST(hipMalloc(&a, 4 * Chunk));
  MUST(hipMemsetAsync(a, 0, Chunk, stream));
}

void callerKeepsInStep(size_t held, size_t used, hipStream_t stream) {
  MUST(hipMemsetAsync(onDevice(held), 0, used * sizeof(float), stream));
}

void chunks(const float *host, size_t n, hipStream_t stream) {
  float *a = onDevice(n);
  for (size_t at = 0; at < n; at += 100)
    MUST(hipMemcpyAsync(a + at, host + at, MIN(100, n - at) * sizeof(float), Up,
                        stream));
}

void words(size_t n, hipStream_t stream) {
  MUST(hipMemsetD32Async(onDevice(n), 0, n, stream));
}

long intoScalar(const long *a) {
  long wide;
  int narrow;
  MUST(hipMemcpy(&wide, a, sizeof(long), Down));
  MUST(hipMemcpy(&narrow, a, sizeof(long), Down));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'hipMemcpy' writes 'narrow' up to byte 8, but it has 4
  return wide + narrow;
}

void rows(float *a, size_t pitch, const float *host, size_t width, size_t height) {
  MUST(hipMemcpy2D(a, pitch, host, width * sizeof(float), width * sizeof(float), height, Up));
  MUST(hipMemcpy2D(a, pitch, host, width * sizeof(float), width, height, Up));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'hipMemcpy2D' takes a size in bytes, but is given the number of elements
}

void collective(size_t n, ncclComm_t ranks, hipStream_t stream) {
  constexpr int ncclFloat = 7, ncclSum = 0;
  float *a = onDevice(n);
  ncclAllReduce(a, a, n, ncclFloat, ncclSum, ranks, stream);
  ncclAllReduce(a, a, n * sizeof(float), ncclFloat, ncclSum, ranks, stream);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'ncclAllReduce' reads {{.*}} up to byte 1024, but it has 256
}
