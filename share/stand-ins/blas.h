// Stands in for hipBLAS, and gives it cuBLAS's names. Only the handle matters to
// the checks, so a routine takes any other arguments.
#pragma once
#pragma clang system_header

#include <hip/hip_runtime.h>
#include <hip/library_types.h>

#define HIP_TIDY_BLAS_ROUTINES(X)                                              \
  HIP_TIDY_BLAS(X, gemm) HIP_TIDY_BLAS(X, gemmBatched) HIP_TIDY_BLAS(X, gemmStridedBatched) HIP_TIDY_BLAS(X, gemv) \
  HIP_TIDY_BLAS(X, geam) HIP_TIDY_BLAS(X, axpy) HIP_TIDY_BLAS(X, scal) HIP_TIDY_BLAS(X, copy) HIP_TIDY_BLAS(X, trsm) \
  HIP_TIDY_BLAS(X, trsmBatched) HIP_TIDY_BLAS(X, syrk) HIP_TIDY_BLAS(X, getrfBatched) HIP_TIDY_BLAS(X, getriBatched) \
  X(Sdot) X(Ddot) X(Snrm2) X(Dnrm2) X(Sasum) X(Dasum) X(Isamax) X(Idamax) X(Sger) X(Dger) X(Hgemm) X(HgemmBatched) \
  X(HgemmStridedBatched) X(GemmEx) X(GemmBatchedEx) X(GemmStridedBatchedEx) X(SetMathMode) X(GetMathMode) \
  X(SetWorkspace) X(Destroy)
#define HIP_TIDY_BLAS(X, name) X(S##name) X(D##name) X(C##name) X(Z##name)

// An installed hipBLAS has this header, and no stand-in is made for a test of it.
#if __has_include(<hipblas/hipblas-version.h>)
#include <hipblas/hipblas.h>
#else
typedef void *hipblasHandle_t;
enum hipblasStatus_t {
  HIPBLAS_STATUS_SUCCESS, HIPBLAS_STATUS_NOT_INITIALIZED, HIPBLAS_STATUS_ALLOC_FAILED, HIPBLAS_STATUS_INVALID_VALUE,
  HIPBLAS_STATUS_MAPPING_ERROR, HIPBLAS_STATUS_EXECUTION_FAILED, HIPBLAS_STATUS_INTERNAL_ERROR,
  HIPBLAS_STATUS_NOT_SUPPORTED, HIPBLAS_STATUS_ARCH_MISMATCH
};
enum hipblasOperation_t { HIPBLAS_OP_N = 111, HIPBLAS_OP_T, HIPBLAS_OP_C };
enum hipblasPointerMode_t { HIPBLAS_POINTER_MODE_HOST, HIPBLAS_POINTER_MODE_DEVICE };
enum hipblasFillMode_t { HIPBLAS_FILL_MODE_UPPER = 121, HIPBLAS_FILL_MODE_LOWER };
enum hipblasDiagType_t { HIPBLAS_DIAG_NON_UNIT = 131, HIPBLAS_DIAG_UNIT };
enum hipblasSideMode_t { HIPBLAS_SIDE_LEFT = 141, HIPBLAS_SIDE_RIGHT };
enum hipblasGemmAlgo_t { HIPBLAS_GEMM_DEFAULT = 160 };
enum hipblasMath_t { HIPBLAS_DEFAULT_MATH };
enum hipblasDatatype_t { HIPBLAS_R_16F = 150, HIPBLAS_R_32F, HIPBLAS_R_64F, HIPBLAS_R_8I, HIPBLAS_R_32I, HIPBLAS_R_16B };
enum hipblasComputeType_t {
  HIPBLAS_COMPUTE_16F, HIPBLAS_COMPUTE_32F, HIPBLAS_COMPUTE_32F_FAST_16F, HIPBLAS_COMPUTE_32F_FAST_TF32,
  HIPBLAS_COMPUTE_64F, HIPBLAS_COMPUTE_32I
};
typedef uint16_t hipblasHalf;
hipblasStatus_t hipblasCreate(hipblasHandle_t *), hipblasSetStream(hipblasHandle_t, hipStream_t),
    hipblasGetStream(hipblasHandle_t, hipStream_t *), hipblasSetPointerMode(hipblasHandle_t, hipblasPointerMode_t),
    hipblasGetPointerMode(hipblasHandle_t, hipblasPointerMode_t *);
const char *hipblasStatusToString(hipblasStatus_t);
#define HIP_TIDY_EACH(name) template <class... A> hipblasStatus_t hipblas##name(hipblasHandle_t handle, A...);
HIP_TIDY_BLAS_ROUTINES(HIP_TIDY_EACH)
#undef HIP_TIDY_EACH
#endif

// A project may have mapped these names itself.
#ifndef cublasHandle_t
#define HIP_TIDY_EACH(name) template <class... A> hipblasStatus_t cublas##name(hipblasHandle_t handle, A...);
HIP_TIDY_BLAS_ROUTINES(HIP_TIDY_EACH)
#undef HIP_TIDY_EACH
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
#define CUBLAS_COMPUTE_64F HIPBLAS_COMPUTE_64F
#define CUBLAS_COMPUTE_32I HIPBLAS_COMPUTE_32I
#define CUBLAS_GEMM_DEFAULT_TENSOR_OP HIPBLAS_GEMM_DEFAULT
#define CUBLAS_TENSOR_OP_MATH HIPBLAS_DEFAULT_MATH
#define CUBLAS_TF32_TENSOR_OP_MATH HIPBLAS_DEFAULT_MATH
#define cublasGetStatusString hipblasStatusToString
#define cudaDataType hipDataType
#define cudaDataType_t hipDataType
#define CUDA_R_16F HIP_R_16F
#define CUDA_R_16BF HIP_R_16BF
#define CUDA_R_32F HIP_R_32F
#define CUDA_R_64F HIP_R_64F
#define CUDA_R_8I HIP_R_8I
#define CUDA_R_32I HIP_R_32I
#endif
