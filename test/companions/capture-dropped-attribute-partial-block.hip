// Up to HIP 6.4, capture rounds a size in work-items down to whole blocks.
//
// REQUIRES: amd
// RUN: %{lint} hip-capture-dropped-attribute
// RUN: %{run}
// FAILS: amd && !hip-7.0+ => the work covered 3 of 4 elements

#include "companion.h"
#include <hip/hip_ext.h>

void faulty() {
  Output Out = makeOutput(4);
  uint64_t First = 0;
  void *Arguments[] = {&Out, &First};
  const hipFunction_t Function = functionOf(fill);
  const hipStream_t Stream = beginCapture();
  TRY(hipExtModuleLaunchKernel(Function, 1000, 1, 1, 256, 1, 1, 0, Stream,
                               Arguments, nullptr));
  endCaptureAndReplay(Stream, Out);
  expectFilled(Out);
}

// The fix: round the size up to whole blocks.
void fixed() {
  Output Out = makeOutput(4);
  uint64_t First = 0;
  void *Arguments[] = {&Out, &First};
  const hipFunction_t Function = functionOf(fill);
  const hipStream_t Stream = beginCapture();
  TRY(hipExtModuleLaunchKernel(Function, 1024, 1, 1, 256, 1, 1, 0, Stream,
                               Arguments, nullptr));
  endCaptureAndReplay(Stream, Out);
  expectFilled(Out);
}
