// Stands in for the algorithms of cooperative groups.
#pragma once
#pragma clang system_header

#include <cooperative_groups.h>

namespace cooperative_groups {
#define HIP_TIDY_EACH(name) template <class T> struct name { __device__ T operator()(T, T) const; };
HIP_TIDY_EACH(plus) HIP_TIDY_EACH(less) HIP_TIDY_EACH(greater) HIP_TIDY_EACH(bit_and) HIP_TIDY_EACH(bit_or)
#undef HIP_TIDY_EACH
#define HIP_TIDY_EACH(name) template <class G, class T, class... A> __device__ T name(const G &, T, A...);
HIP_TIDY_EACH(reduce) HIP_TIDY_EACH(inclusive_scan) HIP_TIDY_EACH(exclusive_scan) HIP_TIDY_EACH(memcpy_async)
#undef HIP_TIDY_EACH
template <class G> __device__ void wait(const G &);
} // namespace cooperative_groups
