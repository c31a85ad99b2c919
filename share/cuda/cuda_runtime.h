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
#define CUDART_CB
#undef cudaMallocHost
#define cudaMallocHost hipHostMalloc

#ifdef __cplusplus
// CUDA 12 dropped the error node and the log.
inline hipError_t hipGraphInstantiate(hipGraphExec_t *exec, hipGraph_t graph,
                                      unsigned long long flags = 0) {
  return hipGraphInstantiateWithFlags(exec, graph, flags);
}
#endif

// The driver API.
#define CUcontext hipCtx_t
#define CUdevice hipDevice_t
#define CUdeviceptr hipDeviceptr_t
#define CUevent hipEvent_t
#define CUfunction hipFunction_t
#define CUmodule hipModule_t
#define CUresult hipError_t
#define CUstream hipStream_t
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
