// A copy is given the number of elements, and so moves a quarter of them.
//
// RUN: %{lint} hip-memory-wrong-size
// RUN: %{run}
// FAILS: amd || nvidia => the result is 0, not 1

#include "gate.h"

void faulty() {
  constexpr size_t Count = 1 << 18;
  float *Buffer;
  TRY(hipMalloc(&Buffer, Count * sizeof(float)));
  TRY(hipMemcpy(Buffer, makePinned(1), Count * sizeof(float), hipMemcpyDefault));
  unsigned char *Result = makePinned(0);
  TRY(hipMemcpy(Result, Buffer, Count, hipMemcpyDefault));
  expectValue(Result[Bytes - 1], 1);
}

// The fix: give the size in bytes.
void fixed() {
  constexpr size_t Count = 1 << 18;
  float *Buffer;
  TRY(hipMalloc(&Buffer, Count * sizeof(float)));
  TRY(hipMemcpy(Buffer, makePinned(1), Count * sizeof(float), hipMemcpyDefault));
  unsigned char *Result = makePinned(0);
  TRY(hipMemcpy(Result, Buffer, Count * sizeof(float), hipMemcpyDefault));
  expectValue(Result[Bytes - 1], 1);
}
