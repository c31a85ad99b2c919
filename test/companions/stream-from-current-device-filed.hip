// A stream that was received is filed under the current device, which is not
// its own.
//
// REQUIRES: two-devices
// RUN: %{lint} hip-stream-from-current-device
// RUN: %{run}
// FAILS: nvidia || hip-7.2+ => the launch returned hipErrorInvalid{{(Resource)?}}Handle

#include "companion.h"

hipStream_t Filed[2];

/// Hands over a stream of device 0 while device 1 is current, then uses each
/// stream on the device that it is filed under.
void exercise(void (*Adopt)(hipStream_t)) {
  const Output Out = makeOutput(1);
  const hipStream_t Stream = makeStream();
  TRY(hipSetDevice(1));
  Adopt(Stream);
  const int Device = Filed[0] ? 0 : 1;
  TRY(hipSetDevice(Device));
  fill<<<1, 64, 0, Filed[Device]>>>(Out, 0);
  expectFilled(Out);
}

void adopt(hipStream_t Stream) {
  int Device;
  TRY(hipGetDevice(&Device));
  Filed[Device] = Stream;
}

void faulty() { exercise(adopt); }

// The fix: ask the stream for its device.
void adoptByOwner(hipStream_t Stream) {
  int Device;
  TRY(hipStreamGetDevice(Stream, &Device));
  Filed[Device] = Stream;
}

void fixed() { exercise(adoptByOwner); }
