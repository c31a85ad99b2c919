// Stands in for rocSPARSE.
#pragma once
#pragma clang system_header

// An installed rocSPARSE has this header, and no stand-in is made for a test of it.
#if __has_include(<rocsparse/rocsparse-version.h>)
#include <rocsparse/rocsparse.h>
#else
#include "library.h"

typedef int32_t rocsparse_int;
typedef struct { float x, y; } rocsparse_float_complex;
typedef struct { double x, y; } rocsparse_double_complex;
#define HIP_TIDY_EACH(name) typedef struct _rocsparse_##name *rocsparse_##name;
HIP_TIDY_EACH(handle) HIP_TIDY_EACH(mat_descr) HIP_TIDY_EACH(mat_info) HIP_TIDY_EACH(spvec_descr)
HIP_TIDY_EACH(spmat_descr) HIP_TIDY_EACH(dnvec_descr) HIP_TIDY_EACH(dnmat_descr)
#undef HIP_TIDY_EACH
typedef enum {
  rocsparse_status_success, rocsparse_status_invalid_handle, rocsparse_status_not_implemented,
  rocsparse_status_invalid_pointer, rocsparse_status_invalid_size, rocsparse_status_memory_error,
  rocsparse_status_internal_error, rocsparse_status_invalid_value, rocsparse_status_arch_mismatch,
  rocsparse_status_zero_pivot, rocsparse_status_not_initialized, rocsparse_status_type_mismatch
} rocsparse_status;
typedef enum { rocsparse_operation_none = 111, rocsparse_operation_transpose, rocsparse_operation_conjugate_transpose } rocsparse_operation;
typedef enum { rocsparse_pointer_mode_host, rocsparse_pointer_mode_device } rocsparse_pointer_mode;
typedef enum { rocsparse_index_base_zero, rocsparse_index_base_one } rocsparse_index_base;
typedef enum {
  rocsparse_matrix_type_general, rocsparse_matrix_type_symmetric, rocsparse_matrix_type_hermitian,
  rocsparse_matrix_type_triangular
} rocsparse_matrix_type;
typedef enum { rocsparse_diag_type_non_unit, rocsparse_diag_type_unit } rocsparse_diag_type;
typedef enum { rocsparse_fill_mode_lower, rocsparse_fill_mode_upper } rocsparse_fill_mode;
typedef enum { rocsparse_action_symbolic, rocsparse_action_numeric } rocsparse_action;
typedef enum { rocsparse_direction_row, rocsparse_direction_column } rocsparse_direction;
typedef enum { rocsparse_order_row, rocsparse_order_column } rocsparse_order;
typedef enum { rocsparse_analysis_policy_reuse, rocsparse_analysis_policy_force } rocsparse_analysis_policy;
typedef enum { rocsparse_solve_policy_auto } rocsparse_solve_policy;
typedef enum { rocsparse_indextype_u16 = 1, rocsparse_indextype_i32, rocsparse_indextype_i64 } rocsparse_indextype;
typedef enum {
  rocsparse_datatype_f32_r = 151, rocsparse_datatype_f64_r, rocsparse_datatype_f32_c = 154, rocsparse_datatype_f64_c
} rocsparse_datatype;
#define HIP_TIDY_EACH(name)                                                    \
  typedef enum { rocsparse_##name##_alg_default } rocsparse_##name##_alg;      \
  typedef enum {                                                               \
    rocsparse_##name##_stage_buffer_size = 1, rocsparse_##name##_stage_preprocess, rocsparse_##name##_stage_compute \
  } rocsparse_##name##_stage;                                                  \
  HIP_TIDY_ROUTINE(rocsparse_status, rocsparse_handle, rocsparse_##name)
HIP_TIDY_EACH(spmv) HIP_TIDY_EACH(spmm) HIP_TIDY_EACH(spsv) HIP_TIDY_EACH(spsm)
#undef HIP_TIDY_EACH

rocsparse_status rocsparse_create_handle(rocsparse_handle *), rocsparse_destroy_handle(rocsparse_handle),
    rocsparse_set_stream(rocsparse_handle, hipStream_t), rocsparse_get_stream(rocsparse_handle, hipStream_t *),
    rocsparse_set_pointer_mode(rocsparse_handle, rocsparse_pointer_mode),
    rocsparse_get_pointer_mode(rocsparse_handle, rocsparse_pointer_mode *);

#define HIP_TIDY_ONE(name) HIP_TIDY_HELPER(rocsparse_status, rocsparse_##name)
#define HIP_TIDY_EACH(name) HIP_TIDY_ONE(create_##name) HIP_TIDY_ONE(destroy_##name)
HIP_TIDY_EACH(mat_descr) HIP_TIDY_EACH(mat_info) HIP_TIDY_EACH(spvec_descr) HIP_TIDY_EACH(dnvec_descr)
HIP_TIDY_EACH(dnmat_descr) HIP_TIDY_ONE(create_csr_descr) HIP_TIDY_ONE(create_csc_descr) HIP_TIDY_ONE(create_coo_descr)
HIP_TIDY_ONE(destroy_spmat_descr) HIP_TIDY_ONE(set_mat_index_base) HIP_TIDY_ONE(set_mat_type)
HIP_TIDY_ONE(set_mat_fill_mode) HIP_TIDY_ONE(set_mat_diag_type)
#undef HIP_TIDY_EACH
#undef HIP_TIDY_ONE

#define HIP_TIDY_ONE(name) HIP_TIDY_ROUTINE(rocsparse_status, rocsparse_handle, rocsparse_##name)
#define HIP_TIDY_EACH(name) HIP_TIDY_sdcz(HIP_TIDY_ONE, name)
HIP_TIDY_EACH(csrmv) HIP_TIDY_EACH(csrmv_analysis) HIP_TIDY_EACH(coomv) HIP_TIDY_EACH(ellmv) HIP_TIDY_EACH(bsrmv)
HIP_TIDY_EACH(csrmm) HIP_TIDY_EACH(csrsv_buffer_size) HIP_TIDY_EACH(csrsv_analysis) HIP_TIDY_EACH(csrsv_solve)
HIP_TIDY_EACH(csrilu0) HIP_TIDY_EACH(csrilu0_buffer_size) HIP_TIDY_EACH(csrilu0_analysis) HIP_TIDY_EACH(csrgemm)
HIP_TIDY_EACH(csrgemm_buffer_size) HIP_TIDY_EACH(csr2csc) HIP_TIDY_EACH(csr2dense) HIP_TIDY_EACH(dense2csr)
HIP_TIDY_EACH(gthr) HIP_TIDY_EACH(nnz)
HIP_TIDY_ONE(csr2coo) HIP_TIDY_ONE(coo2csr) HIP_TIDY_ONE(csr2csc_buffer_size) HIP_TIDY_ONE(csrgemm_nnz)
HIP_TIDY_ONE(csrsort) HIP_TIDY_ONE(csrsort_buffer_size) HIP_TIDY_ONE(create_identity_permutation)
HIP_TIDY_ONE(coosort_by_row) HIP_TIDY_ONE(coosort_by_column) HIP_TIDY_ONE(coosort_buffer_size)
#undef HIP_TIDY_EACH
#undef HIP_TIDY_ONE
#endif
