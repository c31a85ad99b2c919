// RUN: %{check} hip-grid-misses-elements
#include "common.h"
#include <algorithm>
#include <cmath>

__global__ void one(float *v, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    v[i] = 0;
}

void roundedDown(float *v, int n) {
  one<<<n / 256, 256>>>(v, n);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension x can be too small
  // CHECK: note: 'n' enters here, and the launch goes wrong when it is 257
  // CHECK: note: 'one' would write here for index 256,
  one<<<std::max(1, n >> 8), 256>>>(v, n);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension x can be too small
  one<<<(n + 511) / 512, 256>>>(v, n);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension x can be too small
  one<<<1000 / 256, 256>>>(v, 1000);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension x is too small
}

void roundedUp(float *v, int n, int threads, int blocks) {
  one<<<(n + 255) / 256, 256>>>(v, n);
  one<<<n / 256 + 1, 256>>>(v, n);
  one<<<n / 256 + (n % 256 != 0), 256>>>(v, n);
  one<<<(n - 1) / threads + 1, threads>>>(v, n);
  one<<<blocks, 256>>>(v, n);
  one<<<std::min((n + 255) / 256, 1024), 256>>>(v, n);
}

void multiple(float *v, int n) {
  REQUIRE(n % 256 == 0);
  one<<<n / 256, 256>>>(v, n);
}

void withRest(float *v, int n) {
  const int blocks = n / 256;
  one<<<blocks, 256>>>(v, n);
  one<<<1, 256>>>(v + blocks * 256, n % 256);
}

__global__ void strided(float *v, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    v[i] = 0;
}
__global__ void stridedByArgument(float *v, int n, int step) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += step)
    v[i] = 0;
}
__global__ void withTail(float *v, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    v[i] = 0;
  if (blockIdx.x == 0 && threadIdx.x < n % 256)
    v[n - 1 - threadIdx.x] = 0;
}
void loops(float *v, int n) {
  strided<<<n / 256, 256>>>(v, n);
  stridedByArgument<<<n / 1024, 256>>>(v, n, 256);
  withTail<<<n / 256, 256>>>(v, n);
}

__global__ void four(float *v, int n) {
  for (int j = 0; j < 4; ++j)
    if (const int i = blockIdx.x * 1024 + j * 256 + threadIdx.x; i < n)
      v[i] = 0;
}
__global__ void tile(float *v, int n) {
  const int i = blockIdx.x * 512 + threadIdx.x;
  if (i < n)
    v[i] = 0;
}
void tiles(float *v, int n) {
  four<<<(n + 1023) / 1024, 256>>>(v, n);
  four<<<(n + 2047) / 2048, 256>>>(v, n);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension x can be too small
  tile<<<(n + 511) / 512, 512>>>(v, n);
  tile<<<(n + 511) / 512, 256>>>(v, n);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: block dimension x can be too small
}

__global__ void image(float *v, int width, int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height)
    return;
  v[size_t(y) * width + x] = 0;
}
void images(float *v, int width, int height) {
  const dim3 grid((width + 31) / 32, (height + 31) / 32);
  image<<<grid, dim3(32, 32)>>>(v, width, height);
  image<<<grid, dim3(32, 8)>>>(v, width, height);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y can be too small
}

// A size that is counted in groups is taken to be a whole number of them.
__global__ void unpackGroups(float *out, long n) {
  const long i = (long(blockIdx.x) * blockDim.x + threadIdx.x) * 32;
  if (i < n)
    out[i] = 0;
}
void inGroups(float *out, long n) { unpackGroups<<<(n / 32 + 63) / 64, 64>>>(out, n); }

// The size of a wave in the context has to fit the kernel.
struct Context {
  int lanes;
};
__global__ void rowPerWave(int *out, int rows) {
  const int row = blockIdx.x * 4 + threadIdx.x / 64;
  if (row < rows)
    out[row] = 0;
}
void byWaves(const Context &context, int *out, int rows) {
  rowPerWave<<<(rows * context.lanes - 1) / 256 + 1, 256>>>(out, rows);
}

void roundedTooLate(float *v, int n) {
  one<<<int(std::ceil(n / 256)), 256>>>(v, n);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension x can be too small
}
