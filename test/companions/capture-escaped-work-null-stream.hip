// A launch on the null stream during a capture runs at once, and is missing
// from the graph.
//
// RUN: %{lint} hip-capture-escaped-work
// RUN: %{run}
// FAILS: amd || nvidia => the work covered 4 of 8 elements

#include "companion.h"

void faulty() {
  const Output Out = makeOutput(8);
  const hipStream_t Stream = beginCapture();
  fill<<<4, 64, 0, Stream>>>(Out, 0);
  fill<<<4, 64>>>(Out, 4);
  endCaptureAndReplay(Stream, Out);
  expectFilled(Out);
}

// The fix: launch on the capturing stream.
void fixed() {
  const Output Out = makeOutput(8);
  const hipStream_t Stream = beginCapture();
  fill<<<4, 64, 0, Stream>>>(Out, 0);
  fill<<<4, 64, 0, Stream>>>(Out, 4);
  endCaptureAndReplay(Stream, Out);
  expectFilled(Out);
}
