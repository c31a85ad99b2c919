// Stands in for PyTorch's checks and its macros for attributes.
#pragma once
#pragma clang system_header

#include <hip/hip_version.h>

// Extensions rely on the standard headers that PyTorch brings in.
#include <algorithm>
#include <array>
#include <atomic>
#include <cassert>
#include <cfloat>
#include <chrono>
#include <climits>
#include <cmath>
#include <complex>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <deque>
#include <fstream>
#include <functional>
#include <iomanip>
#include <iostream>
#include <limits>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <numeric>
#include <optional>
#include <queue>
#include <random>
#include <set>
#include <sstream>
#include <string>
#include <thread>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <variant>
#include <vector>

// A ROCm build of PyTorch passes these to every extension.
#ifndef USE_ROCM
#define USE_ROCM 1
#endif
#ifndef ROCM_VERSION
#define ROCM_VERSION (HIP_VERSION_MAJOR * 10000 + HIP_VERSION_MINOR * 100)
#endif
#define TORCH_VERSION_MAJOR 2
#define TORCH_VERSION_MINOR 14
#define TORCH_VERSION_PATCH 0

#define C10_API
#define C10_EXPORT
#define C10_IMPORT
#define C10_HIDDEN
#define C10_NOINLINE
#define C10_CUDA_API
#define TORCH_API
#define TORCH_CUDA_CPP_API
#define TORCH_CUDA_CU_API
#define C10_UNUSED [[maybe_unused]]
#define C10_NODISCARD [[nodiscard]]
#define C10_ALWAYS_INLINE inline
#define C10_RESTRICT __restrict
#define C10_LIKELY(x) (x)
#define C10_UNLIKELY(x) (x)
#ifdef __HIP__
#define C10_HOST __attribute__((host))
#define C10_DEVICE __attribute__((device))
#else
#define C10_HOST
#define C10_DEVICE
#endif
#define C10_HOST_DEVICE C10_HOST C10_DEVICE
#define C10_WARP_SIZE 64
#define C10_MAX_THREADS_PER_BLOCK(threads) (threads)
#define C10_COMPILE_TIME_MAX_GPUS 16
#define C10_DIAGNOSTIC_PUSH_AND_IGNORED_IF_DEFINED(warning)
#define C10_DIAGNOSTIC_POP()
#define C10_DISABLE_COPY_AND_ASSIGN(Class) Class(const Class &) = delete; Class &operator=(const Class &) = delete
#define C10_LAUNCH_BOUNDS_0
#define C10_LAUNCH_BOUNDS_1(threads) __launch_bounds__(threads)
#define C10_LAUNCH_BOUNDS_2(threads, blocks) __launch_bounds__(threads)
#define C10_CONCATENATE_IMPL(a, b) a##b
#define C10_CONCATENATE(a, b) C10_CONCATENATE_IMPL(a, b)
#define C10_STRINGIZE_IMPL(x) #x
#define C10_STRINGIZE(x) C10_STRINGIZE_IMPL(x)
#define CUDA_KERNEL_ASSERT(...) ((void)0)
#define CUDA_KERNEL_ASSERT_MSG(...) ((void)0)

namespace c10 {
struct Error : std::exception {
  const char *what() const noexcept override, *what_without_backtrace() const;
  const std::string &msg() const;
};
struct OutOfMemoryError : Error {};
namespace detail {
template <class... A> [[noreturn]] void torchCheckFail(const A &...);
struct Message { template <class T> const Message &operator<<(const T &) const { return *this; } };
struct Fatal { [[noreturn]] void operator&(const Message &); };
} // namespace detail
template <class... A> std::string str(const A &...);
} // namespace c10

#define TORCH_CHECK(holds, ...) if (!(holds)) { ::c10::detail::torchCheckFail(__VA_ARGS__); }
#define TORCH_CHECK_WITH(kind, ...) TORCH_CHECK(__VA_ARGS__)
#define TORCH_CHECK_INDEX TORCH_CHECK
#define TORCH_CHECK_VALUE TORCH_CHECK
#define TORCH_CHECK_TYPE TORCH_CHECK
#define TORCH_CHECK_NOT_IMPLEMENTED TORCH_CHECK
#define TORCH_INTERNAL_ASSERT TORCH_CHECK
#define TORCH_INTERNAL_ASSERT_DEBUG_ONLY TORCH_CHECK
#define STD_TORCH_CHECK TORCH_CHECK
#define AT_CHECK TORCH_CHECK
#define CAFFE_ENFORCE TORCH_CHECK
#define TORCH_CHECK_ARG TORCH_CHECK
#define AT_ASSERT(...) do { TORCH_CHECK(__VA_ARGS__) } while (false)
#define AT_ASSERTM AT_ASSERT
#define AT_ERROR(...) ::c10::detail::torchCheckFail(__VA_ARGS__)
#define C10_THROW_ERROR(kind, text) ::c10::detail::torchCheckFail(text)
#define TORCH_WARN(...) ((void)0);
#define TORCH_WARN_ONCE TORCH_WARN
#define TORCH_WARN_DEPRECATION TORCH_WARN
#define HIP_TIDY_CHECK(holds) (holds) ? (void)0 : ::c10::detail::Fatal() & ::c10::detail::Message()
#define TORCH_CHECK_EQ(a, b) HIP_TIDY_CHECK((a) == (b))
#define TORCH_CHECK_NE(a, b) HIP_TIDY_CHECK((a) != (b))
#define TORCH_CHECK_LE(a, b) HIP_TIDY_CHECK((a) <= (b))
#define TORCH_CHECK_LT(a, b) HIP_TIDY_CHECK((a) < (b))
#define TORCH_CHECK_GE(a, b) HIP_TIDY_CHECK((a) >= (b))
#define TORCH_CHECK_GT(a, b) HIP_TIDY_CHECK((a) > (b))
#define TORCH_CHECK_NOTNULL(pointer) (pointer)
#define TORCH_DCHECK_EQ TORCH_CHECK_EQ
#define TORCH_DCHECK_NE TORCH_CHECK_NE
#define TORCH_DCHECK_LE TORCH_CHECK_LE
#define TORCH_DCHECK_LT TORCH_CHECK_LT
#define TORCH_DCHECK_GE TORCH_CHECK_GE
#define TORCH_DCHECK_GT TORCH_CHECK_GT
#ifndef CHECK
#define CHECK(holds) HIP_TIDY_CHECK(holds)
#endif
#ifndef CHECK_EQ
#define CHECK_EQ TORCH_CHECK_EQ
#define CHECK_NE TORCH_CHECK_NE
#define CHECK_LE TORCH_CHECK_LE
#define CHECK_LT TORCH_CHECK_LT
#define CHECK_GE TORCH_CHECK_GE
#define CHECK_GT TORCH_CHECK_GT
#endif
#ifndef DCHECK
#define DCHECK(holds) HIP_TIDY_CHECK(holds)
#endif
#ifndef LOG
#define LOG(severity) ::c10::detail::Message()
#define VLOG(level) ::c10::detail::Message()
#endif
