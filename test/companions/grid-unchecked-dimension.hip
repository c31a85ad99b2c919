// A batch count goes to z with no bound, and a caller passes a large one.
//
// RUN: %{lint} hip-grid-unchecked-dimension
// RUN: %{run}
// FAILS: nvidia => the launch returned hipErrorInvalidValue
// FAILS: gfx12+ && hip-6.4+ => the launch returned hipErrorInvalidConfiguration

#include "companion.h"
#include <algorithm>

void fillBatches(Output Out, unsigned Batches) {
  fill<<<dim3(1, 1, Batches), 64>>>(Out, 0);
}

void faulty() {
  const Output Out = makeOutput(70000);
  fillBatches(Out, input(70000));
  expectFilled(Out);
}

// The fix: launch in chunks.
void fillBatchesInChunks(Output Out, unsigned Batches) {
  for (uint64_t First = 0; First < Batches; First += 65535) {
    const unsigned Chunk = std::min<uint64_t>(Batches - First, 65535);
    fill<<<dim3(1, 1, Chunk), 64>>>(Out, First);
  }
}

void fixed() {
  const Output Out = makeOutput(70000);
  fillBatchesInChunks(Out, input(70000));
  expectFilled(Out);
}
