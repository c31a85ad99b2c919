// More dynamic shared memory than any GPU has.
//
// RUN: %{lint} hip-launch-invalid-block
// RUN: %{run}
// FAILS: amd || nvidia => the launch returned hipErrorInvalidValue

#include "companion.h"

void faulty() {
  const Output Out = makeOutput(1);
  fill<<<1, 64, 1 << 20>>>(Out, 0);
  expectFilled(Out);
}

// The fix: ask for what every GPU has.
void fixed() {
  const Output Out = makeOutput(1);
  fill<<<1, 64, 48 << 10>>>(Out, 0);
  expectFilled(Out);
}
