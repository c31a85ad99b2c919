// RUN: %{check} hip-size-index-overflow --prefixes=CHECK,PORTABLE Strict=true
// RUN: %{check} hip-size-index-overflow Strict=true Gpu=gfx942
#include "common.h"
#include <climits>

__global__ void narrowed(float *v, int64_t n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: this conversion to 32 bits can overflow at the sizes that 'narrowed' is launched with
  // CHECK: note: when 'n' is 2147483{{[0-9][0-9][0-9]}}, the value is
  if (i < n)
    v[i] = 0;
}
void runNarrowed(float *v, int64_t n) { narrowed<<<(n + 255) / 256, 256>>>(v, n); }

__global__ void widenedLate(char *v, size_t n) {
  const size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  // PORTABLE: :[[@LINE-1]]:{{.*}} warning: this 32-bit product can overflow
  if (i < n)
    v[i] = 0;
}
void runLate(char *v, size_t n) { widenedLate<<<(n + 255) / 256, 256>>>(v, n); }

struct Matrix {
  float *data;
  int rows, columns;
  __device__ float &at(int row, int column) const {
    return data[row * columns + column];
    // CHECK: :[[@LINE-1]]:{{.*}} warning: this 32-bit product can overflow at the sizes that 'tiles'
  }
};
__global__ void tiles(Matrix m) {
  const int column = blockIdx.x * 16 + threadIdx.x;
  const int row = blockIdx.y * 16 + threadIdx.y;
  if (row >= m.rows || column >= m.columns)
    return;
  m.at(row, column) = 0;
}
void runTiles(float *data, int rows, int columns) {
  tiles<<<dim3((columns + 15) / 16, (rows + 15) / 16), dim3(16, 16)>>>({data, rows, columns});
}

__global__ void counter(float *v, int64_t n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x)
  // CHECK: :[[@LINE-1]]:{{.*}} warning: this 32-bit loop counter can overflow
    v[i] = 0;
}
void runCounter(float *v, int64_t n) { counter<<<1, 256>>>(v, n); }

__global__ void batches(float *v, int stride) {
  v += blockIdx.z * stride;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: this 32-bit product can overflow
  v[threadIdx.x] = 0;
}
void runBatches(float *v, int count, int stride) { batches<<<dim3(1, 1, count), 64>>>(v, stride); }

__global__ void end(float *v, int rows, int columns) {
  const int64_t i = int64_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i < rows * columns)
  // CHECK: :[[@LINE-1]]:{{.*}} warning: this 32-bit product can overflow
    v[i] = 0;
}
void runEnd(float *v, int rows, int columns) {
  end<<<(int64_t(rows) * columns + 255) / 256, 256>>>(v, rows, columns);
}

__global__ void lookUp(float *out, const float *table, const int64_t *rows, int width) {
  const int start = rows[blockIdx.x] * width;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: this conversion to 32 bits can overflow
  out[threadIdx.x] = table[start + threadIdx.x];
}
void runLookUp(float *out, const float *table, const int64_t *rows, int width) {
  REQUIRE(width <= 8192);
  lookUp<<<1, 64>>>(out, table, rows, width);
}

__global__ void plain(float *v, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    v[i] = v[i * 40503u % n];
  for (int j = i; j < n; j += gridDim.x * blockDim.x)
    v[j] = 0;
}
void runPlain(float *v, int n) { plain<<<(n + 255) / 256, 256>>>(v, n); }

template <typename T> __global__ void row(T *v, int columns) {
  for (int c = threadIdx.x; c < columns; c += blockDim.x)
    v[blockIdx.x * columns + c] = {};
}
void runBounded(float *v, int rows, int columns) {
  REQUIRE(int64_t(rows) * columns <= INT_MAX);
  row<<<rows, 256>>>(v, columns);
}
struct Page {
  char bytes[4096];
};
void runTooLargeForAnyGpu(Page *v, int rows, int columns) { row<<<rows, 256>>>(v, columns); }
