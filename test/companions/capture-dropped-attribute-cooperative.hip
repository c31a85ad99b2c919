// HIP 6.4 captures hipLaunchCooperativeKernel as an ordinary launch, whose
// blocks cannot wait for each other.
//
// RUN: %{lint} hip-capture-dropped-attribute
// RUN: %{run}
// FAILS: hip-6.4 && simulated => the kernel was not launched cooperatively
// FAILS: amd && !hip-7.0+ => the work covered 0 of 8 elements

#include "companion.h"
#include <hip/hip_cooperative_groups.h>

__global__ void together(Output Out) {
  if (cooperative_groups::this_grid().is_valid())
    Out.Elements[blockIdx.x] = 1;
}

void faulty() {
  Output Out = makeOutput(8);
  void *Arguments[] = {&Out};
  const hipStream_t Stream = beginCapture();
  TRY(hipLaunchCooperativeKernel(reinterpret_cast<const void *>(together), 8,
                                 64, Arguments, 0, Stream));
  endCaptureAndReplay(Stream, Out);
  expectDispatchedCooperatively();
  expectFilled(Out);
}

// The fix: launch outside the capture.
void fixed() {
  Output Out = makeOutput(8);
  void *Arguments[] = {&Out};
  const hipStream_t Stream = makeStream();
  TRY(hipLaunchCooperativeKernel(reinterpret_cast<const void *>(together), 8,
                                 64, Arguments, 0, Stream));
  expectDispatchedCooperatively();
  expectFilled(Out);
}
