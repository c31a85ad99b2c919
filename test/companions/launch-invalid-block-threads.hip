// Each side of the block is allowed, but their product is above 1024.
//
// RUN: %{lint} hip-launch-invalid-block
// RUN: %{run}
// FAILS: hip-7.0+ => the launch returned hipErrorInvalidConfiguration
// FAILS: amd || nvidia => the launch returned hipErrorInvalidValue

#include "companion.h"

void faulty() {
  const Output Out = makeOutput(1);
  fill<<<1, dim3(32, 33)>>>(Out, 0);
  expectFilled(Out);
}

// The fix: at most 1024 threads.
void fixed() {
  const Output Out = makeOutput(1);
  fill<<<1, dim3(32, 32)>>>(Out, 0);
  expectFilled(Out);
}
