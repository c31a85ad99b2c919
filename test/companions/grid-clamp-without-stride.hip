// The grid is clamped but the kernel does not loop, so the last rows are never
// written and no call fails.
//
// REQUIRES: executes
// RUN: %{lint} hip-grid-clamp-without-stride
// RUN: %{run}
// FAILS: executes => the work covered 65535 of 100000 elements

#include "companion.h"
#include <algorithm>

__global__ void oneRow(Output Out, unsigned Rows) {
  const unsigned Row = blockIdx.y;
  if (Row < Rows)
    Out.Elements[Row] = 1;
}

void fillRows(Output Out, unsigned Rows) {
  oneRow<<<dim3(1, std::min(Rows, 65535u)), 64>>>(Out, Rows);
}

void faulty() {
  const Output Out = makeOutput(100000);
  fillRows(Out, input(100000));
  expectFilled(Out);
}

// The fix: the kernel strides by the grid.
__global__ void everyRow(Output Out, unsigned Rows) {
  for (unsigned Row = blockIdx.y; Row < Rows; Row += gridDim.y)
    Out.Elements[Row] = 1;
}

void fillAllRows(Output Out, unsigned Rows) {
  everyRow<<<dim3(1, std::min(Rows, 65535u)), 64>>>(Out, Rows);
}

void fixed() {
  const Output Out = makeOutput(100000);
  fillAllRows(Out, input(100000));
  expectFilled(Out);
}
