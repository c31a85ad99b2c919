// A captured launch loses hipExtAnyOrderLaunch, and waits for the kernel before
// it.
//
// REQUIRES: simulated
// RUN: %{lint} hip-capture-dropped-attribute
// RUN: %{run}
// FAILS: amd && !hip-7.15+ => the kernel waited for the work before it

#include "companion.h"
#include <hip/hip_ext.h>

void faulty() {
  const Output Out = makeOutput(2);
  const hipStream_t Stream = beginCapture();
  fill<<<1, 64, 0, Stream>>>(Out, 0);
  hipExtLaunchKernelGGL(fill, 1, 64, 0, Stream, nullptr, nullptr,
                        hipExtAnyOrderLaunch, Out, uint64_t{1});
  endCaptureAndReplay(Stream, Out);
  expectDispatchedInAnyOrder();
  expectFilled(Out);
}

// The fix: launch outside the capture.
void fixed() {
  const Output Out = makeOutput(2);
  const hipStream_t Stream = makeStream();
  fill<<<1, 64, 0, Stream>>>(Out, 0);
  hipExtLaunchKernelGGL(fill, 1, 64, 0, Stream, nullptr, nullptr,
                        hipExtAnyOrderLaunch, Out, uint64_t{1});
  expectDispatchedInAnyOrder();
  expectFilled(Out);
}
