// RUN: %{check} 'hip-grid-ex*,hip-grid-un*,hip-grid-size*' --both
// RUN: %{check} 'hip-grid-ex*,hip-grid-un*,hip-grid-size*' --prefixes=CHECK,STRICT Strict=true
#include "common.h"
#include <algorithm>
#include <climits>
#include <hip/hip_ext.h>

void atLimit() { k<<<(1 << 24) - 1, 256>>>(); }
void pastLimit() { k<<<1 << 24, 256>>>(); }
// CHECK: :[[@LINE-1]]:24: warning: blocks times threads in dimension x exceeds 2^32-1 [hip-grid-size-overflow]
// CHECK-NEXT: note: '<<<>>>' then silently runs too few blocks on AMD GPUs with HIP 7.2, and fails on AMD GPUs with HIP 5.7 to 6.4
// CHECK: note: 16777216 blocks of 256 threads make 4294967296; use at most 16777215 blocks

void spreadOverTwoAxes() { k<<<dim3(1 << 20, 1 << 10), 256>>>(); }

void clamps(size_t n, const hipDeviceProp_t &properties) {
  REQUIRE(n > 0);
  const size_t blocks = (n + 255) / 256;
  k<<<std::min<size_t>(blocks, UINT32_MAX / 256), 256>>>();
  k<<<std::min<size_t>(blocks, INT_MAX), 256>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: blocks times threads in dimension x can exceed
  k<<<std::min<size_t>(blocks, properties.maxGridSize[0]), 256>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: blocks times threads in dimension x can exceed
  k<<<std::min<size_t>(blocks, INT_MAX), 2>>>();
  if (blocks <= INT_MAX)
    k<<<blocks, 256>>>();
    // CHECK: :[[@LINE-1]]:{{.*}} warning: blocks times threads in dimension x can exceed
}

void countFitsInInt(int n) {
  k<<<std::min((n + 255) / 256, INT_MAX), 256>>>();
}

void constantCut() {
  const size_t elements = size_t(1) << 33;
  const unsigned count = elements + 512;
  k<<<count / 256, 256>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the size of grid dimension x overflows 32 bits
  // CHECK: note: 8589935104 does not fit in 32 bits here
}

void unbounded(int64_t n, int rows) {
  k<<<(n + 255) / 256, 256>>>();
  // STRICT: :[[@LINE-1]]:{{.*}} warning: blocks times threads in dimension x can exceed
  k<<<rows, 1024>>>();
  // STRICT: :[[@LINE-1]]:{{.*}} warning: blocks times threads in dimension x can exceed
  k<<<rows, 2>>>();
}

void narrowArithmetic(int rows, int columns, size_t total) {
  k<<<(rows * columns + 255) / 256, 256>>>();
  // STRICT: :[[@LINE-1]]:{{.*}} warning: the size of grid dimension x can overflow
  const int count = total;
  k<<<(count + 255) / 256, 256>>>();
  // STRICT: :[[@LINE-1]]:{{.*}} warning: the size of grid dimension x can overflow
}

void wideAndBounded(int rows, int columns) {
  const int64_t total = int64_t(rows) * columns;
  REQUIRE(total <= INT_MAX);
  k<<<(rows * columns + 255) / 256, 256>>>();
}

void workItems(hipFunction_t f, size_t groups) {
  MUST(hipExtModuleLaunchKernel(f, groups * 256, 1, 1, 256, 1, 1, 0, 0, nullptr, nullptr));
  // STRICT: :[[@LINE-1]]:{{.*}} warning: blocks times threads in dimension x can exceed 2^32-1
  // STRICT-NEXT: note: 'hipExtModuleLaunchKernel' then
  REQUIRE(groups <= UINT32_MAX / 256);
  MUST(hipExtModuleLaunchKernel(f, groups * 256, 1, 1, 256, 1, 1, 0, 0, nullptr, nullptr));
}

// A guard as wide as an int is reported if it was meant for this launch, and a
// GPU has the memory for an input that passes it.
void guardOfHugeInput(int64_t n) {
  const int64_t blocks = (n + 8191) / 8192;
  REQUIRE(blocks <= INT_MAX);
  k<<<blocks, 256>>>();
  // STRICT: :[[@LINE-1]]:{{.*}} warning: blocks times threads in dimension x can exceed
}

static uint32_t reciprocal(uint64_t divisor) {
  REQUIRE(divisor != 0 && divisor <= UINT32_MAX);
  return UINT32_MAX / divisor;
}
void guardOfAnotherUse(uint64_t blocks, uint32_t *out) {
  *out = reciprocal(blocks);
  k<<<blocks, 256>>>();
  // STRICT: :[[@LINE-1]]:{{.*}} warning: blocks times threads in dimension x can exceed
}
