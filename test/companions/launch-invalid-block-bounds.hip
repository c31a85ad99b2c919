// The block is larger than the kernel's launch bounds.
//
// RUN: %{lint} hip-launch-invalid-block
// RUN: %{run}
// FAILS: amd => the launch returned hipErrorLaunchFailure
// FAILS: nvidia => the launch returned hipErrorInvalidValue

#include "companion.h"

__global__ void __launch_bounds__(128) bounded(Output Out) {
  Out.Elements[blockIdx.x] = 1;
}

void faulty() {
  const Output Out = makeOutput(1);
  bounded<<<1, 256>>>(Out);
  expectFilled(Out);
}

// The fix: stay within the bounds.
void fixed() {
  const Output Out = makeOutput(1);
  bounded<<<1, 128>>>(Out);
  expectFilled(Out);
}
