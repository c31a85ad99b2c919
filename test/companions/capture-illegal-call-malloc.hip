// An allocation during a capture in the global mode.
//
// RUN: %{lint} hip-capture-illegal-call
// RUN: %{run}
// FAILS: amd || nvidia => hipMalloc returned hipErrorStreamCaptureUnsupported

#include "companion.h"

void faulty() {
  const Output Out = makeOutput(8);
  const hipStream_t Stream = beginCapture();
  fill<<<8, 64, 0, Stream>>>(Out, 0);
  void *Scratch;
  TRY(hipMalloc(&Scratch, 4096));
  endCaptureAndReplay(Stream, Out);
  expectFilled(Out);
}

// The fix: allocate before the capture begins.
void fixed() {
  const Output Out = makeOutput(8);
  void *Scratch;
  TRY(hipMalloc(&Scratch, 4096));
  const hipStream_t Stream = beginCapture();
  fill<<<8, 64, 0, Stream>>>(Out, 0);
  endCaptureAndReplay(Stream, Out);
  expectFilled(Out);
}
