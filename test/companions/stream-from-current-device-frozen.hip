// A static keeps the stream of whichever device was current at the first call.
//
// REQUIRES: two-devices
// RUN: %{lint} hip-stream-from-current-device
// RUN: %{run}
// FAILS: nvidia || hip-7.2+ => the launch returned hipErrorInvalid{{(Resource)?}}Handle

#include "companion.h"

hipStream_t sharedStream() {
  static const hipStream_t Stream = makeStream();
  return Stream;
}

void faulty() {
  const Output Out = makeOutput(2);
  for (int Device = 0; Device < 2; ++Device) {
    TRY(hipSetDevice(Device));
    fill<<<1, 64, 0, sharedStream()>>>(Out, Device);
    expectLaunched();
  }
  expectFilled(Out);
}

// The fix: one stream for each device.
hipStream_t deviceStream() {
  static hipStream_t Streams[2];
  int Device;
  TRY(hipGetDevice(&Device));
  if (!Streams[Device])
    Streams[Device] = makeStream();
  return Streams[Device];
}

void fixed() {
  const Output Out = makeOutput(2);
  for (int Device = 0; Device < 2; ++Device) {
    TRY(hipSetDevice(Device));
    fill<<<1, 64, 0, deviceStream()>>>(Out, Device);
    expectLaunched();
  }
  expectFilled(Out);
}
