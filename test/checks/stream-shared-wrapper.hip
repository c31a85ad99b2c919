// RUN: %{check} hip-stream-device-mismatch
// The searches for the correct calls of a wrapper leave some for the faulty one.
#include "common.h"

struct Queue {
  hipStream_t stream;
};
static void run(const Queue *queue) { k<<<1, 64, 0, queue->stream>>>(); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: the stream can belong to another device than the current one

#define ON_EACH(device)                                                        \
  for (int step = 0; step < steps; ++step)                                     \
    for (int gpu = 0; gpu < gpus; ++gpu) {                                     \
      MUST(hipSetDevice(device));                                              \
      run(queues[gpu][step % 2]);                                              \
    }
#define FOUR(x) x x x x

void pipeline(int gpus, int steps) {
  Queue *queues[8][2];
  for (int gpu = 0; gpu < gpus; ++gpu)
    for (Queue *&queue : queues[gpu]) {
      MUST(hipSetDevice(gpu));
      queue = new Queue{newStream()};
    }
  FOUR(ON_EACH(gpu))
  ON_EACH(0)
  // CHECK: :[[@LINE-1]]:{{.*}} note: the device is selected here
}
