// Works until a thread runs tasks for two GPUs.
#include <hip/hip_runtime.h>

extern hipStream_t pool[16];
__global__ void advance(float *state);

struct Task {
  int device;
  float *state;
};

static hipStream_t pooledStream() {
  int device = 0;
  (void)hipGetDevice(&device);
  return pool[device];
}

void run(const Task &task) {
  hipStream_t stream = pooledStream();
  (void)hipSetDevice(task.device);
  advance<<<32, 256, 0, stream>>>(task.state);
}
