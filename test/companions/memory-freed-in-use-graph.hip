// A graph copies from the address that it has captured. That memory is freed,
// and the next allocation gets it.
//
// REQUIRES: executes
// RUN: %{lint} hip-memory-freed-in-use
// RUN: %{run}
// FAILS: amd || nvidia => {{the result is [0-9]+, not 1|crashed: .*|.* returned hipError.*}}

#include "gate.h"

void faulty() {
  unsigned char *Source = makeOnDevice(1), *Result = makePinned(0);
  const hipStream_t Stream = beginCapture();
  copy(Result, Source, Stream);
  hipGraph_t Graph;
  TRY(hipStreamEndCapture(Stream, &Graph));
  hipGraphExec_t Executable;
  TRY(hipGraphInstantiateWithFlags(&Executable, Graph, 0));
  TRY(hipFree(Source));
  makeOnDevice(3);
  TRY(hipGraphLaunch(Executable, Stream));
  TRY(hipStreamSynchronize(Stream));
  expectValue(Result[0], 1);
}

// The fix: keep the memory for as long as the graph.
void fixed() {
  unsigned char *Source = makeOnDevice(1), *Result = makePinned(0);
  const hipStream_t Stream = beginCapture();
  copy(Result, Source, Stream);
  hipGraph_t Graph;
  TRY(hipStreamEndCapture(Stream, &Graph));
  hipGraphExec_t Executable;
  TRY(hipGraphInstantiateWithFlags(&Executable, Graph, 0));
  makeOnDevice(3);
  TRY(hipGraphLaunch(Executable, Stream));
  TRY(hipStreamSynchronize(Stream));
  expectValue(Result[0], 1);
}
