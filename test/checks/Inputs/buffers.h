#pragma once
#include "common.h"

__global__ void produce(float *out) { out[threadIdx.x] = 1; }
__global__ void consume(float *in, float *out) {
  out[threadIdx.x] = in[threadIdx.x];
}

inline hipStream_t nonBlocking() {
  hipStream_t stream;
  MUST(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
  return stream;
}

inline float *onDevice(size_t count) {
  float *data;
  MUST(hipMalloc(&data, count * sizeof(float)));
  return data;
}

inline float *pinned(size_t count) {
  float *data;
  MUST(hipHostMalloc(&data, count * sizeof(float)));
  return data;
}

inline void handOver(hipStream_t from, hipStream_t to, hipEvent_t event) {
  MUST(hipEventRecord(event, from));
  MUST(hipStreamWaitEvent(to, event, 0));
}

constexpr auto Up = hipMemcpyHostToDevice, Down = hipMemcpyDeviceToHost;

// Makes a function large enough to be summarised.
#define TEN(x) x x x x x x x x x x
#define PADDING(n) TEN(TEN(n = n * 3 + 1; n = n / 2;))
