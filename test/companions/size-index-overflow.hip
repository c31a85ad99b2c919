// The offset of the last row wraps in 32 bits, so that row is never written and
// no call fails.
//
// REQUIRES: executes
// RUN: %{lint} hip-size-index-overflow --strict
// RUN: %{run}
// FAILS: executes => the work covered 4294967296 of 4295032832 elements

#include "companion.h"

constexpr unsigned Width = 65536, MostRows = 1 << 20;

__global__ void narrowRow(Output Out) {
  for (unsigned Column = threadIdx.x; Column < Width; Column += blockDim.x)
    Out.Elements[blockIdx.x * Width + Column] = 1;
}

void fillRows(Output Out, unsigned Rows) {
  if (Rows > 0 && Rows <= MostRows)
    narrowRow<<<Rows, 256>>>(Out);
}

void faulty() {
  const Output Out = makeOutput(uint64_t{65537} * Width);
  fillRows(Out, input(65537));
  expectFilled(Out);
}

// The fix: compute the index in 64 bits.
__global__ void wideRow(Output Out) {
  for (unsigned Column = threadIdx.x; Column < Width; Column += blockDim.x)
    Out.Elements[uint64_t{blockIdx.x} * Width + Column] = 1;
}

void fillAllRows(Output Out, unsigned Rows) {
  if (Rows > 0 && Rows <= MostRows)
    wideRow<<<Rows, 256>>>(Out);
}

void fixed() {
  const Output Out = makeOutput(uint64_t{65537} * Width);
  fillAllRows(Out, input(65537));
  expectFilled(Out);
}
