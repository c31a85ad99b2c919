// RUN: %{check} hip-stream-device-mismatch --prefixes=STRICT Strict=true --both
// A new stream that is stored with a device must have been made on that device.
#include "common.h"

struct Worker { int device; hipStream_t stream; };
Worker *newWorker(int device) {
  Worker *worker = new Worker{};
  worker->device = device;
  worker->stream = newStream();
  // STRICT: :[[@LINE-1]]:{{.*}} warning: the stream can belong to another device than the one that it is stored with
  return worker;
}

static hipStream_t table[16][4];
hipStream_t lookUp(int device, int slot) {
  if (!table[device][slot])
    MUST(hipStreamCreate(&table[device][slot]));
    // STRICT: :[[@LINE-1]]:{{.*}} warning: the stream can belong to another device than the one that it is stored with
  return table[device][slot];
}
hipStream_t selects(int device, int slot) {
  if (currentDevice() != device)
    MUST(hipSetDevice(device));
  MUST(hipStreamCreate(&table[device][slot]));
  return table[device][slot];
}
int physical(int device);
void maps(int device) {
  if (const int real = physical(device); real != currentDevice())
    MUST(hipSetDevice(real));
  MUST(hipStreamCreate(&table[device][0]));
}
void bySlot(int slot) { MUST(hipStreamCreate(&table[0][slot])); }

struct Pipeline { int devices[2]; hipStream_t streams[2]; };
Pipeline *newPipeline(const int *devices, bool select) {
  Pipeline *p = new Pipeline{};
  for (int i = 0; i < 2; ++i)
    p->devices[i] = devices[i];
  for (int i = 0; i < 2; ++i)
    if (select) {
      MUST(hipSetDevice(p->devices[i]));
      p->streams[i] = newStream();
    } else {
      p->streams[i] = newStream();
      // STRICT: :[[@LINE-1]]:{{.*}} warning: the stream can belong to another device than the one that it is stored with
    }
  return p;
}
