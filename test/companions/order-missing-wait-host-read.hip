// The host reads pinned memory before the download into it has run.
//
// RUN: %{lint} hip-order-missing-wait
// RUN: %{run}
// FAILS: amd || nvidia => the result is 0, not 1

#include "gate.h"

void faulty() {
  unsigned char *Source = makeOnDevice(1), *Result = makePinned(0);
  const hipStream_t Stream = makeStream();
  holdBack(Stream);
  copy(Result, Source, Stream);
  expectValue(Result[0], 1);
}

// The fix: wait for the stream first.
void fixed() {
  unsigned char *Source = makeOnDevice(1), *Result = makePinned(0);
  const hipStream_t Stream = makeStream();
  holdBack(Stream);
  copy(Result, Source, Stream);
  TRY(hipStreamSynchronize(Stream));
  expectValue(Result[0], 1);
}
