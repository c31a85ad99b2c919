// Stands in for the dense routines of hipSOLVER and cuSOLVER.
#pragma once
#pragma clang system_header

#include "blas.h"

#define HIP_TIDY_SOLVER_ROUTINE(p, name)                                       \
  HIP_TIDY_ROUTINE(p##Status_t, void *, p##Dn##name) HIP_TIDY_ROUTINE(p##Status_t, void *, p##Dn##name##_bufferSize)
#define HIP_TIDY_SOLVER_ROUTINES(X, p)                                         \
  HIP_TIDY_SDCZ(X, p, getrf) HIP_TIDY_SDCZ(X, p, getrs) HIP_TIDY_SDCZ(X, p, potrf) HIP_TIDY_SDCZ(X, p, potrs) \
  HIP_TIDY_SDCZ(X, p, potri) HIP_TIDY_SDCZ(X, p, potrfBatched) HIP_TIDY_SDCZ(X, p, geqrf) HIP_TIDY_SDCZ(X, p, gesvd) \
  HIP_TIDY_SDCZ(X, p, gesvdj) HIP_TIDY_SDCZ(X, p, gesvdjBatched) X(p, Sorgqr) X(p, Dorgqr) X(p, Sormqr) X(p, Dormqr) \
  X(p, Ssyevd) X(p, Dsyevd) X(p, Cheevd) X(p, Zheevd) X(p, Ssyevj) X(p, Dsyevj) X(p, SsyevjBatched) X(p, DsyevjBatched) \
  X(p, Ssygvd) X(p, Dsygvd)
#define HIP_TIDY_SOLVER_HANDLE(p, Status)                                      \
  typedef void *p##Handle_t;                                                   \
  Status p##Create(void **), p##Destroy(void *), p##SetStream(void *, hipStream_t), p##GetStream(void *, hipStream_t *);

#define HIP_TIDY_SOLVER(p, P)                                                  \
  typedef enum {                                                               \
    P##_STATUS_SUCCESS, P##_STATUS_NOT_INITIALIZED, P##_STATUS_ALLOC_FAILED, P##_STATUS_INVALID_VALUE, \
    P##_STATUS_MAPPING_ERROR, P##_STATUS_EXECUTION_FAILED, P##_STATUS_INTERNAL_ERROR, P##_STATUS_NOT_SUPPORTED, \
    P##_STATUS_ARCH_MISMATCH, P##_STATUS_ZERO_PIVOT = 12, P##_STATUS_MATRIX_TYPE_NOT_SUPPORTED \
  } p##Status_t;                                                               \
  typedef enum { P##_EIG_MODE_NOVECTOR = 201, P##_EIG_MODE_VECTOR } p##EigMode_t; \
  typedef enum { P##_EIG_TYPE_1 = 211, P##_EIG_TYPE_2, P##_EIG_TYPE_3 } p##EigType_t; \
  HIP_TIDY_SOLVER_HANDLE(p##Dn, p##Status_t)                                   \
  HIP_TIDY_HELPER(p##Status_t, p##DnCreateSyevjInfo) HIP_TIDY_HELPER(p##Status_t, p##DnDestroySyevjInfo) \
  HIP_TIDY_HELPER(p##Status_t, p##DnCreateGesvdjInfo) HIP_TIDY_HELPER(p##Status_t, p##DnDestroyGesvdjInfo) \
  HIP_TIDY_SOLVER_ROUTINES(HIP_TIDY_SOLVER_ROUTINE, p)

// An installed hipSOLVER has this header, and no stand-in is made for a test of it.
#if __has_include(<hipsolver/internal/hipsolver-version.h>)
// It is parsed only for a source that asks for it by the short name.
#if __has_include(<hipsolver.h>)
#include <hipsolver/hipsolver.h>
#endif
#else
HIP_TIDY_SOLVER(hipsolver, HIPSOLVER)
typedef void *hipsolverSyevjInfo_t, *hipsolverGesvdjInfo_t;
// Each routine also has a name without Dn.
HIP_TIDY_SOLVER_HANDLE(hipsolver, hipsolverStatus_t)
#define HIP_TIDY_EACH(p, name)                                                 \
  HIP_TIDY_ROUTINE(p##Status_t, void *, p##name) HIP_TIDY_ROUTINE(p##Status_t, void *, p##name##_bufferSize)
HIP_TIDY_SOLVER_ROUTINES(HIP_TIDY_EACH, hipsolver)
#undef HIP_TIDY_EACH
#define HIPSOLVER_FILL_MODE_UPPER HIPBLAS_FILL_MODE_UPPER
#define HIPSOLVER_FILL_MODE_LOWER HIPBLAS_FILL_MODE_LOWER
#define HIPSOLVER_OP_N HIPBLAS_OP_N
#define HIPSOLVER_OP_T HIPBLAS_OP_T
typedef hipblasFillMode_t hipsolverFillMode_t;
typedef hipblasOperation_t hipsolverOperation_t;
#endif
// A project may have mapped these names itself.
#ifndef cusolverDnHandle_t
HIP_TIDY_SOLVER(cusolver, CUSOLVER)
typedef void *syevjInfo_t, *gesvdjInfo_t;
#endif
