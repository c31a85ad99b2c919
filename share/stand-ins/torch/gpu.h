// Stands in for PyTorch's GPU headers, in both spellings. Beside an installed
// PyTorch, it adds only the HIP spellings, which CPU packages lack.
#pragma once
#pragma clang system_header

#include <cuda_runtime.h>

#include "api.h"
#ifdef HIP_TIDY_REAL_TORCH
#include <c10/cuda/CUDAGuard.h>
#else
// PyTorch's context header brings these in.
#include "../blaslt.h"
#include "../solver.h"
#include "../sparse.h"

namespace c10::cuda {
struct CUDAStream {
  explicit CUDAStream(Stream);
  hipStream_t stream() const;
  operator hipStream_t() const;
  operator Stream() const;
  Stream unwrap() const;
  Device device() const;
  DeviceIndex device_index() const;
  StreamId id() const;
  DeviceType device_type() const;
  int priority() const;
  void synchronize() const;
  bool query() const, operator==(const CUDAStream &) const, operator!=(const CUDAStream &) const;

private:
  Stream stream_;
};
CUDAStream getCurrentCUDAStream(DeviceIndex = -1), getDefaultCUDAStream(DeviceIndex = -1),
    getStreamFromPool(bool = false, DeviceIndex = -1), getStreamFromExternal(hipStream_t, DeviceIndex);
void setCurrentCUDAStream(CUDAStream), set_device(DeviceIndex), device_synchronize(), stream_synchronize(hipStream_t);
inline void memcpy_and_sync(void *to, const void *from, int64_t bytes, hipMemcpyKind kind, hipStream_t stream) {
  (void)hipMemcpyWithStream(to, from, bytes, kind, stream);
}
DeviceIndex current_device(), device_count(), ExchangeDevice(DeviceIndex), MaybeExchangeDevice(DeviceIndex);
hipError_t GetDevice(DeviceIndex *), SetDevice(DeviceIndex), MaybeSetDevice(DeviceIndex);
HIP_TIDY_DEVICE_GUARD(CUDAGuard, DeviceIndex)
HIP_TIDY_DEVICE_GUARD(OptionalCUDAGuard, DeviceIndex)
HIP_TIDY_STREAM_GUARD(CUDAStreamGuard)
HIP_TIDY_STREAM_GUARD(OptionalCUDAStreamGuard)

enum class CaptureStatus { None, Active, Invalidated };
inline CaptureStatus currentStreamCaptureStatusMayInitCtx() {
  hipStreamCaptureStatus status;
  (void)hipStreamIsCapturing(getCurrentCUDAStream(), &status);
  return CaptureStatus(status);
}
struct CUDAStreamCaptureModeGuard {
  CUDAStreamCaptureModeGuard(hipStreamCaptureMode mode) : mode_(mode) { (void)hipThreadExchangeStreamCaptureMode(&mode_); }
  ~CUDAStreamCaptureModeGuard() { (void)hipThreadExchangeStreamCaptureMode(&mode_); }

private:
  hipStreamCaptureMode mode_;
};
namespace CUDACachingAllocator {
Allocator *get();
void *raw_alloc(size_t), *raw_alloc_with_stream(size_t, hipStream_t);
void raw_delete(void *), emptyCache(), recordStream(const DataPtr &, CUDAStream);
} // namespace CUDACachingAllocator
namespace compat {
using ::abs, ::ceil, ::copysign, ::exp, ::floor, ::log, ::log1p, ::pow, ::sqrt, ::tan, ::tanh, std::max, std::min;
template <class T> C10_DEVICE T rsqrt(T);
} // namespace compat
} // namespace c10::cuda

namespace at {
struct PhiloxCudaState {
  PhiloxCudaState() = default;
  PhiloxCudaState(uint64_t, uint64_t);
  union { uint64_t val; int64_t *ptr; } seed_, offset_;
  uint64_t offset_intragraph_;
  bool captured_;
};
struct CUDAGeneratorImpl {
  PhiloxCudaState philox_cuda_state(uint64_t);
  std::pair<uint64_t, uint64_t> philox_engine_inputs(uint64_t);
  uint64_t current_seed() const, get_offset() const;
  void set_offset(uint64_t);
  std::mutex mutex_;
};
namespace native {
template <class T, class I> C10_DEVICE void fastAtomicAdd(T *, I, I, T, bool);
bool canUse32BitIndexMath(const TensorBase &, int64_t = INT32_MAX);
namespace memory { template <class T, int N> struct alignas(sizeof(T) * N) aligned_vector { T val[N]; }; }
namespace cuda_utils {
template <class T> C10_DEVICE T WarpReduceSum(T);
template <class T> C10_DEVICE T BlockReduceSum(T, T *);
} // namespace cuda_utils
} // namespace native
} // namespace at

