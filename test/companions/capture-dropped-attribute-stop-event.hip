// The stop event of a captured launch is not recorded when the graph runs.
//
// REQUIRES: amd
// RUN: %{lint} hip-capture-dropped-attribute
// RUN: %{run}
// FAILS: hip-6.4+ && !hip-7.3+ => hipEventElapsedTime returned hipErrorInvalidHandle

#include "companion.h"
#include <hip/hip_ext.h>

hipEvent_t Start, Stop;

void startTiming() {
  TRY(hipEventCreate(&Start));
  TRY(hipEventCreate(&Stop));
  TRY(hipEventRecord(Start, nullptr));
}

void expectTimed(Output Out) {
  expectFilled(Out);
  float Milliseconds;
  TRY(hipEventElapsedTime(&Milliseconds, Start, Stop));
}

void faulty() {
  const Output Out = makeOutput(8);
  startTiming();
  const hipStream_t Stream = beginCapture();
  hipExtLaunchKernelGGL(fill, 8, 64, 0, Stream, nullptr, Stop, 0, Out,
                        uint64_t{0});
  endCaptureAndReplay(Stream, Out);
  expectTimed(Out);
}

// The fix: record the event after the graph is launched.
void fixed() {
  const Output Out = makeOutput(8);
  startTiming();
  const hipStream_t Stream = beginCapture();
  fill<<<8, 64, 0, Stream>>>(Out, 0);
  endCaptureAndReplay(Stream, Out);
  TRY(hipEventRecord(Stop, Stream));
  expectTimed(Out);
}
