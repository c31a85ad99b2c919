// Every launch here is reported. Only those marked "fixed" may be edited, and the
// edited file no longer has their findings.
// RUN: rm -rf %t && mkdir -p %t && grep -v '^ *//' %s > %t/test.hip && cd %t && cp test.hip old.hip
// RUN: clang-tidy -load %{plugin} --checks='-*,hip-*' --config='{}' --quiet --fix test.hip -- %{hip-flags} -w -I %S/Inputs
// RUN: not diff old.hip test.hip > changes
// RUN: grep '^>' changes | FileCheck %s --implicit-check-not='// '
// RUN: cp old.hip own.hip && not hip-tidy --fix own.hip -- -I %S/Inputs && cmp own.hip test.hip
// RUN: not hip-tidy test.hip -- -I %S/Inputs > left && not grep '// fixed' left
// RUN: test $(grep -c 'warning: grid dimension y can exceed' left) = $(grep -c '// kept' test.hip)
#include "common.h"
#include <algorithm>
#include <climits>

__global__ void strides(float *v, size_t n) {
  for (size_t y = blockIdx.y; y < n; y += gridDim.y)
    for (size_t x = blockIdx.x; x < n; x += gridDim.x)
      v[y * n + x] = 0;
}

void inLaunch(float *v, int rows, size_t n) {
  strides<<<dim3(1, std::min(rows, 65536)), 64>>>(v, n); // fixed
  // CHECK: std::min(rows, 65535)), 64>>>(v, n); // fixed
  strides<<<dim3(1, MIN(rows, 1 << 20)), 64>>>(v, n); // fixed
  // CHECK: MIN(rows, 65535)), 64>>>(v, n); // fixed
  strides<<<dim3(1, rows > 65536 ? 65536 : rows), 64>>>(v, n); // fixed
  // CHECK: rows > 65535 ? 65535 : rows), 64>>>(v, n); // fixed
  strides<<<std::min<size_t>(n, INT_MAX), 256>>>(v, n); // fixed
  // CHECK: std::min<size_t>(n, 16777215), 256>>>(v, n); // fixed
}

void sharedConstant(float *v, size_t n, int threads) {
  constexpr size_t most = 1 << 16;
  static_assert(most == 65536);
  hipLaunchKernelGGL(strides, dim3(1, std::min(n, most)), threads, 0, 0, v, n); // fixed
  // CHECK: std::min(n, static_cast<size_t>(65535))), threads, 0, 0, v, n); // fixed
}

// The clamped value has another use.
int isTheWork(float *v, int n) {
  if (n > 65536) n = 65536;
  strides<<<dim3(1, n), 64>>>(v, n); // kept
  return n;
}
void gridIsRead(float *v, int n, int *blocks) {
  const dim3 grid(1, std::min(n, 65536));
  strides<<<grid, 64>>>(v, n); // kept
  *blocks = grid.y;
}
void usedInOtherConfiguration(float *v, int n) {
  const int blocks = std::min(n, 65536);
  strides<<<dim3(1, blocks), 64>>>(v, n); // kept
#ifdef PARTIAL_SUMS
  sum(v, blocks);
#endif
}
int blocksFor(int n) { return std::min(n, 65536); }
void fromHelper(float *v, int n) {
  strides<<<dim3(1, blocksFor(n)), 64>>>(v, n); // kept
}

// The text serves more than this clamp.
#define LAUNCH(n, cap) static_assert(cap % 2 == 0); strides<<<dim3(1, std::min(n, cap)), 64>>>(v, n)
void macroArgument(float *v, int n) {
  LAUNCH(n, 65536); // kept
}
template <class T> void anyType(float *v, T n) {
  strides<<<dim3(1, std::min<T>(n, 65536)), 64>>>(v, n); // kept
}
template void anyType(float *, int);
void comment(float *v, int n) {
  strides<<<dim3(1, std::min(n, 64 /* tiles */ * 1024)), 64>>>(v, n); // kept
}

// The kernel is not shown to do the same with fewer blocks.
__global__ void unseen(float *v, int n);
__global__ void oneRow(float *v, int n) { v[blockIdx.y] = 0; }
__global__ void otherAxis(float *v, int n) {
  for (int i = blockIdx.x; i < n; i += gridDim.x) v[i + blockIdx.y] = 0;
}
__global__ void fixedStep(float *v, int n) {
  for (int i = blockIdx.y; i < n; i += 65536) v[i] = 0;
}
__global__ void doubleStep(float *v, int n) {
  for (int i = blockIdx.y; i < n; i += 2 * gridDim.y) v[i] = 0;
}
__global__ void partialSums(float *v, int n) {
  for (int i = blockIdx.y; i < n; i += gridDim.y) v[blockIdx.y] += i;
}
__global__ void countsBlocks(float *v, int n) {
  for (int i = blockIdx.y; i < n; i += gridDim.y) v[i] = 0;
  atomicAdd(v + n, 1.f);
}
__global__ void carries(float *v, int n) {
  for (int i = blockIdx.y; i < n; i += gridDim.y) v[i] = 0, v += 1;
}
__global__ void leavesEarly(float *v, int n) {
  for (int i = blockIdx.y; i < n; i += gridDim.y)
    if (v[i]++ > 0) return;
}
__global__ void reusesStart(float *v, int n) {
  const int first = blockIdx.y;
  for (int i = first; i < n; i += gridDim.y) v[i] = first;
}
__device__ int ownBlock() { return blockIdx.y; }
__global__ void asksInHelper(float *v, int n) {
  for (int i = blockIdx.y; i < n; i += gridDim.y) v[i] = ownBlock();
}
void kernels(float *v, int n) {
  unseen<<<dim3(1, std::min(n, 65536)), 1>>>(v, n); // kept
  otherAxis<<<dim3(1, std::min(n, 65536)), 1>>>(v, n); // kept
  fixedStep<<<dim3(1, std::min(n, 65536)), 1>>>(v, n); // kept
  doubleStep<<<dim3(1, std::min(n, 65536)), 1>>>(v, n); // kept
  partialSums<<<dim3(1, std::min(n, 65536)), 1>>>(v, n); // kept
  countsBlocks<<<dim3(1, std::min(n, 65536)), 1>>>(v, n); // kept
  carries<<<dim3(1, std::min(n, 65536)), 1>>>(v, n); // kept
  leavesEarly<<<dim3(1, std::min(n, 65536)), 1>>>(v, n); // kept
  reusesStart<<<dim3(1, std::min(n, 65536)), 1>>>(v, n); // kept
  asksInHelper<<<dim3(1, std::min(n, 65536)), 1>>>(v, n); // kept
}
void chunks(float *v, int n) {
  for (int done = 0; done < n; done += 65536)
    oneRow<<<dim3(1, std::min(n - done, 65536)), 64>>>(v + done, n); // kept
}
