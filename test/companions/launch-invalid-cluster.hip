// Clusters of two blocks do not divide a grid of seven.
//
// REQUIRES: clusters
// RUN: %{lint} hip-launch-invalid-cluster
// RUN: %{run}
// FAILS: nvidia => hipLaunchKernelEx returned hipErrorInvalidClusterSize
// FAILS: amd => hipLaunchKernelEx returned hipErrorInvalidConfiguration

#include "companion.h"

void faulty() {
  const Output Out = makeOutput(7);
  hipLaunchAttribute Attribute{};
  Attribute.id = hipLaunchAttributeClusterDimension;
  Attribute.val.clusterDim = {2, 1, 1};
  const hipLaunchConfig_t Config{7, 64, 0, nullptr, &Attribute, 1};
  TRY(hipLaunchKernelEx(&Config, fill, Out, uint64_t{0}));
  expectFilled(Out);
}

// The fix: round the grid up to whole clusters.
void fixed() {
  const Output Out = makeOutput(7);
  hipLaunchAttribute Attribute{};
  Attribute.id = hipLaunchAttributeClusterDimension;
  Attribute.val.clusterDim = {2, 1, 1};
  const hipLaunchConfig_t Config{8, 64, 0, nullptr, &Attribute, 1};
  TRY(hipLaunchKernelEx(&Config, fill, Out, uint64_t{0}));
  expectFilled(Out);
}