namespace at::cuda {
using namespace c10::cuda;
hipblasHandle_t getCurrentCUDABlasHandle();
void *getCurrentCUDABlasLtHandle(), *getCurrentCUDASparseHandle(), *getCurrentCUDASolverDnHandle();
hipDataType ScalarTypeToCudaDataType(ScalarType);
Allocator *getCUDADeviceAllocator(), *getPinnedMemoryAllocator();
namespace blas {
template <class T, class... A> void gemm(A... args) { (void)hipblasGemmEx(getCurrentCUDABlasHandle(), args...); }
} // namespace blas
int warp_size();
int64_t getNumGPUs();
bool is_available(), canDeviceAccessPeer(DeviceIndex, DeviceIndex);
inline CaptureStatus currentStreamCaptureStatus() { return currentStreamCaptureStatusMayInitCtx(); }
template <class T> C10_HOST_DEVICE T ATenCeilDiv(T a, T b) { return (a + b - 1) / b; }
inline dim3 getApplyBlock(int threads = 512) { return dim3(threads); }
bool getApplyGrid(uint64_t, dim3 &, DeviceIndex, int = 512);

// The handle is made by the first record(). Until then, waits do nothing.
struct CUDAEvent {
  CUDAEvent(unsigned = 0) {}
  void record() { record(getCurrentCUDAStream()); }
  void record(const CUDAStream &stream) {
    CUDAGuard guard(stream.device_index());
    if (!event_)
      (void)hipEventCreate(&event_);
    (void)hipEventRecord(event_, stream);
  }
  void recordOnce(const CUDAStream &stream) {
    if (!event_)
      record(stream);
  }
  void block(const CUDAStream &stream) {
    if (event_)
      (void)hipStreamWaitEvent(stream, event_, 0);
  }
  void synchronize() const {
    if (event_)
      (void)hipEventSynchronize(event_);
  }
  bool query() const { return !event_ || hipEventQuery(event_) == hipSuccess; }
  bool isCreated() const { return event_; }
  DeviceIndex device_index() const;
  float elapsed_time(const CUDAEvent &) const;
  hipEvent_t event() const { return event_; }
  operator hipEvent_t() const { return event_; }

private:
  hipEvent_t event_ = nullptr;
};
struct CUDAGraph {
  CUDAGraph();
  void capture_begin(), capture_end(), replay(), reset();
};
namespace philox { C10_HOST_DEVICE std::tuple<uint64_t, uint64_t> unpack(PhiloxCudaState); }

namespace detail {
const Generator &getDefaultCUDAGenerator(DeviceIndex = -1);
using native::canUse32BitIndexMath;
constexpr int CUDA_NUM_THREADS = 1024;
inline int GET_BLOCKS(int64_t count, int64_t threads = CUDA_NUM_THREADS) {
  TORCH_CHECK(count > 0 && (count - 1) / threads < INT32_MAX);
  return (count - 1) / threads + 1;
}
template <class T, class Index> struct TensorInfo {
  T *data;
  Index sizes[25], strides[25];
  int dims;
  int collapseDims(int = -1);
  void reduceDim(int);
};
template <class T, class Index, int Dims> struct IndexToOffset {
  static C10_HOST_DEVICE Index get(Index, const TensorInfo<T, Index> &);
};
template <class T, class Index> TensorInfo<T, Index> getTensorInfo(const TensorBase &);
} // namespace detail
} // namespace at::cuda

template <class T, class V> C10_DEVICE T gpuAtomicAdd(T *, V);
template <class T, class V> C10_DEVICE T gpuAtomicMax(T *, V);
template <class T, class V> C10_DEVICE T gpuAtomicMin(T *, V);
template <class T, class V> C10_DEVICE void gpuAtomicAddNoReturn(T *, V);
template <class T, class V> C10_DEVICE T gpuAtomicMul(T *, V);

