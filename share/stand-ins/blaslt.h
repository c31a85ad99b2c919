// Stands in for hipBLASLt and cuBLASLt.
#pragma once
#pragma clang system_header

#include "blas.h"

#define HIP_TIDY_BLASLT_OBJECT(p, Name)                                        \
  typedef struct { uint64_t data[8]; } p##Name##Opaque_t, *p##Name##_t;        \
  HIP_TIDY_HELPER(hipblasStatus_t, p##Name##Create) HIP_TIDY_HELPER(hipblasStatus_t, p##Name##Init) \
  HIP_TIDY_HELPER(hipblasStatus_t, p##Name##Destroy) HIP_TIDY_HELPER(hipblasStatus_t, p##Name##SetAttribute) \
  HIP_TIDY_HELPER(hipblasStatus_t, p##Name##GetAttribute)

#define HIP_TIDY_BLASLT(p, P)                                                  \
  typedef void *p##Handle_t;                                                   \
  HIP_TIDY_BLASLT_OBJECT(p, MatmulDesc) HIP_TIDY_BLASLT_OBJECT(p, MatrixLayout) \
  HIP_TIDY_BLASLT_OBJECT(p, MatmulPreference) HIP_TIDY_BLASLT_OBJECT(p, MatrixTransformDesc) \
  typedef struct { uint64_t data[3]; } p##MatmulAlgo_t;                        \
  typedef struct {                                                             \
    p##MatmulAlgo_t algo;                                                      \
    size_t workspaceSize;                                                      \
    hipblasStatus_t state;                                                     \
    float wavesCount;                                                          \
  } p##MatmulHeuristicResult_t;                                                \
  typedef enum {                                                               \
    P##_EPILOGUE_DEFAULT = 1, P##_EPILOGUE_RELU, P##_EPILOGUE_BIAS = 4, P##_EPILOGUE_RELU_BIAS = 6, \
    P##_EPILOGUE_GELU = 32, P##_EPILOGUE_GELU_BIAS = 36, P##_EPILOGUE_RELU_AUX = 130, P##_EPILOGUE_RELU_AUX_BIAS = 134, \
    P##_EPILOGUE_GELU_AUX = 160, P##_EPILOGUE_GELU_AUX_BIAS = 164, P##_EPILOGUE_DGELU = 192, \
    P##_EPILOGUE_DGELU_BGRAD = 208, P##_EPILOGUE_BGRADA = 256, P##_EPILOGUE_BGRADB = 512 \
  } p##Epilogue_t;                                                             \
  typedef enum {                                                               \
    P##_MATMUL_DESC_TRANSA, P##_MATMUL_DESC_TRANSB, P##_MATMUL_DESC_EPILOGUE, P##_MATMUL_DESC_BIAS_POINTER, \
    P##_MATMUL_DESC_BIAS_DATA_TYPE, P##_MATMUL_DESC_A_SCALE_POINTER, P##_MATMUL_DESC_B_SCALE_POINTER, \
    P##_MATMUL_DESC_C_SCALE_POINTER, P##_MATMUL_DESC_D_SCALE_POINTER, P##_MATMUL_DESC_EPILOGUE_AUX_POINTER = 10, \
    P##_MATMUL_DESC_EPILOGUE_AUX_LD, P##_MATMUL_DESC_POINTER_MODE = 13, P##_MATMUL_DESC_AMAX_D_POINTER \
  } p##MatmulDescAttributes_t;                                                 \
  typedef enum {                                                               \
    P##_MATRIX_LAYOUT_BATCH_COUNT, P##_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, P##_MATRIX_LAYOUT_TYPE, P##_MATRIX_LAYOUT_ORDER \
  } p##MatrixLayoutAttribute_t;                                                \
  typedef enum { P##_MATMUL_PREF_SEARCH_MODE, P##_MATMUL_PREF_MAX_WORKSPACE_BYTES } p##MatmulPreferenceAttributes_t; \
  typedef enum { P##_ORDER_COL, P##_ORDER_ROW } p##Order_t;                    \
  typedef enum { P##_POINTER_MODE_HOST, P##_POINTER_MODE_DEVICE } p##PointerMode_t; \
  HIP_TIDY_HELPER(hipblasStatus_t, p##MatmulAlgoGetHeuristic)                  \
  hipblasStatus_t p##Create(p##Handle_t *), p##Destroy(p##Handle_t),           \
      p##Matmul(p##Handle_t, p##MatmulDesc_t, const void *, const void *, p##MatrixLayout_t, const void *, \
                p##MatrixLayout_t, const void *, const void *, p##MatrixLayout_t, void *, p##MatrixLayout_t, \
                const p##MatmulAlgo_t *, void *, size_t, hipStream_t),         \
      p##MatrixTransform(p##Handle_t, p##MatrixTransformDesc_t, const void *, const void *, p##MatrixLayout_t, \
                         const void *, const void *, p##MatrixLayout_t, void *, p##MatrixLayout_t, hipStream_t);

// An installed hipBLASLt has this header, and no stand-in is made for a test of it.
#if __has_include(<hipblaslt/hipblaslt-version.h>)
// It is parsed only for a source that asks for it by the short name.
#if __has_include(<hipblaslt.h>)
#include <hipblaslt/hipblaslt.h>
#endif
#else
HIP_TIDY_BLASLT(hipblasLt, HIPBLASLT)
#endif
// A project may have mapped these names itself.
#ifndef cublasLtHandle_t
HIP_TIDY_BLASLT(cublasLt, CUBLASLT)
#endif
