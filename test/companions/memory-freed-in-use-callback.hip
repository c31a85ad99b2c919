// A callback's data is freed before the callback runs, and the next allocation
// gets the same memory.
//
// RUN: %{lint} hip-memory-freed-in-use
// RUN: %{run}
// FAILS: amd || nvidia => the result is {{-?[0-9]+}}, not 1

#include "gate.h"

#include <atomic>
#include <stdlib.h>

static std::atomic<int> Seen;
static void look(void *Data) { Seen = *static_cast<int *>(Data); }

void faulty() {
  const hipStream_t Stream = makeStream();
  int *Data = static_cast<int *>(malloc(sizeof(int)));
  *Data = 1;
  holdBack(Stream);
  TRY(hipLaunchHostFunc(Stream, look, Data));
  free(Data);
  *static_cast<volatile int *>(malloc(sizeof(int))) = 3;
  TRY(hipStreamSynchronize(Stream));
  expectValue(Seen.load(), 1);
}

// The fix: wait for the callback first.
void fixed() {
  const hipStream_t Stream = makeStream();
  int *Data = static_cast<int *>(malloc(sizeof(int)));
  *Data = 1;
  holdBack(Stream);
  TRY(hipLaunchHostFunc(Stream, look, Data));
  TRY(hipStreamSynchronize(Stream));
  free(Data);
  *static_cast<volatile int *>(malloc(sizeof(int))) = 3;
  TRY(hipStreamSynchronize(Stream));
  expectValue(Seen.load(), 1);
}
