// CUDA takes a priority as a launch attribute. AMD's runtime refuses the
// launch.
//
// REQUIRES: extended-launch
// RUN: %{lint} hip-launch-rejected-attribute
// RUN: %{run}
// FAILS: hip-7.2 => hipLaunchKernelEx returned hipErrorInvalidConfiguration
// FAILS: amd => hipLaunchKernelEx returned hipErrorInvalid{{Configuration|Value}}

#include "companion.h"

void faulty() {
  const Output Out = makeOutput(8);
  hipLaunchAttribute Attribute{};
  Attribute.id = hipLaunchAttributePriority;
  Attribute.val.priority = 0;
  const hipLaunchConfig_t Config{8, 64, 0, nullptr, &Attribute, 1};
  TRY(hipLaunchKernelEx(&Config, fill, Out, uint64_t{0}));
  expectFilled(Out);
}

// The fix: give the priority to the stream.
void fixed() {
  const Output Out = makeOutput(8);
  hipStream_t Stream;
  TRY(hipStreamCreateWithPriority(&Stream, hipStreamNonBlocking, 0));
  const hipLaunchConfig_t Config{8, 64, 0, Stream, nullptr, 0};
  TRY(hipLaunchKernelEx(&Config, fill, Out, uint64_t{0}));
  expectFilled(Out);
}
