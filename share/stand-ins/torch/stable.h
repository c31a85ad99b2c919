// Stands in for PyTorch's stable ABI.
#pragma once
#pragma clang system_header

#include "api.h"
#ifndef HIP_TIDY_REAL_TORCH
using AOTITorchError = int32_t;
using StableIValue = uint64_t;
extern "C" {
AOTITorchError aoti_torch_get_current_cuda_stream(int32_t, void **), aoti_torch_get_current_device_index(int32_t *),
    torch_set_current_cuda_stream(void *, int32_t), torch_cuda_stream_synchronize(void *, int32_t),
    torch_get_cuda_stream_from_pool(bool, int32_t, void **);
}

namespace torch::headeronly { using namespace c10; }

namespace torch::stable {
using c10::Device, c10::DeviceType, c10::ScalarType;
class Tensor {
  void *handle_;

public:
  Tensor();
  Tensor(const Tensor &);
  Tensor &operator=(const Tensor &);
  ~Tensor();
  int64_t size(int64_t) const, stride(int64_t) const, numel() const, dim() const, storage_offset() const;
  size_t element_size() const;
  c10::IntArrayRef sizes() const, strides() const;
  bool defined() const, is_cuda() const, is_cpu() const, is_contiguous() const;
  int32_t get_device_index() const;
  int8_t get_device() const;
  Device device() const;
  ScalarType scalar_type() const;
  void *data_ptr() const, *mutable_data_ptr() const;
  const void *const_data_ptr() const;
  template <class T> T *mutable_data_ptr() const;
  template <class T> const T *const_data_ptr() const;
};
#define HIP_TIDY_EACH(name) template <class... A> Tensor name(const Tensor &, const A &...);
HIP_TIDY_EACH(empty_like) HIP_TIDY_EACH(contiguous) HIP_TIDY_EACH(clone) HIP_TIDY_EACH(narrow) HIP_TIDY_EACH(transpose)
HIP_TIDY_EACH(fill_) HIP_TIDY_EACH(zero_) HIP_TIDY_EACH(copy_) HIP_TIDY_EACH(to) HIP_TIDY_EACH(flatten)
HIP_TIDY_EACH(squeeze) HIP_TIDY_EACH(unsqueeze) HIP_TIDY_EACH(select) HIP_TIDY_EACH(matmul) HIP_TIDY_EACH(sum)
#undef HIP_TIDY_EACH
#define HIP_TIDY_EACH(name) template <class... A> Tensor name(const Tensor &, c10::IntArrayRef, const A &...);
HIP_TIDY_EACH(new_empty) HIP_TIDY_EACH(new_zeros) HIP_TIDY_EACH(view) HIP_TIDY_EACH(reshape) HIP_TIDY_EACH(pad)
#undef HIP_TIDY_EACH
template <class... A> Tensor empty(c10::IntArrayRef, const A &...);

namespace accelerator {
using DeviceIndex = int32_t;
struct DeviceGuard {
  explicit DeviceGuard(DeviceIndex);
  ~DeviceGuard();
  void set_index(DeviceIndex);
};
struct Stream {
  int64_t id() const;
  void *nativeHandle() const;

private:
  void *handle_;
};
Stream getCurrentStream(DeviceIndex);
DeviceIndex getCurrentDeviceIndex();
} // namespace accelerator

namespace detail {
struct StableLibrary {
  template <class... A> StableLibrary &def(A &&...);
  template <class... A> StableLibrary &impl(A &&...);
};
} // namespace detail
} // namespace torch::stable

#define STABLE_TORCH_LIBRARY(name, m)                                          \
  static void C10_CONCATENATE(STABLE_TORCH_LIBRARY_init_, __COUNTER__)(::torch::stable::detail::StableLibrary & m)
#define STABLE_TORCH_LIBRARY_FRAGMENT STABLE_TORCH_LIBRARY
#define STABLE_TORCH_LIBRARY_IMPL(name, key, m) STABLE_TORCH_LIBRARY(name, m)
#define TORCH_BOX(...) (__VA_ARGS__)
#define TORCH_ERROR_CODE_CHECK(...) TORCH_CHECK((__VA_ARGS__) == 0)
#define STD_CUDA_CHECK(...) do { TORCH_CHECK((__VA_ARGS__) == 0) } while (false)
#define STD_CUDA_KERNEL_LAUNCH_CHECK() STD_CUDA_CHECK(hipGetLastError())
#define THO_DISPATCH_SWITCH AT_DISPATCH_SWITCH
#define THO_DISPATCH_CASE AT_DISPATCH_CASE
#endif
