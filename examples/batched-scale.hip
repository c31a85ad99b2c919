// Fails from 65536 batches on, but only on some GPUs.
#include <hip/hip_runtime.h>

__global__ void scale(float *data, float factor) {
  data[blockIdx.z * size_t(blockDim.x) + threadIdx.x] *= factor;
}

void scaleBatches(float *data, int batches, float factor) {
  const dim3 grid(1, 1, batches);
  scale<<<grid, 256>>>(data, factor);
}
