// The captures that api_differential.py makes each call in. hip-tidy sees what
// is in this file, and not what is in scenes.cpp.

#ifndef HIP_TIDY_TEST_COMPANIONS_SCENES_H
#define HIP_TIDY_TEST_COMPANIONS_SCENES_H

#include <hip/hip_runtime.h>

/// Valid arguments, made anew for each call.
struct Operands {
  void *Memory, *Source, *Pinned, *Registered, *Managed, *Pooled, *Pageable;
  const void *Symbol, *Kernel;
  hipFunction_t Function;
  hipMemPool_t Pool;
  hipGraph_t Graph;
  hipGraphExec_t Executable;
  hipGraphNode_t Node;
  hipCtx_t Context;
  hipHostFn_t HostFunction;
  hipStreamCallback_t Callback;
};
extern Operands Given;
extern const size_t Bytes;

/// A valid object of a type that a call reads, and zeroes for any other type.
void *objectOf(const char *Type);

struct Scene {
  hipStream_t Origin, Other;
  hipEvent_t Event;
};

inline Scene makeScene(unsigned OriginFlags) {
  Scene S;
  (void)hipSetDevice(0);
  (void)hipStreamCreateWithFlags(&S.Origin, OriginFlags);
  (void)hipStreamCreate(&S.Other);
  (void)hipEventCreate(&S.Event);
  return S;
}

/// Puts work on the origin, and makes the other stream a fork of it.
inline void forkOther(const Scene &S) {
  (void)hipMemsetAsync(Given.Source, 0, Bytes, S.Origin);
  (void)hipEventRecord(S.Event, S.Origin);
  (void)hipStreamWaitEvent(S.Other, S.Event, 0);
}

/// The origin gets work of its own, so that work on a fork is a second leaf.
inline void continueOrigin(const Scene &S) {
  (void)hipMemsetAsync(Given.Source, 0, Bytes, S.Origin);
}

inline void setThreadMode(hipStreamCaptureMode Mode) {
  (void)hipThreadExchangeStreamCaptureMode(&Mode);
}

/// What a program has seen.
struct Outcome {
  hipError_t Call, End;
  hipGraph_t Graph;
  Scene Used;
};
extern Outcome Seen;

#endif // HIP_TIDY_TEST_COMPANIONS_SCENES_H
