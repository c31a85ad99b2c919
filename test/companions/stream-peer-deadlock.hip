// Two kernels wait for each other, and the host waits for the first before it
// launches the second. The first gives up after some seconds, and writes
// nothing; without that bound the program would hang.
//
// REQUIRES: executes
// RUN: %{lint} hip-stream-peer-deadlock
// RUN: %{run}
// FAILS: executes => the work covered 1 of 2 elements

#include "companion.h"

__global__ void meet(volatile unsigned char *Mine, volatile unsigned char *Peer,
                     unsigned char *Met) {
  *Mine = 1;
  __threadfence_system();
  const long long GiveUp = clock64() + 4'000'000'000;
  while (*Peer == 0)
    if (clock64() > GiveUp)
      return;
  *Met = 1;
}

void faulty() {
  const Output Out = makeOutput(2), Flags = makeOutput(2);
  const hipStream_t Streams[] = {makeStream(), makeStream()};
  for (int Rank = 0; Rank < 2; ++Rank) {
    meet<<<1, 1, 0, Streams[Rank]>>>(
        &Flags.Elements[Rank], &Flags.Elements[1 - Rank], &Out.Elements[Rank]);
    TRY(hipStreamSynchronize(Streams[Rank]));
  }
  expectFilled(Out);
}

// The fix: launch both before waiting for either.
void fixed() {
  const Output Out = makeOutput(2), Flags = makeOutput(2);
  const hipStream_t Streams[] = {makeStream(), makeStream()};
  for (int Rank = 0; Rank < 2; ++Rank)
    meet<<<1, 1, 0, Streams[Rank]>>>(
        &Flags.Elements[Rank], &Flags.Elements[1 - Rank], &Out.Elements[Rank]);
  expectFilled(Out);
}
