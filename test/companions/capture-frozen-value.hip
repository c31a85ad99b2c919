// A step counter is passed by value under capture, so each launch of the graph
// repeats the first step.
//
// REQUIRES: executes
// RUN: %{lint} hip-capture-frozen-value
// RUN: %{run}
// FAILS: executes => the work covered 1 of 4 elements

#include "companion.h"

__global__ void mark(Output Out, unsigned Step) { Out.Elements[Step] = 1; }

static hipGraphExec_t endCapture(hipStream_t Stream) {
  hipGraph_t Graph;
  hipGraphExec_t Executable;
  TRY(hipStreamEndCapture(Stream, &Graph));
  TRY(hipGraphInstantiateWithFlags(&Executable, Graph, 0));
  return Executable;
}

void faulty() {
  const Output Out = makeOutput(4);
  unsigned Step = 0;
  const hipStream_t Stream = beginCapture();
  mark<<<1, 1, 0, Stream>>>(Out, Step);
  const hipGraphExec_t Executable = endCapture(Stream);
  for (; Step < 4; ++Step)
    TRY(hipGraphLaunch(Executable, Stream));
  expectFilled(Out);
}

// The fix: the counter is in device memory, and the graph advances it.
__global__ void markNext(Output Out, unsigned *Step) {
  Out.Elements[(*Step)++] = 1;
}

void fixed() {
  const Output Out = makeOutput(4);
  unsigned *Step;
  TRY(hipMalloc(&Step, sizeof *Step));
  TRY(hipMemset(Step, 0, sizeof *Step));
  TRY(hipDeviceSynchronize());
  const hipStream_t Stream = beginCapture();
  markNext<<<1, 1, 0, Stream>>>(Out, Step);
  const hipGraphExec_t Executable = endCapture(Stream);
  for (unsigned Launch = 0; Launch < 4; ++Launch)
    TRY(hipGraphLaunch(Executable, Stream));
  expectFilled(Out);
}
