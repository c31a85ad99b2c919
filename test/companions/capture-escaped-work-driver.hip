// HIP 7.2 does not capture hipDrvLaunchKernelEx: the kernel runs at once and
// the graph stays empty.
//
// REQUIRES: extended-launch
// RUN: %{lint} hip-capture-escaped-work
// RUN: %{run}
// FAILS: amd && !hip-7.14+ => the work covered 0 of 8 elements

#include "companion.h"

void faulty() {
  Output Out = makeOutput(8);
  uint64_t First = 0;
  void *Arguments[] = {&Out, &First};
  const hipFunction_t Function = functionOf(fill);
  const hipStream_t Stream = beginCapture();
  const HIP_LAUNCH_CONFIG Config{8, 1, 1, 64, 1, 1, 0, Stream, nullptr, 0};
  TRY(hipDrvLaunchKernelEx(&Config, Function, Arguments, nullptr));
  endCaptureAndReplay(Stream, Out);
  expectFilled(Out);
}

// The fix: hipModuleLaunchKernel is captured.
void fixed() {
  Output Out = makeOutput(8);
  uint64_t First = 0;
  void *Arguments[] = {&Out, &First};
  const hipFunction_t Function = functionOf(fill);
  const hipStream_t Stream = beginCapture();
  TRY(hipModuleLaunchKernel(Function, 8, 1, 1, 64, 1, 1, 0, Stream, Arguments,
                            nullptr));
  endCaptureAndReplay(Stream, Out);
  expectFilled(Out);
}
