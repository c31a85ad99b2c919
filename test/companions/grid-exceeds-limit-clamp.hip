// Chunks of 65536 blocks, which is what AMD's runtime reports as the limit and
// one more than CUDA takes.
//
// RUN: %{lint} hip-grid-exceeds-limit
// RUN: %{run}
// FAILS: nvidia => the launch returned hipErrorInvalidValue

#include "companion.h"
#include <algorithm>

void fillRows(Output Out, uint64_t Rows) {
  for (uint64_t First = 0; First < Rows; First += 65536) {
    const unsigned Chunk = std::min<uint64_t>(Rows - First, 65536);
    fill<<<dim3(1, Chunk), 64>>>(Out, First);
    expectLaunched();
  }
}

void faulty() {
  const Output Out = makeOutput(100000);
  fillRows(Out, input(100000));
  expectFilled(Out);
}

// The fix: chunks of 65535.
void fillRowsPortably(Output Out, uint64_t Rows) {
  for (uint64_t First = 0; First < Rows; First += 65535) {
    const unsigned Chunk = std::min<uint64_t>(Rows - First, 65535);
    fill<<<dim3(1, Chunk), 64>>>(Out, First);
    expectLaunched();
  }
}

void fixed() {
  const Output Out = makeOutput(100000);
  fillRowsPortably(Out, input(100000));
  expectFilled(Out);
}
