// An upload is on a non-blocking stream, and the download that needs it is on
// the default stream.
//
// RUN: %{lint} hip-order-wrong-stream
// RUN: %{run}
// FAILS: amd || nvidia => the result is 0, not 1

#include "gate.h"

void faulty() {
  unsigned char *Input = makePinned(1), *Shared = makeOnDevice(0);
  unsigned char *Result = makePinned(2);
  const hipStream_t Stream = makeStream();
  holdBack(Stream);
  copy(Shared, Input, Stream);
  copy(Result, Shared, nullptr);
  TRY(hipStreamSynchronize(nullptr));
  expectValue(Result[0], 1);
}

// The fix: put both on one stream.
void fixed() {
  unsigned char *Input = makePinned(1), *Shared = makeOnDevice(0);
  unsigned char *Result = makePinned(2);
  const hipStream_t Stream = makeStream();
  holdBack(Stream);
  copy(Shared, Input, Stream);
  copy(Result, Shared, Stream);
  TRY(hipStreamSynchronize(Stream));
  expectValue(Result[0], 1);
}
