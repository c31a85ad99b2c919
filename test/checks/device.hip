// RUN: %{check} 'hip-device-*'
// RUN: %{check} 'hip-device-*' --prefixes=CHECK,STRICT Strict=true --both
#include "common.h"
#include <cstring>
#include <string>
#include <vector>

__global__ void takes(int value);

int dieCount(const hipDeviceProp_t &properties) {
  const std::string name = properties.gcnArchName;
  return name.find("gfx942") == 0 ? 8 : 1;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the die count is taken from the architecture
}

void unitsByVersion(const hipDeviceProp_t &properties) {
  const int numCUs = properties.major == 9 ? 304 : 60;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the number of compute units is taken from the architecture
  k<<<numCUs, 64>>>();
}

#define NUM_XCDS 8
void literalDies() {
  takes<<<1, 64>>>(NUM_XCDS);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the die count is taken from the constant 'NUM_XCDS'
}

void tuning(const hipDeviceProp_t &properties) {
  const int blocksPerCU = std::strstr(properties.gcnArchName, "gfx90a") ? 4 : 2;
  const int numWarps = 4;
  k<<<properties.multiProcessorCount * blocksPerCU, numWarps * properties.warpSize>>>();
}

void overwritten(int device) {
  int numCUs = 104;
  MUST(hipDeviceGetAttribute(&numCUs, hipDeviceAttributeMultiprocessorCount, device));
  k<<<numCUs, 64>>>();
}

#ifdef __GFX9__
constexpr int kWaveSize = 64;
#else
constexpr int kWaveSize = 32;
#endif
constexpr int kWarpSize = 64;
__global__ void perWave(float *v) { v[threadIdx.x / warpSize] = 0; }
void waves(float *v) {
  k<<<1, 4 * kWaveSize>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the wave size is taken from 'kWaveSize', which has one value in all host code
  perWave<<<1, 4 * kWarpSize>>>(v);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the wave size is taken from the constant 'kWarpSize'
  k<<<1, 4 * kWarpSize>>>();
  // STRICT: :[[@LINE-1]]:{{.*}} warning: the wave size is taken from the constant 'kWarpSize'
}

struct Library { int wavefront_size, verbose; };
void dispatches(const Library &library, float *v) {
  constexpr int WAVE_SIZE = 32;
  int lanes = 0;
  MUST(hipDeviceGetAttribute(&lanes, hipDeviceAttributeWarpSize, 0));
  if (lanes == 32)
    perWave<<<1, 4 * WAVE_SIZE>>>(v);
  if (library.wavefront_size == 32)
    perWave<<<1, 4 * WAVE_SIZE>>>(v);
  else
    perWave<<<1, 4 * kWarpSize>>>(v);
  if (library.verbose)
    perWave<<<1, 4 * kWarpSize>>>(v);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: the wave size is taken from the constant 'kWarpSize'
}

void sharedLimit(size_t n) {
  if (n * 4 <= 64 * 1024)
  // STRICT: :[[@LINE-1]]:{{.*}} warning: the size of the LDS is taken from a literal
    k<<<1, 64, n * 4>>>();
}

static hipError_t cooperative() { return hipLaunchCooperativeKernel(k, 1, 64, nullptr, 0, nullptr); }
void asks(int device) {
  int supported = 0;
  MUST(hipDeviceGetAttribute(&supported, hipDeviceAttributeCooperativeLaunch, device));
  REQUIRE(supported);
  MUST(cooperative());
}
void triesFirst() {
  if (cooperative() != hipSuccess)
    k<<<1, 64>>>();
}
void neverAsks() {
  MUST(hipLaunchCooperativeKernel(k, 1, 64, nullptr, 0, nullptr));
  // STRICT: :[[@LINE-1]]:{{.*}} warning: the cooperative launch is made without asking
}

struct Solution {
  hipFunction_t entry;
  int dies;
};
static void run(const Solution &s) {
  MUST(hipModuleLaunchKernel(s.entry, 1, 1, 1, 64, 1, 1, 0, nullptr, nullptr, nullptr));
}
void byIndex(const std::vector<Solution> &all, int index) {
  run(all[index]);
  // STRICT: :[[@LINE-1]]:{{.*}} warning: a kernel that is picked by its index is launched without the test
}
void bySearch(const std::vector<Solution> &all, int device) {
  int dies = 0;
  MUST(hipDeviceGetAttribute(&dies, hipDeviceAttributeNumberOfXccs, device));
  for (const Solution &s : all)
    if (s.dies == dies)
      return run(s);
}

// A name is no proof: the value and its use must fit as well.
void namesAlone() {
  const int cu = 256, die = 6, maxXccs = 64;
  k<<<4, cu>>>();
  takes<<<1, 1>>>(die);
  k<<<maxXccs, 1>>>();
}

constexpr int waveSize() {
#ifdef __GFX10__
  return 32;
#else
  return 64;
#endif
}
constexpr int threadsPerBlock() { return 4 * waveSize(); }
void folded() {
  k<<<1, threadsPerBlock()>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the wave size is taken from 'waveSize', which has one value in all host code
}
