// The grid is rounded down, so the last, partial tile gets no block and no call
// fails.
//
// RUN: %{lint} hip-grid-misses-elements
// RUN: %{run}
// FAILS: amd || nvidia => the work covered 3 of 4 elements

#include "companion.h"

/// Marks each tile of 256 items that has a thread.
__global__ void markTiles(Output Out, unsigned Items) {
  const unsigned Item = blockIdx.x * blockDim.x + threadIdx.x;
  if (Item < Items)
    Out.Elements[Item / 256] = 1;
}

void markWhole(Output Out, unsigned Items) {
  if (Items >= 256 && Items < 1 << 20)
    markTiles<<<Items / 256, 256>>>(Out, Items);
}

void faulty() {
  const Output Out = makeOutput(4);
  markWhole(Out, input(1000));
  expectFilled(Out);
}

// The fix: round up.
void markAll(Output Out, unsigned Items) {
  if (Items >= 256 && Items < 1 << 20)
    markTiles<<<(Items + 255) / 256, 256>>>(Out, Items);
}

void fixed() {
  const Output Out = makeOutput(4);
  markAll(Out, input(1000));
  expectFilled(Out);
}
