// What a companion is written with. It defines two halves, and each is run in a
// process of its own. A half that returns has worked.

#ifndef HIP_TIDY_COMPANIONS_COMPANION_H
#define HIP_TIDY_COMPANIONS_COMPANION_H

#include <hip/hip_runtime.h>
#include <stdint.h>

/// The pattern that hip-tidy reports.
void faulty();
/// The same work, done as hip-tidy advises.
void fixed();

/// Ends the half, and says in one line how it failed.
[[noreturn, gnu::format(printf, 1, 2)]] void fail(const char *Format, ...);
[[noreturn]] void failCall(const char *Call, hipError_t Error);

/// Ends the half with "NAME returned ERROR" unless the call succeeds.
#define TRY(...)                                                               \
  do {                                                                         \
    if (const hipError_t Error = static_cast<hipError_t>(__VA_ARGS__))         \
      failCall(#__VA_ARGS__, Error);                                           \
  } while (false)

/// The elements that a half has to write, all zero at first. An output of up to
/// 2^20 elements is pinned host memory, which the host and every GPU can reach.
struct Output {
  unsigned char *Elements;
  uint64_t Size;
};

Output makeOutput(uint64_t Size);

/// Returns its argument. hip-tidy cannot see that, so a function that is called
/// with the result is judged for any input, as a library's is.
uint64_t input(uint64_t Value);

__device__ inline uint64_t blockNumber() {
  return (uint64_t{blockIdx.z} * gridDim.y + blockIdx.y) * gridDim.x +
         blockIdx.x;
}

__device__ inline unsigned blocksInCluster() {
#if __CUDA_ARCH__ >= 900
  return __clusterSizeInBlocks();
#elif defined(__gfx1250__) || defined(__gfx1251__)
  return __builtin_amdgcn_cluster_workgroup_max_flat_id() + 1;
#else
  return 1;
#endif
}

/// Each block writes one element, counting from First.
[[maybe_unused]] static __global__ void fill(Output Out, uint64_t First) {
  if (threadIdx.x == 0 && First + blockNumber() < Out.Size)
    Out.Elements[First + blockNumber()] = 1;
}

/// Fails if a launch with <<<>>>, which returns nothing, was refused.
void expectLaunched();

/// Fails unless every element is written once the GPUs are idle. The simulated
/// device executes nothing, so there one block has to have been dispatched for
/// each element.
void expectFilled(Output Out);

/// Fails unless every element holds that value of blocksInCluster().
void expectClusters(Output Out, unsigned Blocks);

/// Fails unless the last kernel, launched on that stream, ran on that device.
void expectRanOn(int Device, hipStream_t Stream);

/// Forgets all work done so far and launches a graph: Out then holds what the
/// graph does, and no more.
void replay(hipGraph_t Graph, hipStream_t Stream, Output Out);

// What only a dispatch packet shows. These check nothing on hardware.

void expectDispatchedCooperatively();
void expectDispatchedInAnyOrder();

// These are inline so that hip-tidy sees them.

inline hipStream_t makeStream() {
  hipStream_t Stream;
  TRY(hipStreamCreateWithFlags(&Stream, hipStreamNonBlocking));
  return Stream;
}

inline hipStream_t
beginCapture(hipStreamCaptureMode Mode = hipStreamCaptureModeGlobal) {
  const hipStream_t Stream = makeStream();
  TRY(hipStreamBeginCapture(Stream, Mode));
  return Stream;
}

inline void endCaptureAndReplay(hipStream_t Stream, Output Out) {
  expectLaunched();
  hipGraph_t Graph;
  TRY(hipStreamEndCapture(Stream, &Graph));
  replay(Graph, Stream, Out);
}

/// The handle that module launches take, for the current device.
template <typename Kernel> hipFunction_t functionOf(Kernel *Symbol) {
  hipFunction_t Function;
  TRY(hipGetFuncBySymbol(&Function, reinterpret_cast<const void *>(Symbol)));
  return Function;
}

#endif // HIP_TIDY_COMPANIONS_COMPANION_H
