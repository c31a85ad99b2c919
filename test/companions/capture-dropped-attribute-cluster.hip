// Cluster dimensions given to hipLaunchKernelEx on a capturing stream. CUDA
// keeps them, which makes it the control.
//
// REQUIRES: clusters
// RUN: %{lint} hip-capture-dropped-attribute
// RUN: %{run}
// FAILS: hip-7.13+ && !hip-7.18+ => the blocks saw clusters of 1, not 2

#include "companion.h"

__global__ void noteCluster(Output Out) {
  Out.Elements[blockIdx.x] = blocksInCluster();
}

void faulty() {
  const Output Out = makeOutput(8);
  const hipStream_t Stream = beginCapture();
  hipLaunchAttribute Attribute{};
  Attribute.id = hipLaunchAttributeClusterDimension;
  Attribute.val.clusterDim = {2, 1, 1};
  const hipLaunchConfig_t Config{8, 64, 0, Stream, &Attribute, 1};
  TRY(hipLaunchKernelEx(&Config, noteCluster, Out));
  endCaptureAndReplay(Stream, Out);
  expectClusters(Out, 2);
}

// The fix: the kernel carries the shape.
__global__ void __cluster_dims__(2, 1, 1) notePair(Output Out) {
  Out.Elements[blockIdx.x] = blocksInCluster();
}

void fixed() {
  const Output Out = makeOutput(8);
  const hipStream_t Stream = beginCapture();
  notePair<<<8, 64, 0, Stream>>>(Out);
  endCaptureAndReplay(Stream, Out);
  expectClusters(Out, 2);
}
