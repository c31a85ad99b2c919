// The element count overflows 32 bits before it is divided into blocks, so the
// runtime sees a small, valid grid.
//
// RUN: %{lint} hip-grid-size-overflow
// RUN: %{run}
// FAILS: amd || nvidia => the work covered 64 of 4194368 elements

#include "companion.h"

constexpr uint64_t Tiles = uint64_t{65537} * 65536 / 1024;

void faulty() {
  const Output Out = makeOutput(Tiles);
  unsigned Rows = 65537, Columns = 65536;
  fill<<<(Rows * Columns + 1023) / 1024, 64>>>(Out, 0);
  expectFilled(Out);
}

// The fix: multiply in 64 bits.
void fixed() {
  const Output Out = makeOutput(Tiles);
  unsigned Rows = 65537, Columns = 65536;
  fill<<<(uint64_t{Rows} * Columns + 1023) / 1024, 64>>>(Out, 0);
  expectFilled(Out);
}
