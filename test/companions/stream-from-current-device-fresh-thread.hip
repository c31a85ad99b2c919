// A new thread starts on device 0, whatever its creator selected, so its work
// goes to the wrong GPU and no call fails.
//
// REQUIRES: two-devices
// RUN: %{lint} hip-stream-from-current-device
// RUN: %{run}
// FAILS: amd || nvidia => the kernel ran on device 0, not 1

#include "companion.h"
#include <thread>

hipStream_t Streams[2];

void makeStreams() {
  for (int Device : {1, 0}) {
    TRY(hipSetDevice(Device));
    Streams[Device] = makeStream();
  }
}

void faulty() {
  makeStreams();
  const Output Out = makeOutput(1);
  TRY(hipSetDevice(1));
  hipStream_t Stream;
  std::thread([&] {
    int Device;
    TRY(hipGetDevice(&Device));
    Stream = Streams[Device];
    fill<<<1, 64, 0, Stream>>>(Out, 0);
    expectLaunched();
  }).join();
  expectRanOn(1, Stream);
  expectFilled(Out);
}

// The fix: the thread selects the device first.
void fixed() {
  makeStreams();
  const Output Out = makeOutput(1);
  TRY(hipSetDevice(1));
  hipStream_t Stream;
  std::thread([&] {
    TRY(hipSetDevice(1));
    int Device;
    TRY(hipGetDevice(&Device));
    Stream = Streams[Device];
    fill<<<1, 64, 0, Stream>>>(Out, 0);
    expectLaunched();
  }).join();
  expectRanOn(1, Stream);
  expectFilled(Out);
}
