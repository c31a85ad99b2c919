// Stands in for hipSPARSE and cuSPARSE.
#pragma once
#pragma clang system_header

#include "cuda/complex.h"
#include "library.h"

#define HIP_TIDY_SPARSE_ROUTINE(p, name) HIP_TIDY_ROUTINE(p##Status_t, p##Handle_t, p##name)
#define HIP_TIDY_SPARSE_HELPER(p, name) HIP_TIDY_HELPER(p##Status_t, p##name)
#define HIP_TIDY_SPARSE_ROUTINES(X, p)                                         \
  X(p, SpMV) X(p, SpMV_bufferSize) X(p, SpMM) X(p, SpMM_bufferSize) X(p, SpMM_preprocess) X(p, SDDMM) \
  X(p, SDDMM_bufferSize) X(p, SDDMM_preprocess) X(p, SpSV_bufferSize) X(p, SpSV_analysis) X(p, SpSV_solve) \
  X(p, SpGEMM_workEstimation) X(p, SpGEMM_compute) X(p, SpGEMM_copy) X(p, SparseToDense) X(p, SparseToDense_bufferSize) \
  X(p, DenseToSparse_bufferSize) X(p, DenseToSparse_analysis) X(p, DenseToSparse_convert) X(p, Csr2cscEx2) \
  X(p, Csr2cscEx2_bufferSize) X(p, Xcoo2csr) X(p, Xcsr2coo) X(p, Xcsrsort) X(p, Xcsrsort_bufferSizeExt) \
  X(p, XcoosortByRow) X(p, XcoosortByColumn) X(p, Xcoosort_bufferSizeExt) X(p, CreateIdentityPermutation) \
  HIP_TIDY_SDCZ(X, p, csrmv) HIP_TIDY_SDCZ(X, p, csrmm2) HIP_TIDY_SDCZ(X, p, csr2csc) HIP_TIDY_SDCZ(X, p, gthr) \
  HIP_TIDY_SDCZ(X, p, nnz)
#define HIP_TIDY_SPARSE_HELPERS(X, p)                                          \
  X(p, CreateMatDescr) X(p, DestroyMatDescr) X(p, SetMatType) X(p, SetMatIndexBase) X(p, SetMatFillMode) \
  X(p, SetMatDiagType) X(p, CreateCsr) X(p, CreateCsc) X(p, CreateCoo) X(p, DestroySpMat) X(p, CreateDnVec) \
  X(p, DestroyDnVec) X(p, CreateDnMat) X(p, DestroyDnMat) X(p, SpMatGetSize) X(p, CsrSetPointers) \
  X(p, SpGEMM_createDescr) X(p, SpGEMM_destroyDescr) X(p, SpSV_createDescr) X(p, SpSV_destroyDescr)

