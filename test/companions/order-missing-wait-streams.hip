// One stream writes a buffer, and another reads it without waiting.
//
// RUN: %{lint} hip-order-missing-wait
// RUN: %{run}
// FAILS: amd || nvidia => the result is 0, not 1

#include "gate.h"

void faulty() {
  unsigned char *Input = makePinned(1), *Shared = makeOnDevice(0);
  unsigned char *Result = makePinned(2);
  const hipStream_t Writer = makeStream(), Reader = makeStream();
  holdBack(Writer);
  copy(Shared, Input, Writer);
  copy(Result, Shared, Reader);
  TRY(hipStreamSynchronize(Reader));
  expectValue(Result[0], 1);
}

// The fix: the reader waits for an event of the writer.
void fixed() {
  unsigned char *Input = makePinned(1), *Shared = makeOnDevice(0);
  unsigned char *Result = makePinned(2);
  const hipStream_t Writer = makeStream(), Reader = makeStream();
  holdBack(Writer);
  copy(Shared, Input, Writer);
  handOver(Writer, Reader);
  copy(Result, Shared, Reader);
  TRY(hipStreamSynchronize(Reader));
  expectValue(Result[0], 1);
}
