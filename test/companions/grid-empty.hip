// A launch for no elements is an error, and not a launch that does nothing.
//
// RUN: %{lint} hip-grid-empty
// RUN: %{run}
// FAILS: nvidia || hip-6.4 || !hip-6.0+ => the launch returned hipErrorInvalidValue
// FAILS: amd => the launch returned hipErrorInvalidConfiguration

#include "companion.h"

void faulty() {
  const unsigned Count = 100;
  const Output Out = makeOutput(0);
  fill<<<Count / 256, 256>>>(Out, 0);
  expectFilled(Out);
}

// The fix: skip the launch when there is no whole block.
void fixed() {
  const unsigned Count = 100;
  const Output Out = makeOutput(0);
  if (Count / 256 > 0)
    fill<<<Count / 256, 256>>>(Out, 0);
  expectFilled(Out);
}
