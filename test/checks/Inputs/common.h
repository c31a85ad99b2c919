#pragma once
#include <hip/hip_runtime.h>

#include <cstdint>
#include <cstdlib>

#define MUST(call)                                                             \
  do {                                                                         \
    if ((call) != hipSuccess)                                                  \
      std::abort();                                                            \
  } while (0)
#define REQUIRE(condition)                                                     \
  if (!(condition))                                                            \
  std::abort()
#define MIN(a, b) ((a) < (b) ? (a) : (b))

__global__ void k();
__global__ void fill(float *data);

class DeviceGuard {
public:
  explicit DeviceGuard(int wanted) {
    MUST(hipGetDevice(&previous_));
    MUST(hipSetDevice(wanted));
  }
  ~DeviceGuard() { (void)hipSetDevice(previous_); }

private:
  int previous_ = 0;
};

inline int currentDevice() {
  int device = 0;
  MUST(hipGetDevice(&device));
  return device;
}

inline hipStream_t newStream() {
  hipStream_t stream;
  MUST(hipStreamCreate(&stream));
  return stream;
}

inline void begin(hipStream_t stream,
                  hipStreamCaptureMode mode = hipStreamCaptureModeGlobal) {
  MUST(hipStreamBeginCapture(stream, mode));
}

inline hipGraph_t end(hipStream_t stream) {
  hipGraph_t graph;
  MUST(hipStreamEndCapture(stream, &graph));
  return graph;
}