#define HIP_TIDY_SPARSE(p, P)                                                  \
  typedef void *p##Handle_t, *p##MatDescr_t, *p##SpMatDescr_t, *p##DnVecDescr_t, *p##DnMatDescr_t, \
      *p##SpGEMMDescr_t, *p##SpSVDescr_t;                                      \
  typedef enum {                                                               \
    P##_STATUS_SUCCESS, P##_STATUS_NOT_INITIALIZED, P##_STATUS_ALLOC_FAILED, P##_STATUS_INVALID_VALUE, \
    P##_STATUS_ARCH_MISMATCH, P##_STATUS_MAPPING_ERROR, P##_STATUS_EXECUTION_FAILED, P##_STATUS_INTERNAL_ERROR, \
    P##_STATUS_MATRIX_TYPE_NOT_SUPPORTED, P##_STATUS_ZERO_PIVOT, P##_STATUS_NOT_SUPPORTED, \
    P##_STATUS_INSUFFICIENT_RESOURCES                                          \
  } p##Status_t;                                                               \
  typedef enum { P##_POINTER_MODE_HOST, P##_POINTER_MODE_DEVICE } p##PointerMode_t; \
  typedef enum { P##_OPERATION_NON_TRANSPOSE, P##_OPERATION_TRANSPOSE, P##_OPERATION_CONJUGATE_TRANSPOSE } p##Operation_t; \
  typedef enum {                                                               \
    P##_MATRIX_TYPE_GENERAL, P##_MATRIX_TYPE_SYMMETRIC, P##_MATRIX_TYPE_HERMITIAN, P##_MATRIX_TYPE_TRIANGULAR \
  } p##MatrixType_t;                                                           \
  typedef enum { P##_FILL_MODE_LOWER, P##_FILL_MODE_UPPER } p##FillMode_t;     \
  typedef enum { P##_DIAG_TYPE_NON_UNIT, P##_DIAG_TYPE_UNIT } p##DiagType_t;   \
  typedef enum { P##_INDEX_BASE_ZERO, P##_INDEX_BASE_ONE } p##IndexBase_t;     \
  typedef enum { P##_INDEX_16U = 1, P##_INDEX_32I, P##_INDEX_64I } p##IndexType_t; \
  typedef enum { P##_ACTION_SYMBOLIC, P##_ACTION_NUMERIC } p##Action_t;        \
  typedef enum { P##_DIRECTION_ROW, P##_DIRECTION_COLUMN } p##Direction_t;     \
  typedef enum { P##_ORDER_COL = 1, P##_ORDER_ROW } p##Order_t;                \
  typedef enum { P##_SPMV_ALG_DEFAULT, P##_SPMV_COO_ALG1, P##_SPMV_CSR_ALG1, P##_SPMV_CSR_ALG2 } p##SpMVAlg_t; \
  typedef enum { P##_SPMM_ALG_DEFAULT, P##_SPMM_COO_ALG1, P##_SPMM_CSR_ALG1 = 4, P##_SPMM_CSR_ALG2 = 6 } p##SpMMAlg_t; \
  typedef enum { P##_CSR2CSC_ALG_DEFAULT, P##_CSR2CSC_ALG1 } p##Csr2CscAlg_t;  \
  typedef enum { P##_SDDMM_ALG_DEFAULT } p##SDDMMAlg_t;                        \
  typedef enum { P##_SPSV_ALG_DEFAULT } p##SpSVAlg_t;                          \
  typedef enum { P##_SPGEMM_DEFAULT } p##SpGEMMAlg_t;                          \
  typedef enum { P##_SPARSETODENSE_ALG_DEFAULT } p##SparseToDenseAlg_t;        \
  typedef enum { P##_DENSETOSPARSE_ALG_DEFAULT } p##DenseToSparseAlg_t;        \
  const char *p##GetErrorString(p##Status_t);                                  \
  p##Status_t p##Create(p##Handle_t *), p##Destroy(p##Handle_t), p##SetStream(p##Handle_t, hipStream_t), \
      p##GetStream(p##Handle_t, hipStream_t *), p##SetPointerMode(p##Handle_t, p##PointerMode_t), \
      p##GetPointerMode(p##Handle_t, p##PointerMode_t *);                      \
  HIP_TIDY_SPARSE_ROUTINES(HIP_TIDY_SPARSE_ROUTINE, p)                         \
  HIP_TIDY_SPARSE_HELPERS(HIP_TIDY_SPARSE_HELPER, p)

// An installed hipSPARSE has this header, and no stand-in is made for a test of it.
#if __has_include(<hipsparse/hipsparse-version.h>)
// It is parsed only for a source that asks for it by the short name.
#if __has_include(<hipsparse.h>)
#include <hipsparse/hipsparse.h>
#endif
#else
HIP_TIDY_SPARSE(hipsparse, HIPSPARSE)
#endif
// A project may have mapped these names itself.
#ifndef cusparseHandle_t
HIP_TIDY_SPARSE(cusparse, CUSPARSE)
#endif
