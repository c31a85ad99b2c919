// Runs in clusters of two when launched, and without them when replayed.
#include <hip/hip_runtime.h>

__global__ void exchange(float *tiles);

static hipError_t launchInPairs(float *tiles, hipStream_t stream) {
  hipLaunchAttribute pairs{};
  pairs.id = hipLaunchAttributeClusterDimension;
  pairs.val.clusterDim = {2, 1, 1};
  const hipLaunchConfig_t config{dim3(16), dim3(128), 0, stream, &pairs, 1};
  return hipLaunchKernelEx(&config, exchange, tiles);
}

hipGraph_t record(float *tiles, hipStream_t stream) {
  hipGraph_t graph = nullptr;
  (void)hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal);
  (void)launchInPairs(tiles, stream);
  (void)hipStreamEndCapture(stream, &graph);
  return graph;
}
