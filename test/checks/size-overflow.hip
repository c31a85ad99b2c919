// RUN: %{check} hip-size-overflow Strict=true
// RUN: %{check} hip-size-overflow --silent
#include "common.h"
#include <algorithm>
#include <climits>

void bytes(void **p, int rows, int columns) {
  MUST(hipMallocAsync(p, rows * columns * sizeof(float), nullptr));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: this 32-bit product can overflow, and the result becomes a size for 'hipMallocAsync'
  // CHECK: note: when {{.*}} the type holds at most 2147483647
  MUST(hipMallocAsync(p, sizeof(float) * rows * columns, nullptr));
}

void smallest(void *p, unsigned pages) {
  MUST(hipMemsetAsync(p, 0, pages << 12, nullptr));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: this 32-bit shift can overflow
  // CHECK: note: when 'pages' is 1048576, the value is 4294967296
}

void keptInInt(void *to, const void *from, int count) {
  const int size = count * sizeof(double);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: this conversion to 32 bits can overflow
  // CHECK: note: when 'count' is 268435456,
  MUST(hipMemcpyAsync(to, from, size, hipMemcpyDeviceToDevice, nullptr));
}

void signTested(void **p, int rows, int columns) {
  const int cells = rows * columns;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: this 32-bit product can overflow
  if (cells > 0)
    MUST(hipMallocAsync(p, cells, nullptr));
}

void constant(void **p) {
  int side = 50000;
  MUST(hipMallocAsync(p, side * side, nullptr));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: this 32-bit arithmetic overflows
  // CHECK: note: the value is 2500000000
}

static int cell(int row, int width) {
  return row * width;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: this 32-bit product can overflow, and the result becomes an offset of a pointer for 'fill'
}
void offset(float *p, int row, int width) { fill<<<1, 64>>>(p + cell(row, width)); }

void bounded(void **p, int rows, int columns) {
  REQUIRE(rows <= 1024 && columns <= 65536);
  MUST(hipMallocAsync(p, rows * columns * sizeof(float), nullptr));
}

void productTested(void **p, int height, int width) {
  REQUIRE(int64_t(height) * width <= INT_MAX);
  MUST(hipMallocAsync(p, height * width, nullptr));
}

void tooLargeForAnyGpu(void **p, int rows, int columns) {
  MUST(hipMallocAsync(p, rows * columns * size_t(4096), nullptr));
}

void hashed(float *p, unsigned key) { fill<<<1, 64>>>(p + key * 2654435761u % 64); }

struct Shape {
  int count;
  unsigned seed;
};
__global__ void noise(unsigned *out, Shape shape) {
  for (int64_t i = threadIdx.x; i < shape.count; i += blockDim.x)
    out[i] = shape.seed;
}

void narrowed(unsigned *out, int64_t count, uint64_t seed) {
  noise<<<1, 64>>>(out, {int(count), 0});
  // CHECK: :[[@LINE-1]]:{{.*}} warning: this conversion to 32 bits can overflow, and the result becomes a count or a stride of 'noise'
  // CHECK: note: when 'count' is 2147483648,
  noise<<<1, 64>>>(out, {64, unsigned(seed)});
}

void checked(unsigned *out, int64_t count) {
  noise<<<1, 64>>>(out, {int(std::min<int64_t>(count, 1 << 20)), 0});
  REQUIRE(int(count) == count);
  noise<<<1, 64>>>(out, {int(count), 0});
}

void powerOfTwo(void **p, int bits) {
  REQUIRE(bits >= 0 && bits <= 31);
  MUST(hipMallocAsync(p, (1 << bits) * sizeof(float), nullptr));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: this 32-bit shift can overflow
  // CHECK: note: when 'bits' is 31,
}

struct Tensor {
  int64_t elements() const;
  int64_t extent(int axis) const;
};
void totalTested(unsigned *out, const Tensor &t) {
  REQUIRE(t.elements() <= INT_MAX);
  noise<<<1, 64>>>(out, {int(t.extent(0)), 0});
}
