// gfx942 is taken to mean eight dies. The simulated gfx942 is an MI300A, with
// six, so a grid meant to cover the compute units die by die leaves some out.
//
// REQUIRES: simulated, gfx942, hip-7.0+
// RUN: %{lint} hip-device-assumed-topology
// RUN: %{run}
// FAILS: gfx942 => the work covered 224 of 228 elements

#include "companion.h"
#include <string.h>

hipDeviceProp_t properties() {
  hipDeviceProp_t Properties;
  TRY(hipGetDeviceProperties(&Properties, 0));
  return Properties;
}

void faulty() {
  const hipDeviceProp_t Properties = properties();
  const Output Out = makeOutput(Properties.multiProcessorCount);
  int Dies = 1;
  if (strncmp(Properties.gcnArchName, "gfx942", 6) == 0)
    Dies = 8;
  fill<<<dim3(Properties.multiProcessorCount / Dies, Dies), 64>>>(Out, 0);
  expectFilled(Out);
}

// The fix: ask the device.
void fixed() {
  const hipDeviceProp_t Properties = properties();
  const Output Out = makeOutput(Properties.multiProcessorCount);
  int Dies;
  TRY(hipDeviceGetAttribute(&Dies, hipDeviceAttributeNumberOfXccs, 0));
  fill<<<dim3(Properties.multiProcessorCount / Dies, Dies), 64>>>(Out, 0);
  expectFilled(Out);
}
