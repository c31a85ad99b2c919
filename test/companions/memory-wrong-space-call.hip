// A call that takes device memory is given pageable host memory.
//
// RUN: %{lint} hip-memory-wrong-space
// RUN: %{run}
// FAILS: amd || nvidia => hipFree returned hipErrorInvalidValue

#include "gate.h"

#include <stdlib.h>

void faulty() {
  void *Buffer = malloc(Bytes);
  TRY(hipFree(Buffer));
}

// The fix: each allocator frees its own memory.
void fixed() {
  void *Buffer = malloc(Bytes);
  free(Buffer);
}
