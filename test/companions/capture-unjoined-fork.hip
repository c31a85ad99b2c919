// A second stream joins the capture and gets work, and the capture ends without
// waiting for it.
//
// RUN: %{lint} hip-capture-unjoined-fork
// RUN: %{run}
// FAILS: amd || nvidia => hipStreamEndCapture returned hipErrorStreamCaptureUnjoined

#include "companion.h"

void faulty() {
  const Output Out = makeOutput(8);
  hipEvent_t Event;
  TRY(hipEventCreate(&Event));
  const hipStream_t Side = makeStream(), Stream = beginCapture();
  fill<<<4, 64, 0, Stream>>>(Out, 0);
  TRY(hipEventRecord(Event, Stream));
  TRY(hipStreamWaitEvent(Side, Event, 0));
  fill<<<4, 64, 0, Side>>>(Out, 4);
  hipGraph_t Graph;
  TRY(hipStreamEndCapture(Stream, &Graph));
  replay(Graph, Stream, Out);
  expectFilled(Out);
}

// The fix: join the stream again before the end.
void fixed() {
  const Output Out = makeOutput(8);
  hipEvent_t Event;
  TRY(hipEventCreate(&Event));
  const hipStream_t Side = makeStream(), Stream = beginCapture();
  fill<<<4, 64, 0, Stream>>>(Out, 0);
  TRY(hipEventRecord(Event, Stream));
  TRY(hipStreamWaitEvent(Side, Event, 0));
  fill<<<4, 64, 0, Side>>>(Out, 4);
  TRY(hipEventRecord(Event, Side));
  TRY(hipStreamWaitEvent(Stream, Event, 0));
  hipGraph_t Graph;
  TRY(hipStreamEndCapture(Stream, &Graph));
  replay(Graph, Stream, Out);
  expectFilled(Out);
}