// Many extensions have their own copies of these. A pack lets theirs be preferred.
template <class T, class... V>
C10_DEVICE std::enable_if_t<std::is_class_v<T> || sizeof(T) < 4 || std::is_same_v<T, int64_t>, T> atomicAdd(T *, V...);
template <class T, class... A> C10_HOST_DEVICE T THCCeilDiv(T a, T b, A...) { return (a + b - 1) / b; }
#ifndef WARP_SHFL_XOR
template <class T, class... A> C10_DEVICE T WARP_SHFL(T, A...);
template <class T, class... A> C10_DEVICE T WARP_SHFL_XOR(T, A...);
template <class T, class... A> C10_DEVICE T WARP_SHFL_UP(T, A...);
template <class T, class... A> C10_DEVICE T WARP_SHFL_DOWN(T, A...);
template <class... A> C10_DEVICE unsigned long long WARP_BALLOT(A...);
#endif
#ifdef __HIP__
template <class... A> C10_DEVICE c10::Half __ldg(const c10::Half *, A...);
#endif

#define C10_CUDA_CHECK(...) do { TORCH_CHECK((__VA_ARGS__) == 0) } while (false)
#define C10_CUDA_CHECK_WARN(...) ((void)(__VA_ARGS__))
#define C10_CUDA_IGNORE_ERROR C10_CUDA_CHECK_WARN
#define C10_CUDA_ERROR_HANDLED(...) (__VA_ARGS__)
#define C10_CUDA_KERNEL_LAUNCH_CHECK() C10_CUDA_CHECK(hipGetLastError())
#define AT_CUDA_CHECK C10_CUDA_CHECK
#define AT_CUDA_DRIVER_CHECK C10_CUDA_CHECK
#define TORCH_CUDABLAS_CHECK C10_CUDA_CHECK
#define TORCH_CUDASPARSE_CHECK C10_CUDA_CHECK
#define TORCH_CUSOLVER_CHECK C10_CUDA_CHECK
#define THCudaCheck C10_CUDA_CHECK
#define CUDA_KERNEL_LOOP_TYPE(i, n, Index)                                     \
  for (Index i = blockIdx.x * blockDim.x + threadIdx.x; i < (n); i += blockDim.x * gridDim.x)
#define CUDA_KERNEL_LOOP(i, n) CUDA_KERNEL_LOOP_TYPE(i, n, int)
#endif

namespace at::cuda {
hipDeviceProp_t *getCurrentDeviceProperties(), *getDeviceProperties(c10::DeviceIndex);
}

namespace c10::hip {
using namespace c10::cuda;
using HIPStream = cuda::CUDAStream;
using HIPGuard = cuda::CUDAGuard;
using OptionalHIPGuard = cuda::OptionalCUDAGuard;
using HIPStreamGuard = cuda::CUDAStreamGuard;
#ifndef HIP_TIDY_REAL_TORCH
using HIPStreamMasqueradingAsCUDA = HIPStream;
using HIPGuardMasqueradingAsCUDA = HIPGuard;
using OptionalHIPGuardMasqueradingAsCUDA = OptionalHIPGuard;
using HIPStreamGuardMasqueradingAsCUDA = HIPStreamGuard;
using OptionalHIPStreamGuardMasqueradingAsCUDA = cuda::OptionalCUDAStreamGuard;
namespace HIPCachingAllocator = cuda::CUDACachingAllocator;
HIPStream getCurrentHIPStream(DeviceIndex = -1), getCurrentHIPStreamMasqueradingAsCUDA(DeviceIndex = -1),
    getDefaultHIPStream(DeviceIndex = -1), getDefaultHIPStreamMasqueradingAsCUDA(DeviceIndex = -1),
    getStreamFromPoolMasqueradingAsCUDA(bool = false, DeviceIndex = -1),
    getStreamFromExternalMasqueradingAsCUDA(hipStream_t, DeviceIndex);
void setCurrentHIPStream(HIPStream), setCurrentHIPStreamMasqueradingAsCUDA(HIPStream);
#endif
} // namespace c10::hip
namespace at {
namespace hip { using namespace c10::hip; }
namespace cuda { using namespace c10::hip; }
} // namespace at
#ifndef HIP_TIDY_REAL_TORCH
namespace torch::cuda { using namespace at::cuda; }
#endif

#ifndef C10_HIP_CHECK
#define C10_HIP_CHECK C10_CUDA_CHECK
#endif
#define C10_HIP_KERNEL_LAUNCH_CHECK C10_CUDA_KERNEL_LAUNCH_CHECK
