// Stands in for rocBLAS.
#pragma once
#pragma clang system_header

// An installed rocBLAS has this header, and no stand-in is made for a test of it.
#if __has_include(<rocblas/internal/rocblas-version.h>)
#include <rocblas/rocblas.h>
#else
#include "library.h"

typedef struct _rocblas_handle *rocblas_handle;
typedef int32_t rocblas_int;
typedef int64_t rocblas_stride;
typedef struct rocblas_half { uint16_t data; } rocblas_half;
typedef struct rocblas_bfloat16 { uint16_t data; } rocblas_bfloat16;
typedef struct rocblas_float_complex { float x, y; } rocblas_float_complex;
typedef struct rocblas_double_complex { double x, y; } rocblas_double_complex;
typedef enum {
  rocblas_status_success, rocblas_status_invalid_handle, rocblas_status_not_implemented, rocblas_status_invalid_pointer,
  rocblas_status_invalid_size, rocblas_status_memory_error, rocblas_status_internal_error, rocblas_status_perf_degraded,
  rocblas_status_size_query_mismatch, rocblas_status_size_increased, rocblas_status_size_unchanged,
  rocblas_status_invalid_value, rocblas_status_continue, rocblas_status_check_numerics_fail,
  rocblas_status_excluded_from_build, rocblas_status_arch_mismatch
} rocblas_status;
typedef enum { rocblas_operation_none = 111, rocblas_operation_transpose, rocblas_operation_conjugate_transpose } rocblas_operation;
typedef enum { rocblas_fill_upper = 121, rocblas_fill_lower, rocblas_fill_full } rocblas_fill;
typedef enum { rocblas_diagonal_non_unit = 131, rocblas_diagonal_unit } rocblas_diagonal;
typedef enum { rocblas_side_left = 141, rocblas_side_right, rocblas_side_both } rocblas_side;
typedef enum { rocblas_pointer_mode_host, rocblas_pointer_mode_device } rocblas_pointer_mode;
typedef enum { rocblas_atomics_not_allowed, rocblas_atomics_allowed } rocblas_atomics_mode;
typedef enum { rocblas_gemm_algo_standard, rocblas_gemm_algo_solution_index } rocblas_gemm_algo;
typedef enum { rocblas_gemm_flags_none, rocblas_gemm_flags_fp16_alt_impl = 4 } rocblas_gemm_flags;
typedef enum {
  rocblas_datatype_f16_r = 150, rocblas_datatype_f32_r, rocblas_datatype_f64_r, rocblas_datatype_f16_c,
  rocblas_datatype_f32_c, rocblas_datatype_f64_c, rocblas_datatype_i8_r = 160, rocblas_datatype_u8_r,
  rocblas_datatype_i32_r, rocblas_datatype_u32_r, rocblas_datatype_bf16_r = 168
} rocblas_datatype;

void rocblas_initialize(void);
const char *rocblas_status_to_string(rocblas_status);
rocblas_status rocblas_create_handle(rocblas_handle *), rocblas_destroy_handle(rocblas_handle),
    rocblas_set_stream(rocblas_handle, hipStream_t), rocblas_get_stream(rocblas_handle, hipStream_t *),
    rocblas_set_pointer_mode(rocblas_handle, rocblas_pointer_mode),
    rocblas_get_pointer_mode(rocblas_handle, rocblas_pointer_mode *);

#define HIP_TIDY_EACH(name) HIP_TIDY_HELPER(rocblas_status, rocblas_set_##name) HIP_TIDY_HELPER(rocblas_status, rocblas_get_##name)
HIP_TIDY_EACH(vector) HIP_TIDY_EACH(matrix) HIP_TIDY_EACH(vector_async) HIP_TIDY_EACH(matrix_async)
HIP_TIDY_EACH(atomics_mode) HIP_TIDY_EACH(device_memory_size)
#undef HIP_TIDY_EACH

#define HIP_TIDY_ONE(name) HIP_TIDY_ROUTINE(rocblas_status, rocblas_handle, rocblas_##name)
#define HIP_TIDY_BATCHES(name) HIP_TIDY_ONE(name) HIP_TIDY_ONE(name##_batched) HIP_TIDY_ONE(name##_strided_batched)
#define HIP_TIDY_EACH(name) HIP_TIDY_sdcz(HIP_TIDY_BATCHES, name)
HIP_TIDY_EACH(axpy) HIP_TIDY_EACH(copy) HIP_TIDY_EACH(scal) HIP_TIDY_EACH(swap) HIP_TIDY_EACH(gemv) HIP_TIDY_EACH(symv)
HIP_TIDY_EACH(trsv) HIP_TIDY_EACH(gemm) HIP_TIDY_EACH(geam) HIP_TIDY_EACH(dgmm) HIP_TIDY_EACH(symm) HIP_TIDY_EACH(syrk)
HIP_TIDY_EACH(trmm) HIP_TIDY_EACH(trsm)
HIP_TIDY_BATCHES(hgemm) HIP_TIDY_BATCHES(sger) HIP_TIDY_BATCHES(dger) HIP_TIDY_BATCHES(sdot) HIP_TIDY_BATCHES(ddot)
HIP_TIDY_ONE(cdotu) HIP_TIDY_ONE(cdotc) HIP_TIDY_ONE(zdotu) HIP_TIDY_ONE(zdotc) HIP_TIDY_ONE(snrm2) HIP_TIDY_ONE(dnrm2)
HIP_TIDY_ONE(scnrm2) HIP_TIDY_ONE(dznrm2) HIP_TIDY_ONE(sasum) HIP_TIDY_ONE(dasum) HIP_TIDY_ONE(scasum)
HIP_TIDY_ONE(dzasum) HIP_TIDY_ONE(isamax) HIP_TIDY_ONE(idamax) HIP_TIDY_ONE(icamax) HIP_TIDY_ONE(izamax)
HIP_TIDY_ONE(isamin) HIP_TIDY_ONE(idamin) HIP_TIDY_ONE(gemm_ex) HIP_TIDY_ONE(gemm_batched_ex)
HIP_TIDY_ONE(gemm_strided_batched_ex) HIP_TIDY_ONE(set_workspace)
#undef HIP_TIDY_EACH
#undef HIP_TIDY_BATCHES
#undef HIP_TIDY_ONE
#endif
