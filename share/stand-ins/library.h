// What the stand-ins for libraries with a handle share. Only the handle matters
// to the checks, so a routine takes any other arguments.
#pragma once
#pragma clang system_header

#include <hip/hip_runtime.h>

#include <hip/hip_complex.h>
#include <hip/library_types.h>
#include <stdint.h>

// The models find a routine's handle by its name. A project may include a C
// library inside extern "C", where a template is not allowed.
#ifdef __cplusplus
#define HIP_TIDY_ROUTINE(Status, Handle, name) extern "C++" template <class... A> Status name(Handle handle, A...);
#define HIP_TIDY_HELPER(Status, name) extern "C++" template <class... A> Status name(A...);
#else
#define HIP_TIDY_ROUTINE(Status, Handle, name) Status name(Handle handle, ...);
#define HIP_TIDY_HELPER(Status, name) Status name();
#endif

#define HIP_TIDY_SDCZ(X, p, name) X(p, S##name) X(p, D##name) X(p, C##name) X(p, Z##name)
#define HIP_TIDY_sdcz(X, name) X(s##name) X(d##name) X(c##name) X(z##name)

// A project may have mapped these names itself.
#ifndef cudaDataType_t
#define cudaDataType_t hipDataType
#endif
#ifndef cudaDataType
#define cudaDataType hipDataType
#endif
#ifndef CUDA_R_32F
#define CUDA_R_8F_E4M3 HIP_R_8F_E4M3
#define CUDA_R_8F_E5M2 HIP_R_8F_E5M2
#define CUDA_R_16F HIP_R_16F
#define CUDA_R_16BF HIP_R_16BF
#define CUDA_R_32F HIP_R_32F
#define CUDA_R_64F HIP_R_64F
#define CUDA_C_32F HIP_C_32F
#define CUDA_C_64F HIP_C_64F
#define CUDA_R_8I HIP_R_8I
#define CUDA_R_8U HIP_R_8U
#define CUDA_R_32I HIP_R_32I
#endif
