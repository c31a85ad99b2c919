// A launch on device 0's stream while device 1 is current. Up to HIP 6.4 it
// runs on the stream's device.
//
// REQUIRES: two-devices
// RUN: %{lint} hip-stream-device-mismatch
// RUN: %{run}
// FAILS: nvidia || hip-7.2+ => the launch returned hipErrorInvalid{{(Resource)?}}Handle

#include "companion.h"

void faulty() {
  const Output Out = makeOutput(1);
  TRY(hipSetDevice(0));
  const hipStream_t Stream = makeStream();
  TRY(hipSetDevice(1));
  fill<<<1, 64, 0, Stream>>>(Out, 0);
  expectFilled(Out);
}

// The fix: select the stream's device first.
void fixed() {
  const Output Out = makeOutput(1);
  TRY(hipSetDevice(0));
  const hipStream_t Stream = makeStream();
  TRY(hipSetDevice(1));
  TRY(hipSetDevice(0));
  fill<<<1, 64, 0, Stream>>>(Out, 0);
  expectFilled(Out);
}
