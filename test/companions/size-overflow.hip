// A byte count wraps in 32 bits, so the allocation succeeds and is too small.
//
// RUN: %{lint} hip-size-overflow --strict
// RUN: %{run}
// FAILS: amd || nvidia => hipMemset returned hipErrorInvalidValue

#include "companion.h"

void *allocate(unsigned Rows, unsigned Width) {
  void *Matrix;
  TRY(hipSetDevice(0));
  TRY(hipMalloc(&Matrix, Rows * Width));
  return Matrix;
}

void faulty() {
  TRY(hipMemset(allocate(input(65537), input(65536)), 0, 65537ul * 65536));
}

// The fix: multiply in 64 bits.
void *allocateAll(unsigned Rows, unsigned Width) {
  void *Matrix;
  TRY(hipSetDevice(0));
  TRY(hipMalloc(&Matrix, size_t{Rows} * Width));
  return Matrix;
}

void fixed() {
  TRY(hipMemset(allocateAll(input(65537), input(65536)), 0, 65537ul * 65536));
}
