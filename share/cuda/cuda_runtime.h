// Lets sources in CUDA's spelling parse as the HIP that hipify makes of them.
#pragma once
#pragma clang system_header

#include <hip/hip_runtime.h>

// nvcc declares these for every source.
#include <math.h>
#include <stdlib.h>
#include <string.h>

// Every cudaName whose counterpart is hipName.
#include <hip_tidy_cuda_names.h>

#define cudaDeviceProp hipDeviceProp_t
#define cudaDeviceAttr hipDeviceAttribute_t
#define cudaDevAttrMultiProcessorCount hipDeviceAttributeMultiprocessorCount
#define cudaDevAttrMaxSharedMemoryPerBlockOptin                                \
  hipDeviceAttributeSharedMemPerBlockOptin
#define cudaFuncCache hipFuncCache_t
#define cudaFunction_t hipFunction_t
#define cudaLimit hipLimit_t
#define cudaPointerAttributes hipPointerAttribute_t
#define cudaThreadSynchronize hipDeviceSynchronize
#define CUDART_CB
#define __grid_constant__
#undef cudaError
#define cudaError hipError_t
#undef cudaMallocHost
#define cudaMallocHost hipHostMalloc

#ifdef __cplusplus
// CUDA 12 dropped the error node and the log.
inline hipError_t hipGraphInstantiate(hipGraphExec_t *exec, hipGraph_t graph,
                                      unsigned long long flags = 0) {
  return hipGraphInstantiateWithFlags(exec, graph, flags);
}

// CUDA takes the kernel without a cast.
template <class... A>
hipError_t hipFuncSetAttribute(void (*kernel)(A...), hipFuncAttribute attribute,
                               int value) {
  return hipFuncSetAttribute((const void *)kernel, attribute, value);
}

// Intrinsics that HIP lacks. With a pack, a project's own version is preferred.
template <class T, class... A> __device__ T __ldcs(const T *, A...);
template <class T, class... A> __device__ T __ldcg(const T *, A...);
template <class... A> __device__ void __stcs(A...);
template <class... A> __device__ int __dp4a(A...);
template <class... A> __device__ void __nanosleep(A...);
template <class... A> __device__ void __trap(A...);
#endif

// The driver API.
#define CUcontext hipCtx_t
#define CUdevice hipDevice_t
#define CUdeviceptr hipDeviceptr_t
#define CUevent hipEvent_t
#define CUevent_st ihipEvent_t
#define CUfunction hipFunction_t
#define CUmodule hipModule_t
#define CUresult hipError_t
#define CUstream hipStream_t
#define CUstream_st ihipStream_t
#define CUlaunchAttribute hipLaunchAttribute
#define CUlaunchConfig HIP_LAUNCH_CONFIG
#define CUDA_SUCCESS hipSuccess
#define CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION hipLaunchAttributeClusterDimension
#define CU_LAUNCH_ATTRIBUTE_COOPERATIVE hipLaunchAttributeCooperative
#define cuGetErrorName hipDrvGetErrorName
#define cuGetErrorString hipDrvGetErrorString
#define cuInit hipInit
#define cuLaunchCooperativeKernel hipModuleLaunchCooperativeKernel
#define cuLaunchKernel hipModuleLaunchKernel
#define cuLaunchKernelEx hipDrvLaunchKernelEx
#undef cuMemAlloc
#define cuMemAlloc hipMalloc
#undef cuMemFree
#define cuMemFree hipFree
#undef cuStreamCreate
#define cuStreamCreate hipStreamCreateWithFlags
#undef cuEventCreate
#define cuEventCreate hipEventCreateWithFlags
