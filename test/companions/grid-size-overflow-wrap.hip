// 2^32 + 256 threads on x. HIP 7.2 keeps the low 32 bits, runs one block and
// reports success.
//
// RUN: %{lint} hip-grid-size-overflow
// RUN: %{run}
// FAILS: hip-7.2 => the work covered 1 of 16777217 elements
// FAILS: amd => the launch returned hipErrorInvalidConfiguration

#include "companion.h"

constexpr unsigned Blocks = (1 << 24) + 1;

void faulty() {
  const Output Out = makeOutput(Blocks);
  fill<<<Blocks, 256>>>(Out, 0);
  expectFilled(Out);
}

// The fix: launch in chunks whose threads fit 32 bits.
void fixed() {
  constexpr unsigned Most = UINT32_MAX / 256;
  const Output Out = makeOutput(Blocks);
  fill<<<Most, 256>>>(Out, 0);
  fill<<<Blocks - Most, 256>>>(Out, Most);
  expectFilled(Out);
}
