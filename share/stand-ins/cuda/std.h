// Stands in for libcu++ with the host's standard library.
#pragma once
#pragma clang system_header

#include <hip/hip_runtime.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cfloat>
#include <climits>
#include <cmath>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>

namespace cuda {
namespace std { using namespace ::std; }
using ::std::memory_order, ::std::memory_order_relaxed, ::std::memory_order_acquire, ::std::memory_order_release,
    ::std::memory_order_acq_rel, ::std::memory_order_seq_cst;
enum thread_scope { thread_scope_system, thread_scope_device, thread_scope_block, thread_scope_thread };
#define HIP_TIDY_EACH(name) template <class... A> __host__ __device__ T name(A &&...) const;
template <class T, thread_scope = thread_scope_system> struct atomic {
  T value;
  atomic() = default;
  __host__ __device__ atomic(T);
  HIP_TIDY_EACH(load) HIP_TIDY_EACH(store) HIP_TIDY_EACH(exchange) HIP_TIDY_EACH(fetch_add) HIP_TIDY_EACH(fetch_sub)
  HIP_TIDY_EACH(fetch_min) HIP_TIDY_EACH(fetch_max) HIP_TIDY_EACH(fetch_or) HIP_TIDY_EACH(compare_exchange_strong)
};
#undef HIP_TIDY_EACH
template <class T, thread_scope Scope = thread_scope_system> using atomic_ref = atomic<T, Scope>;
} // namespace cuda
