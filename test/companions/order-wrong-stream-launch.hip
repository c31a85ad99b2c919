// The second of two kernels leaves out the stream, and runs before the first.
//
// REQUIRES: executes
// RUN: %{lint} hip-order-wrong-stream
// RUN: %{run}
// FAILS: amd || nvidia => the result is 1, not 2

#include "gate.h"

__global__ void set(unsigned char *Value) { *Value = 1; }
__global__ void twice(unsigned char *Value) { *Value *= 2; }

// The first launch of a kernel may wait for the whole device.
static void loadKernels() {
  unsigned char *Scratch = makeOnDevice(0);
  set<<<1, 1>>>(Scratch);
  twice<<<1, 1>>>(Scratch);
  TRY(hipDeviceSynchronize());
}

void faulty() {
  unsigned char *Value = makePinned(0);
  const hipStream_t Stream = makeStream();
  loadKernels();
  holdBack(Stream);
  set<<<1, 1, 0, Stream>>>(Value);
  twice<<<1, 1>>>(Value);
  TRY(hipDeviceSynchronize());
  expectValue(*Value, 2);
}

// The fix: name the stream in each launch.
void fixed() {
  unsigned char *Value = makePinned(0);
  const hipStream_t Stream = makeStream();
  loadKernels();
  holdBack(Stream);
  set<<<1, 1, 0, Stream>>>(Value);
  twice<<<1, 1, 0, Stream>>>(Value);
  TRY(hipDeviceSynchronize());
  expectValue(*Value, 2);
}
