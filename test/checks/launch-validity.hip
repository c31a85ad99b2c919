// REQUIRES: cluster-dims
// RUN: %{check} 'hip-launch-*,hip-grid-clamp*' --both
// RUN: %{check} 'hip-launch-*,hip-grid-clamp*' --prefixes=CHECK,STRICT Strict=true
#include "common.h"
#include <algorithm>

namespace block {
__global__ void __launch_bounds__(256) bounded();
template <int Threads> __global__ void __launch_bounds__(Threads) tuned();

void threads(int n, int threads) {
  k<<<1, 1024>>>();
  k<<<1, dim3(32, 32)>>>();
  k<<<1, dim3(32, 33)>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the block has more than 1024 threads
  k<<<1, dim3(16, 16, 8)>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the block has more than 1024 threads
  k<<<1, dim3(64, 0)>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the block has no threads
  k<<<1, std::min(n, 1024)>>>();
  k<<<1, std::min(n, 2048)>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the block can have more than 1024 threads
  k<<<1, n>>>();
  // STRICT: :[[@LINE-1]]:{{.*}} warning: the block can have more than 1024 threads
  k<<<1, threads>>>();
}

void launchBounds(int n) {
  bounded<<<1, 256>>>();
  bounded<<<1, 512>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the block has more threads than the kernel's launch bounds allow
  tuned<128><<<1, n > 4096 ? 256 : 128>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the block can have more threads than the kernel's launch bounds
  (n > 4096 ? tuned<256> : tuned<128>)<<<1, n > 4096 ? 256 : 128>>>();
}

constexpr int threadsOfThisPass() {
#ifdef __HIP_DEVICE_COMPILE__
  return 256;
#else
  return 64;
#endif
}
__global__ void __launch_bounds__(threadsOfThisPass()) perArchitecture();
void boundsOfTheDevicePass() { perArchitecture<<<1, 256>>>(); }

void sharedMemory(size_t bytes, const hipDeviceProp_t &properties) {
  k<<<1, 64, 64 << 10>>>();
  k<<<1, 64, 96 << 10>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the launch asks for more than 64 KiB of shared memory
  k<<<1, 64, bytes>>>();
  if (properties.sharedMemPerBlock >= 96 << 10)
    k<<<1, 64, 96 << 10>>>();
}
} // namespace block

namespace cluster {
static void launch(dim3 grid, dim3 shape) {
  hipLaunchAttribute attribute{hipLaunchAttributeClusterDimension};
  attribute.val.clusterDim = {shape.x, shape.y, shape.z};
  const hipLaunchConfig_t config{grid, 64, 0, nullptr, &attribute, 1};
  MUST(hipLaunchKernelEx(&config, k));
}
__global__ void __attribute__((cluster_dims(4, 1, 1))) shaped();

void shapes(int n, dim3 given) {
  launch(16, 4);
  launch(18, 4);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension x is not a multiple of the cluster's
  launch(16, dim3(2, 0, 0));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: cluster dimension y is zero
  launch(dim3(64, 64), dim3(8, 4));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the cluster has more than 16 blocks
  launch((n + 255) / 256, 2);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension x need not be a multiple
  launch((n + 511) / 512 * 2, 2);
  launch(16, given);
  shaped<<<6, 64>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension x is not a multiple
  shaped<<<8, 64>>>();
}
} // namespace cluster

namespace attributes {
static void launch(hipLaunchAttribute *list, unsigned count) {
  const hipLaunchConfig_t config{1, 64, 0, nullptr, list, count};
  MUST(hipLaunchKernelEx(&config, k));
}

void ids(bool cooperative, hipGraphNode_t node) {
  hipLaunchAttribute list[2] = {{hipLaunchAttributeCooperative}, {hipLaunchAttributePriority}};
  list[0].val.cooperative = 1;
  launch(list, 1);
  launch(list, 2);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'hipLaunchKernelEx' ignores hipLaunchAttributePriority in a cooperative launch
  launch(list + 1, 1);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'hipLaunchKernelEx' fails when it is given hipLaunchAttributePriority
  list[0].val.cooperative = cooperative;
  launch(list, 1);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'hipLaunchKernelEx' fails when hipLaunchAttributeCooperative is present and 0, on AMD GPUs with HIP 7.0 to 7.2
  launch(list, cooperative ? 1 : 0);
  MUST(hipGraphKernelNodeSetAttribute(node, hipLaunchAttributeCooperative, &list[0].val));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: a graph node keeps hipLaunchAttributeCooperative but ignores it
}
} // namespace attributes

namespace clamp {
__device__ size_t row() { return blockIdx.y; }
__global__ void oneRow(float *v, int width) {
  for (int c = threadIdx.x; c < width; c += blockDim.x)
    v[row() * width + c] = 0;
}
__global__ void strides(float *v, int rows) {
  for (size_t r = row(); r < rows; r += gridDim.y)
    v[r] = 0;
}
__global__ void stridesByConstant(float *v, int rows) {
  for (int r = blockIdx.y; r < rows; r += 65535)
    v[r] = 0;
}
__global__ void stridesOverX(float *v, size_t n) {
  for (size_t i = blockIdx.x; i < n; i += gridDim.x)
    v[i + blockIdx.y * n] = 0;
}
__global__ void flat(float *v, size_t n) {
  size_t i = blockIdx.x * size_t(blockDim.x) + threadIdx.x;
  if (i < n)
    v[i] = 0;
}

void skips(float *v, int rows) {
  oneRow<<<dim3(1, std::min(rows, 65535)), 64>>>(v, 64);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y is clamped, but the kernel does not loop over it
  stridesOverX<<<dim3(8, MIN(rows, 65535)), 64>>>(v, 8);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y is clamped
}
void skipsOnX(float *v, size_t n) {
  size_t blocks = (n + 255) / 256;
  if (blocks > 4096)
    blocks = 4096;
  flat<<<blocks, 256>>>(v, n);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension x is clamped
}
void coversAll(float *v, int rows) {
  strides<<<dim3(1, std::min(rows, 65535)), 64>>>(v, rows);
  stridesByConstant<<<dim3(1, std::min(rows, 65535)), 64>>>(v, rows);
  for (int done = 0; done < rows; done += 65535)
    oneRow<<<dim3(1, std::min(rows - done, 65535)), 64>>>(v + done, 1);
}
void withRemainder(float *v, int rows) {
  REQUIRE(rows <= 2 * 65535);
  oneRow<<<dim3(1, std::min(rows, 65535)), 64>>>(v, 1);
  if (rows > 65535)
    oneRow<<<dim3(1, rows - 65535), 64>>>(v + 65535, 1);
}
void spreadsOverZ(float *v, int rows) {
  const int y = std::min(rows, 65535);
  oneRow<<<dim3(1, y, (rows + y - 1) / y), 64>>>(v, 1);
}
} // namespace clamp
