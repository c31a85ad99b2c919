// A task takes a pooled stream by the thread's last device, then runs on its
// own.
//
// REQUIRES: two-devices
// RUN: %{lint} hip-stream-from-current-device
// RUN: %{run}
// FAILS: nvidia || hip-7.2+ => the launch returned hipErrorInvalid{{(Resource)?}}Handle
// FAILS: amd => the kernel ran on device 0, not 1

#include "companion.h"

hipStream_t Streams[2];

void makeStreams() {
  for (int Device : {1, 0}) {
    TRY(hipSetDevice(Device));
    Streams[Device] = makeStream();
  }
}

struct Task {
  int Device;
  Output Out;
  hipStream_t Stream;
};

void claimStream(Task &T) {
  int ThreadDevice;
  TRY(hipGetDevice(&ThreadDevice));
  T.Stream = Streams[ThreadDevice];
}

void run(Task &T) {
  claimStream(T);
  TRY(hipSetDevice(T.Device));
  fill<<<1, 64, 0, T.Stream>>>(T.Out, 0);
  expectRanOn(T.Device, T.Stream);
}

void faulty() {
  makeStreams();
  Task T{static_cast<int>(input(1)), makeOutput(1), nullptr};
  run(T);
}

// The fix: take the stream by the task's device.
void runOnOwnStream(Task &T) {
  T.Stream = Streams[T.Device];
  TRY(hipSetDevice(T.Device));
  fill<<<1, 64, 0, T.Stream>>>(T.Out, 0);
  expectRanOn(T.Device, T.Stream);
}

void fixed() {
  makeStreams();
  Task T{static_cast<int>(input(1)), makeOutput(1), nullptr};
  runOnOwnStream(T);
  expectFilled(T.Out);
}
