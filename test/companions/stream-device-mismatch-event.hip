// An event of device 0 is recorded on a stream of device 1.
//
// REQUIRES: two-devices
// RUN: %{lint} hip-stream-device-mismatch
// RUN: %{run}
// FAILS: amd || nvidia => hipEventRecord returned hipErrorInvalid{{(Resource)?}}Handle

#include "companion.h"

void faulty() {
  const Output Out = makeOutput(1);
  hipEvent_t Done;
  TRY(hipSetDevice(0));
  TRY(hipEventCreate(&Done));
  TRY(hipSetDevice(1));
  const hipStream_t Stream = makeStream();
  fill<<<1, 64, 0, Stream>>>(Out, 0);
  TRY(hipEventRecord(Done, Stream));
  expectFilled(Out);
}

// The fix: create the event after selecting the device.
void fixed() {
  const Output Out = makeOutput(1);
  hipEvent_t Done;
  TRY(hipSetDevice(1));
  TRY(hipEventCreate(&Done));
  const hipStream_t Stream = makeStream();
  fill<<<1, 64, 0, Stream>>>(Out, 0);
  TRY(hipEventRecord(Done, Stream));
  expectFilled(Out);
}
