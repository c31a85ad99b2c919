// The host reuses pinned memory before the upload from it has run.
//
// RUN: %{lint} hip-order-missing-wait
// RUN: %{run}
// FAILS: amd || nvidia => the result is 3, not 1

#include "gate.h"

void faulty() {
  unsigned char *Input = makePinned(1), *Shared = makeOnDevice(0);
  unsigned char *Result = makePinned(2);
  const hipStream_t Stream = makeStream();
  holdBack(Stream);
  copy(Shared, Input, Stream);
  Input[0] = 3;
  copy(Result, Shared, Stream);
  TRY(hipStreamSynchronize(Stream));
  expectValue(Result[0], 1);
}

// The fix: wait for the upload first.
void fixed() {
  unsigned char *Input = makePinned(1), *Shared = makeOnDevice(0);
  unsigned char *Result = makePinned(2);
  const hipStream_t Stream = makeStream();
  holdBack(Stream);
  copy(Shared, Input, Stream);
  TRY(hipStreamSynchronize(Stream));
  Input[0] = 3;
  copy(Result, Shared, Stream);
  TRY(hipStreamSynchronize(Stream));
  expectValue(Result[0], 1);
}
