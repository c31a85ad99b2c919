// Stands in for hipBLAS, and gives it cuBLAS's names.
#pragma once
#pragma clang system_header

#include "cuda/complex.h"
#include "library.h"

#define HIP_TIDY_BLAS_ROUTINES(X)                                              \
  HIP_TIDY_BLAS(X, gemm) HIP_TIDY_BLAS(X, gemmBatched) HIP_TIDY_BLAS(X, gemmStridedBatched) HIP_TIDY_BLAS(X, gemv) \
  HIP_TIDY_BLAS(X, geam) HIP_TIDY_BLAS(X, axpy) HIP_TIDY_BLAS(X, scal) HIP_TIDY_BLAS(X, copy) HIP_TIDY_BLAS(X, trsm) \
  HIP_TIDY_BLAS(X, trsmBatched) HIP_TIDY_BLAS(X, syrk) HIP_TIDY_BLAS(X, getrfBatched) HIP_TIDY_BLAS(X, getriBatched) \
  X(Sdot) X(Ddot) X(Snrm2) X(Dnrm2) X(Sasum) X(Dasum) X(Isamax) X(Idamax) X(Sger) X(Dger) X(Hgemm) X(HgemmBatched) \
  X(HgemmStridedBatched) X(GemmEx) X(GemmBatchedEx) X(GemmStridedBatchedEx) X(SetMathMode) X(GetMathMode) \
  X(SgemmEx) X(DotEx) X(AxpyEx) X(SetWorkspace) X(Destroy)
