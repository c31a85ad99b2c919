// What a companion for a race is written with. A gate holds the first piece of
// work back, so that the second overtakes it in every run unless it has to
// wait.

#ifndef HIP_TIDY_COMPANIONS_GATE_H
#define HIP_TIDY_COMPANIONS_GATE_H

#include "companion.h"
#include <string.h>
#include <unistd.h>

/// A copy of this size goes to a copy engine, which the simulated device has.
constexpr size_t Bytes = 1 << 20;

// These are inline so that hip-tidy sees them.

/// Holds back the stream's later work. The gate gives up after two seconds.
inline void holdBack(hipStream_t Stream) {
  TRY(hipLaunchHostFunc(Stream, [](void *) { sleep(2); }, nullptr));
}

inline unsigned char *makePinned(int Value) {
  void *Memory;
  TRY(hipHostMalloc(&Memory, Bytes, hipHostMallocPortable));
  memset(Memory, Value, Bytes);
  return static_cast<unsigned char *>(Memory);
}

inline unsigned char *makeOnDevice(int Value) {
  void *Memory;
  TRY(hipMalloc(&Memory, Bytes));
  TRY(hipMemcpy(Memory, makePinned(Value), Bytes, hipMemcpyDefault));
  return static_cast<unsigned char *>(Memory);
}

inline void copy(void *To, const void *From, hipStream_t Stream) {
  TRY(hipMemcpyAsync(To, From, Bytes, hipMemcpyDefault, Stream));
}

/// Makes a stream's later work wait for the earlier work of another.
inline void handOver(hipStream_t From, hipStream_t To) {
  hipEvent_t Event;
  TRY(hipEventCreate(&Event));
  TRY(hipEventRecord(Event, From));
  TRY(hipStreamWaitEvent(To, Event, 0));
}

inline void expectValue(int Found, int Wanted) {
  if (Found != Wanted)
    fail("the result is %d, not %d", Found, Wanted);
}

#endif // HIP_TIDY_COMPANIONS_GATE_H
