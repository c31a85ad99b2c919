// Two owners each free one buffer.
//
// RUN: %{lint} hip-memory-freed-in-use
// RUN: %{run}
// FAILS: amd || nvidia => hipFree returned hipErrorInvalidValue

#include "gate.h"

void faulty() {
  unsigned char *Buffer = makeOnDevice(0), *Copy = Buffer;
  TRY(hipFree(Copy));
  TRY(hipFree(Buffer));
}

// The fix: the buffer has one owner.
void fixed() {
  unsigned char *Buffer = makeOnDevice(0);
  TRY(hipFree(Buffer));
}
