// Stands in for rocPRIM.
#pragma once
#pragma clang system_header

// An installed rocPRIM has this header, and no stand-in is made for a test of it.
#if __has_include(<rocprim/detail/various.hpp>)
#include <rocprim/rocprim.hpp>
#else
#include <hip/hip_runtime.h>

#include <iterator>
#include <limits>

namespace rocprim {
#define HIP_TIDY_EACH(name, Result)                                            \
  template <class T = void> struct name { template <class U> __host__ __device__ Result operator()(const U &, const U &) const; };
HIP_TIDY_EACH(plus, U) HIP_TIDY_EACH(minus, U) HIP_TIDY_EACH(multiplies, U) HIP_TIDY_EACH(maximum, U)
HIP_TIDY_EACH(minimum, U) HIP_TIDY_EACH(less, bool) HIP_TIDY_EACH(greater, bool) HIP_TIDY_EACH(equal_to, bool)
#undef HIP_TIDY_EACH
struct default_config {};
struct empty_type {};
template <unsigned...> struct kernel_config {};
template <class T> struct double_buffer {
  double_buffer();
  double_buffer(T *, T *);
  T *current() const, *alternate() const;
  void swap();
};
#define HIP_TIDY_EACH(name)                                                    \
  template <class T> struct name { __host__ __device__ explicit name(T); };    \
  template <class T> name<T> make_##name(T);
HIP_TIDY_EACH(counting_iterator) HIP_TIDY_EACH(constant_iterator)
#undef HIP_TIDY_EACH
template <class I, class F, class T = void> struct transform_iterator { transform_iterator(I, F); };
template <class I, class F> transform_iterator<I, F> make_transform_iterator(I, F);
struct discard_iterator {};
discard_iterator make_discard_iterator();

#define HIP_TIDY_EACH(name) template <class... A> __device__ void name(A &&...);
struct collective {
  struct storage_type { int words[1]; };
  HIP_TIDY_EACH(reduce) HIP_TIDY_EACH(inclusive_scan) HIP_TIDY_EACH(exclusive_scan) HIP_TIDY_EACH(load)
  HIP_TIDY_EACH(store) HIP_TIDY_EACH(sort) HIP_TIDY_EACH(sort_desc)
};
#undef HIP_TIDY_EACH
#define HIP_TIDY_EACH(name) template <class T, auto...> struct name : collective {};
HIP_TIDY_EACH(block_reduce) HIP_TIDY_EACH(block_scan) HIP_TIDY_EACH(block_load) HIP_TIDY_EACH(block_store)
HIP_TIDY_EACH(block_sort) HIP_TIDY_EACH(block_radix_sort) HIP_TIDY_EACH(warp_reduce) HIP_TIDY_EACH(warp_scan)
#undef HIP_TIDY_EACH

// The stream has a default, so the parameters before it must be spelled out.
#define HIP_TIDY_ALGORITHM(name, ...)                                          \
  template <class Config = default_config, class A = int, class B = int, class C = int, class D = int, class E = int, \
            class F = int, class G = int>                                      \
  hipError_t name(void *temporary_storage, size_t &, __VA_ARGS__, hipStream_t = 0, bool = false);
HIP_TIDY_ALGORITHM(reduce, A, B, size_t, C = {}) HIP_TIDY_ALGORITHM(reduce, A, B, C, size_t, D = {})
HIP_TIDY_ALGORITHM(inclusive_scan, A, B, size_t, C = {}) HIP_TIDY_ALGORITHM(exclusive_scan, A, B, C, size_t, D = {})
HIP_TIDY_ALGORITHM(segmented_reduce, A, B, unsigned, C, C, D = {}, E = {})
HIP_TIDY_ALGORITHM(reduce_by_key, A, B, size_t, C, D, E, F = {}, G = {})
HIP_TIDY_ALGORITHM(run_length_encode, A, unsigned, B, C, D) HIP_TIDY_ALGORITHM(unique, A, B, C, size_t, D = {})
HIP_TIDY_ALGORITHM(select, A, B, C, D, size_t) HIP_TIDY_ALGORITHM(select, A, B, C, size_t, D)
HIP_TIDY_ALGORITHM(merge_sort, A, B, size_t, C = {}) HIP_TIDY_ALGORITHM(merge_sort, A, B, C, D, size_t, E = {})
#define HIP_TIDY_SORT(name, ...)                                               \
  HIP_TIDY_ALGORITHM(name, __VA_ARGS__, size_t, unsigned = 0, unsigned = 0)    \
  HIP_TIDY_ALGORITHM(segmented_##name, __VA_ARGS__, unsigned, unsigned, G, G, unsigned = 0, unsigned = 0)
#define HIP_TIDY_EACH(order)                                                   \
  HIP_TIDY_SORT(radix_sort_keys##order, A *, B) HIP_TIDY_SORT(radix_sort_keys##order, double_buffer<A> &) \
  HIP_TIDY_SORT(radix_sort_pairs##order, A *, B, C, D)                         \
  HIP_TIDY_SORT(radix_sort_pairs##order, double_buffer<A> &, double_buffer<B> &)
HIP_TIDY_EACH() HIP_TIDY_EACH(_desc)
#undef HIP_TIDY_EACH
#undef HIP_TIDY_SORT
#undef HIP_TIDY_ALGORITHM
} // namespace rocprim
#endif
