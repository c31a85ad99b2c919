// A cooperative launch with no query, on a device that has none. The variable
// is the runtime's own switch for that.
//
// REQUIRES: amd
// RUN: %{lint} hip-device-unchecked-capability --strict
// RUN: export GPU_ENABLE_COOP_GROUPS=0
// RUN: %{run}
// FAILS: amd => hipLaunchCooperativeKernel returned hipErrorLaunchFailure

#include "companion.h"

void faulty() {
  Output Out = makeOutput(8);
  uint64_t First = 0;
  void *Arguments[] = {&Out, &First};
  TRY(hipLaunchCooperativeKernel(reinterpret_cast<const void *>(fill), 8, 64,
                                 Arguments, 0, nullptr));
  expectFilled(Out);
}

// The fix: ask first, and have another way to do the work.
void fixed() {
  Output Out = makeOutput(8);
  uint64_t First = 0;
  void *Arguments[] = {&Out, &First};
  int Supported;
  TRY(hipDeviceGetAttribute(&Supported, hipDeviceAttributeCooperativeLaunch,
                            0));
  if (Supported)
    TRY(hipLaunchCooperativeKernel(reinterpret_cast<const void *>(fill), 8, 64,
                                   Arguments, 0, nullptr));
  else
    fill<<<8, 64>>>(Out, 0);
  expectFilled(Out);
}
