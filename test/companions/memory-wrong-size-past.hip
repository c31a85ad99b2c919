// A buffer is allocated with its number of elements, and filled with its number
// of bytes.
//
// RUN: %{lint} hip-memory-wrong-size
// RUN: %{run}
// FAILS: amd || nvidia => hipMemcpy returned hipErrorInvalidValue

#include "gate.h"

void faulty() {
  constexpr size_t Count = Bytes / 4;
  float *Buffer;
  TRY(hipMalloc(&Buffer, Count));
  TRY(hipMemcpy(Buffer, makePinned(1), Count * sizeof(float), hipMemcpyDefault));
}

// The fix: give both sizes in bytes.
void fixed() {
  constexpr size_t Count = Bytes / 4;
  float *Buffer;
  TRY(hipMalloc(&Buffer, Count * sizeof(float)));
  TRY(hipMemcpy(Buffer, makePinned(1), Count * sizeof(float), hipMemcpyDefault));
}
