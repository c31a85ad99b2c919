// 2^32 + 256 threads on x in a captured launch. A graph node is tested in 64
// bits, so HIP 7.2 refuses what it would otherwise wrap.
//
// RUN: %{lint} hip-grid-size-overflow
// RUN: %{run}
// FAILS: amd => the launch returned hipErrorInvalidConfiguration

#include "companion.h"

constexpr unsigned Blocks = (1 << 24) + 1;

void faulty() {
  const Output Out = makeOutput(Blocks);
  const hipStream_t Stream = beginCapture();
  fill<<<Blocks, 256, 0, Stream>>>(Out, 0);
  endCaptureAndReplay(Stream, Out);
  expectFilled(Out);
}

// The fix: smaller blocks.
void fixed() {
  const Output Out = makeOutput(Blocks);
  const hipStream_t Stream = beginCapture();
  fill<<<Blocks, 128, 0, Stream>>>(Out, 0);
  endCaptureAndReplay(Stream, Out);
  expectFilled(Out);
}
