// Waiting for a capturing stream fails even in the relaxed mode.
//
// RUN: %{lint} hip-capture-illegal-call
// RUN: %{run}
// FAILS: amd || nvidia => hipStreamSynchronize returned hipErrorStreamCaptureUnsupported

#include "companion.h"

void faulty() {
  const Output Out = makeOutput(8);
  const hipStream_t Stream = beginCapture(hipStreamCaptureModeRelaxed);
  fill<<<8, 64, 0, Stream>>>(Out, 0);
  TRY(hipStreamSynchronize(Stream));
  endCaptureAndReplay(Stream, Out);
  expectFilled(Out);
}

// The fix: wait after the graph is launched.
void fixed() {
  const Output Out = makeOutput(8);
  const hipStream_t Stream = beginCapture(hipStreamCaptureModeRelaxed);
  fill<<<8, 64, 0, Stream>>>(Out, 0);
  endCaptureAndReplay(Stream, Out);
  TRY(hipStreamSynchronize(Stream));
  expectFilled(Out);
}
