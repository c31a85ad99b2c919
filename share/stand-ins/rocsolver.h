// Stands in for rocSOLVER, which uses rocBLAS's handle.
#pragma once
#pragma clang system_header

// An installed rocSOLVER has this header, and no stand-in is made for a test of it.
#if __has_include(<rocsolver/rocsolver-version.h>)
#include <rocsolver/rocsolver.h>
#else
#include "library.h"
#include "rocblas.h"

typedef enum { rocblas_svect_all = 191, rocblas_svect_singular, rocblas_svect_overwrite, rocblas_svect_none } rocblas_svect;
typedef enum { rocblas_outofplace = 201, rocblas_inplace } rocblas_workmode;
typedef enum { rocblas_evect_original = 211, rocblas_evect_tridiagonal, rocblas_evect_none } rocblas_evect;
typedef enum { rocblas_eform_ax = 221, rocblas_eform_abx, rocblas_eform_bax } rocblas_eform;
typedef enum { rocblas_esort_none = 251, rocblas_esort_ascending } rocblas_esort;

#define HIP_TIDY_ONE(name) HIP_TIDY_ROUTINE(rocblas_status, rocblas_handle, rocsolver_##name)
#define HIP_TIDY_BATCHES(name) HIP_TIDY_ONE(name) HIP_TIDY_ONE(name##_batched) HIP_TIDY_ONE(name##_strided_batched)
#define HIP_TIDY_EACH(name) HIP_TIDY_sdcz(HIP_TIDY_BATCHES, name)
HIP_TIDY_EACH(getrf) HIP_TIDY_EACH(getrs) HIP_TIDY_EACH(getri) HIP_TIDY_EACH(gesv) HIP_TIDY_EACH(potrf)
HIP_TIDY_EACH(potrs) HIP_TIDY_EACH(potri) HIP_TIDY_EACH(posv) HIP_TIDY_EACH(geqrf) HIP_TIDY_EACH(gels)
HIP_TIDY_EACH(gesvd) HIP_TIDY_EACH(gesvdj) HIP_TIDY_EACH(trtri)
#undef HIP_TIDY_EACH
#define HIP_TIDY_EACH(name)                                                    \
  HIP_TIDY_BATCHES(ssy##name) HIP_TIDY_BATCHES(dsy##name) HIP_TIDY_BATCHES(che##name) HIP_TIDY_BATCHES(zhe##name)
HIP_TIDY_EACH(ev) HIP_TIDY_EACH(evd) HIP_TIDY_EACH(evj) HIP_TIDY_EACH(gvd)
#undef HIP_TIDY_EACH
HIP_TIDY_ONE(sorgqr) HIP_TIDY_ONE(dorgqr) HIP_TIDY_ONE(cungqr) HIP_TIDY_ONE(zungqr)
HIP_TIDY_ONE(sormqr) HIP_TIDY_ONE(dormqr) HIP_TIDY_ONE(cunmqr) HIP_TIDY_ONE(zunmqr)
#undef HIP_TIDY_BATCHES
#undef HIP_TIDY_ONE
#endif