#define HIP_TIDY_BLAS(X, name) X(S##name) X(D##name) X(C##name) X(Z##name)
#define HIP_TIDY_BLAS_COPIES(p)                                                \
  HIP_TIDY_HELPER(hipblasStatus_t, p##SetVector) HIP_TIDY_HELPER(hipblasStatus_t, p##GetVector) \
  HIP_TIDY_HELPER(hipblasStatus_t, p##SetMatrix) HIP_TIDY_HELPER(hipblasStatus_t, p##GetMatrix)

// An installed hipBLAS has this header, and no stand-in is made for a test of it.
#if __has_include(<hipblas/hipblas-version.h>)
#include <hipblas/hipblas.h>
#else
typedef void *hipblasHandle_t;
typedef enum {
  HIPBLAS_STATUS_SUCCESS, HIPBLAS_STATUS_NOT_INITIALIZED, HIPBLAS_STATUS_ALLOC_FAILED, HIPBLAS_STATUS_INVALID_VALUE,
  HIPBLAS_STATUS_MAPPING_ERROR, HIPBLAS_STATUS_EXECUTION_FAILED, HIPBLAS_STATUS_INTERNAL_ERROR,
  HIPBLAS_STATUS_NOT_SUPPORTED, HIPBLAS_STATUS_ARCH_MISMATCH, HIPBLAS_STATUS_HANDLE_IS_NULLPTR,
  HIPBLAS_STATUS_INVALID_ENUM, HIPBLAS_STATUS_UNKNOWN
} hipblasStatus_t;
typedef enum { HIPBLAS_OP_N = 111, HIPBLAS_OP_T, HIPBLAS_OP_C } hipblasOperation_t;
typedef enum { HIPBLAS_POINTER_MODE_HOST, HIPBLAS_POINTER_MODE_DEVICE } hipblasPointerMode_t;
typedef enum { HIPBLAS_FILL_MODE_UPPER = 121, HIPBLAS_FILL_MODE_LOWER } hipblasFillMode_t;
typedef enum { HIPBLAS_DIAG_NON_UNIT = 131, HIPBLAS_DIAG_UNIT } hipblasDiagType_t;
typedef enum { HIPBLAS_SIDE_LEFT = 141, HIPBLAS_SIDE_RIGHT } hipblasSideMode_t;
typedef enum { HIPBLAS_GEMM_DEFAULT = 160 } hipblasGemmAlgo_t;
typedef enum { HIPBLAS_DEFAULT_MATH } hipblasMath_t;
typedef enum { HIPBLAS_R_16F = 150, HIPBLAS_R_32F, HIPBLAS_R_64F, HIPBLAS_R_8I, HIPBLAS_R_32I, HIPBLAS_R_16B } hipblasDatatype_t;
typedef enum {
  HIPBLAS_COMPUTE_16F, HIPBLAS_COMPUTE_32F, HIPBLAS_COMPUTE_32F_FAST_16F, HIPBLAS_COMPUTE_32F_FAST_TF32,
  HIPBLAS_COMPUTE_32F_FAST_16BF, HIPBLAS_COMPUTE_64F, HIPBLAS_COMPUTE_32I
} hipblasComputeType_t;
typedef uint16_t hipblasHalf;
hipblasStatus_t hipblasCreate(hipblasHandle_t *), hipblasSetStream(hipblasHandle_t, hipStream_t),
    hipblasGetStream(hipblasHandle_t, hipStream_t *), hipblasSetPointerMode(hipblasHandle_t, hipblasPointerMode_t),
    hipblasGetPointerMode(hipblasHandle_t, hipblasPointerMode_t *);
const char *hipblasStatusToString(hipblasStatus_t);
#define HIP_TIDY_EACH(name) HIP_TIDY_ROUTINE(hipblasStatus_t, hipblasHandle_t, hipblas##name)
HIP_TIDY_BLAS_ROUTINES(HIP_TIDY_EACH)
#undef HIP_TIDY_EACH
HIP_TIDY_BLAS_COPIES(hipblas)
#endif

// A project may have mapped these names itself.
#ifndef cublasHandle_t
#define HIP_TIDY_EACH(name) HIP_TIDY_ROUTINE(hipblasStatus_t, hipblasHandle_t, cublas##name)
HIP_TIDY_BLAS_ROUTINES(HIP_TIDY_EACH)
#undef HIP_TIDY_EACH
HIP_TIDY_BLAS_COPIES(cublas)
#define cublasHandle_t hipblasHandle_t
#define cublasStatus_t hipblasStatus_t
#define cublasOperation_t hipblasOperation_t
#define cublasPointerMode_t hipblasPointerMode_t
#define cublasFillMode_t hipblasFillMode_t
#define cublasDiagType_t hipblasDiagType_t
#define cublasSideMode_t hipblasSideMode_t
#define cublasGemmAlgo_t hipblasGemmAlgo_t
#define cublasMath_t hipblasMath_t
#define cublasComputeType_t hipblasComputeType_t
#define cublasCreate hipblasCreate
#define cublasSetStream hipblasSetStream
#define cublasGetStream hipblasGetStream
#define cublasSetPointerMode hipblasSetPointerMode
#define cublasGetPointerMode hipblasGetPointerMode
#define CUBLAS_STATUS_SUCCESS HIPBLAS_STATUS_SUCCESS
#define CUBLAS_STATUS_NOT_INITIALIZED HIPBLAS_STATUS_NOT_INITIALIZED
#define CUBLAS_STATUS_ALLOC_FAILED HIPBLAS_STATUS_ALLOC_FAILED
#define CUBLAS_STATUS_INVALID_VALUE HIPBLAS_STATUS_INVALID_VALUE
#define CUBLAS_STATUS_MAPPING_ERROR HIPBLAS_STATUS_MAPPING_ERROR
#define CUBLAS_STATUS_EXECUTION_FAILED HIPBLAS_STATUS_EXECUTION_FAILED
#define CUBLAS_STATUS_INTERNAL_ERROR HIPBLAS_STATUS_INTERNAL_ERROR
#define CUBLAS_STATUS_NOT_SUPPORTED HIPBLAS_STATUS_NOT_SUPPORTED
#define CUBLAS_STATUS_ARCH_MISMATCH HIPBLAS_STATUS_ARCH_MISMATCH
#define CUBLAS_STATUS_LICENSE_ERROR HIPBLAS_STATUS_UNKNOWN
#define CUBLAS_OP_N HIPBLAS_OP_N
#define CUBLAS_OP_T HIPBLAS_OP_T
#define CUBLAS_OP_C HIPBLAS_OP_C
#define CUBLAS_POINTER_MODE_HOST HIPBLAS_POINTER_MODE_HOST
#define CUBLAS_POINTER_MODE_DEVICE HIPBLAS_POINTER_MODE_DEVICE
#define CUBLAS_FILL_MODE_UPPER HIPBLAS_FILL_MODE_UPPER
#define CUBLAS_FILL_MODE_LOWER HIPBLAS_FILL_MODE_LOWER
#define CUBLAS_DIAG_NON_UNIT HIPBLAS_DIAG_NON_UNIT
#define CUBLAS_DIAG_UNIT HIPBLAS_DIAG_UNIT
#define CUBLAS_SIDE_LEFT HIPBLAS_SIDE_LEFT
#define CUBLAS_SIDE_RIGHT HIPBLAS_SIDE_RIGHT
#define CUBLAS_GEMM_DEFAULT HIPBLAS_GEMM_DEFAULT
#define CUBLAS_DEFAULT_MATH HIPBLAS_DEFAULT_MATH
#define CUBLAS_COMPUTE_16F HIPBLAS_COMPUTE_16F
#define CUBLAS_COMPUTE_32F HIPBLAS_COMPUTE_32F
#define CUBLAS_COMPUTE_32F_FAST_16F HIPBLAS_COMPUTE_32F_FAST_16F
#define CUBLAS_COMPUTE_32F_FAST_TF32 HIPBLAS_COMPUTE_32F_FAST_TF32
#define CUBLAS_COMPUTE_32F_FAST_16BF HIPBLAS_COMPUTE_32F_FAST_16BF
#define CUBLAS_COMPUTE_64F HIPBLAS_COMPUTE_64F
#define CUBLAS_COMPUTE_32I HIPBLAS_COMPUTE_32I
#define CUBLAS_GEMM_DEFAULT_TENSOR_OP HIPBLAS_GEMM_DEFAULT
#define CUBLAS_TENSOR_OP_MATH HIPBLAS_DEFAULT_MATH
#define CUBLAS_TF32_TENSOR_OP_MATH HIPBLAS_DEFAULT_MATH
#define cublasGetStatusString hipblasStatusToString
#define cublasGetStatusName hipblasStatusToString
#endif
