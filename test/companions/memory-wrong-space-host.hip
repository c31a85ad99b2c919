// The host reads device memory. AMD GPUs with a large BAR allow that.
//
// REQUIRES: nvidia
// RUN: %{lint} hip-memory-wrong-space
// RUN: %{run}
// FAILS: nvidia => crashed: {{.*}}

#include "gate.h"

void faulty() {
  const unsigned char *OnDevice = makeOnDevice(1);
  expectValue(OnDevice[0], 1);
}

// The fix: copy the data to the host.
void fixed() {
  const unsigned char *OnDevice = makeOnDevice(1);
  unsigned char Value;
  TRY(hipMemcpy(&Value, OnDevice, 1, hipMemcpyDefault));
  expectValue(Value, 1);
}
