// One block more on y than gfx12 takes.
//
// RUN: %{lint} hip-grid-exceeds-limit
// RUN: %{run}
// FAILS: nvidia => the launch returned hipErrorInvalidValue
// FAILS: gfx12+ && hip-6.4+ => the launch returned hipErrorInvalidConfiguration

#include "companion.h"
#include <algorithm>

constexpr unsigned Rows = 65537;

void faulty() {
  const Output Out = makeOutput(Rows);
  fill<<<dim3(1, Rows), 64>>>(Out, 0);
  expectFilled(Out);
}

// The fix: launch in chunks.
void fixed() {
  const Output Out = makeOutput(Rows);
  for (unsigned First = 0; First < Rows; First += 65535)
    fill<<<dim3(1, std::min(Rows - First, 65535u)), 64>>>(Out, First);
  expectFilled(Out);
}
