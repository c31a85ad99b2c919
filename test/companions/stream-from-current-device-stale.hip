// The device is read before the switch, and picks the stream after it.
//
// REQUIRES: two-devices
// RUN: %{lint} hip-stream-from-current-device
// RUN: %{run}
// FAILS: nvidia || hip-7.2+ => the launch returned hipErrorInvalid{{(Resource)?}}Handle

#include "companion.h"

hipStream_t Streams[2];

void makeStreams() {
  for (int Device : {1, 0}) {
    TRY(hipSetDevice(Device));
    Streams[Device] = makeStream();
  }
}

void fillOn(int Target, Output Out) {
  int Current;
  TRY(hipGetDevice(&Current));
  TRY(hipSetDevice(Target));
  fill<<<1, 64, 0, Streams[Current]>>>(Out, 0);
  expectLaunched();
}

void faulty() {
  makeStreams();
  fillOn(input(1), makeOutput(1));
}

// The fix: pick the stream by the device that is selected.
void fixed() {
  makeStreams();
  const Output Out = makeOutput(1);
  const int Target = input(1);
  TRY(hipSetDevice(Target));
  fill<<<1, 64, 0, Streams[Target]>>>(Out, 0);
  expectFilled(Out);
}
