// The trailing extents of a 5 x 5 x 5 x 240000 index space, multiplied onto z.
//
// RUN: %{lint} hip-grid-exceeds-limit
// RUN: %{run}
// FAILS: nvidia => the launch returned hipErrorInvalidValue
// FAILS: gfx12+ && hip-6.4+ => the launch returned hipErrorInvalidConfiguration

#include "companion.h"

constexpr unsigned Extents[] = {5, 5, 5, 240000};
constexpr unsigned Count = Extents[0] * Extents[1] * Extents[2] * Extents[3];

void faulty() {
  const Output Out = makeOutput(Count);
  const dim3 Grid(Extents[0], Extents[1], Extents[2] * Extents[3]);
  fill<<<Grid, 1>>>(Out, 0);
  expectFilled(Out);
}

// The fix: put the large extent on x.
void fixed() {
  const Output Out = makeOutput(Count);
  const dim3 Grid(Extents[2] * Extents[3], Extents[1], Extents[0]);
  fill<<<Grid, 1>>>(Out, 0);
  expectFilled(Out);
}
