// The host pass always sees waves of 64, so on a GPU with waves of 32 its
// blocks and the kernel disagree about the size of a row.
//
// REQUIRES: executes, wave32
// RUN: %{lint} hip-device-assumed-topology
// RUN: %{run}
// FAILS: wave32 => the work covered 128 of 256 elements

#include "companion.h"

#if defined(__CUDA_ARCH__) ||                                                  \
    defined(__HIP_DEVICE_COMPILE__) && !defined(__GFX9__)
#define WAVE_SIZE 32
#else
#define WAVE_SIZE 64
#endif

/// Each block is one wave, and each of its lanes writes one element.
__global__ void fillByWave(Output Out) {
  if (threadIdx.x < WAVE_SIZE)
    Out.Elements[blockIdx.x * WAVE_SIZE + threadIdx.x] = 1;
}

void faulty() {
  const Output Out = makeOutput(256);
  fillByWave<<<256 / WAVE_SIZE, WAVE_SIZE>>>(Out);
  expectFilled(Out);
}

// The fix: ask the device.
void fixed() {
  const Output Out = makeOutput(256);
  hipDeviceProp_t Properties;
  TRY(hipGetDeviceProperties(&Properties, 0));
  fillByWave<<<256 / Properties.warpSize, Properties.warpSize>>>(Out);
  expectFilled(Out);
}
