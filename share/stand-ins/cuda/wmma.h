// Stands in for the matrix operations of a warp.
#pragma once
#pragma clang system_header

#include <cuda_fp16.h>

namespace nvcuda::wmma {
struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
namespace precision { using tf32 = float; }
enum layout_t { mem_row_major, mem_col_major };
template <class Use, int M, int N, int K, class T, class Layout = void> struct fragment {
  static constexpr int num_elements = 8;
  T x[num_elements];
};
#define HIP_TIDY_EACH(name) template <class... A> __device__ void name(A &&...);
HIP_TIDY_EACH(fill_fragment) HIP_TIDY_EACH(load_matrix_sync) HIP_TIDY_EACH(store_matrix_sync) HIP_TIDY_EACH(mma_sync)
#undef HIP_TIDY_EACH
} // namespace nvcuda::wmma
