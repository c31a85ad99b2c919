// The HIP names that companions use, mapped to CUDA's. It changes no behaviour.

#ifndef HIP_TIDY_COMPANIONS_NVIDIA_HIP_HIP_RUNTIME_H
#define HIP_TIDY_COMPANIONS_NVIDIA_HIP_HIP_RUNTIME_H

#include <cuda.h>
#include <cuda_runtime.h>

// Errors
#define hipSuccess cudaSuccess
#define hipError_t cudaError_t
#define hipGetErrorName cudaGetErrorName
#define hipGetErrorString cudaGetErrorString
#define hipGetLastError cudaGetLastError

// Devices
#define hipDeviceGetAttribute cudaDeviceGetAttribute
#define hipDeviceSynchronize cudaDeviceSynchronize
#define hipGetDevice cudaGetDevice
#define hipGetDeviceCount cudaGetDeviceCount
#define hipGetDeviceProperties cudaGetDeviceProperties
#define hipRuntimeGetVersion cudaRuntimeGetVersion
#define hipSetDevice cudaSetDevice

// Memory
#define hipFree cudaFree
#define hipFreeAsync cudaFreeAsync
#define hipMalloc cudaMalloc
#define hipMallocAsync cudaMallocAsync
#define hipMallocManaged cudaMallocManaged
#define hipMemcpy cudaMemcpy
#define hipMemcpyAsync cudaMemcpyAsync
#define hipMemcpyDefault cudaMemcpyDefault
#define hipMemset cudaMemset
#define hipMemsetAsync cudaMemsetAsync

// Streams and events
#define hipEvent_t cudaEvent_t
#define hipEventCreate cudaEventCreate
#define hipEventElapsedTime cudaEventElapsedTime
#define hipEventQuery cudaEventQuery
#define hipEventRecord cudaEventRecord
#define hipEventSynchronize cudaEventSynchronize
#define hipLaunchHostFunc cudaLaunchHostFunc
#define hipStream_t cudaStream_t
#define hipStreamCreate cudaStreamCreate
#define hipStreamCreateWithFlags cudaStreamCreateWithFlags
#define hipStreamCreateWithPriority cudaStreamCreateWithPriority
#define hipStreamGetDevice cudaStreamGetDevice
#define hipStreamNonBlocking cudaStreamNonBlocking
#define hipStreamQuery cudaStreamQuery
#define hipStreamSynchronize cudaStreamSynchronize
#define hipStreamWaitEvent cudaStreamWaitEvent

// Capture and graphs
#define hipGraph_t cudaGraph_t
#define hipGraphAddKernelNode cudaGraphAddKernelNode
#define hipGraphCreate cudaGraphCreate
#define hipGraphExec_t cudaGraphExec_t
#define hipGraphExecKernelNodeSetParams cudaGraphExecKernelNodeSetParams
#define hipGraphInstantiateWithFlags cudaGraphInstantiateWithFlags
#define hipGraphKernelNodeSetParams cudaGraphKernelNodeSetParams
#define hipGraphLaunch cudaGraphLaunch
#define hipGraphNode_t cudaGraphNode_t
#define hipGraphNodeParams cudaGraphNodeParams
#define hipGraphNodeTypeKernel cudaGraphNodeTypeKernel
#define hipKernelNodeParams cudaKernelNodeParams
#define hipStreamBeginCapture cudaStreamBeginCapture
#define hipStreamCaptureMode cudaStreamCaptureMode
#define hipStreamCaptureModeGlobal cudaStreamCaptureModeGlobal
#define hipStreamCaptureModeRelaxed cudaStreamCaptureModeRelaxed
#define hipStreamCaptureModeThreadLocal cudaStreamCaptureModeThreadLocal
#define hipStreamEndCapture cudaStreamEndCapture

// Launches
#define hipFunction_t cudaFunction_t
#define hipGetFuncBySymbol cudaGetFuncBySymbol
#define hipLaunchAttribute cudaLaunchAttribute
#define hipLaunchAttributeClusterDimension cudaLaunchAttributeClusterDimension
#define hipLaunchAttributeCooperative cudaLaunchAttributeCooperative
#define hipLaunchAttributePriority cudaLaunchAttributePriority
#define hipLaunchConfig_t cudaLaunchConfig_t
#define hipLaunchCooperativeKernel cudaLaunchCooperativeKernel
#define hipLaunchKernel cudaLaunchKernel
#define hipLaunchKernelEx cudaLaunchKernelEx
#define hipLaunchKernelExC cudaLaunchKernelExC

// Names that differ by more than the prefix
#define hipDeviceAttributeCooperativeLaunch cudaDevAttrCooperativeLaunch
#define hipDeviceProp_t cudaDeviceProp
#define hipHostFree cudaFreeHost
#define hipHostMalloc cudaHostAlloc
#define hipHostMallocPortable cudaHostAllocPortable
#define hipGraphAddNode(Node, Graph, After, Count, Parameters)                 \
  cudaGraphAddNode(Node, Graph, After, nullptr, Count, Parameters)
#define hipLaunchKernelGGL(Kernel, Grid, Block, Shared, Stream, ...)           \
  Kernel<<<Grid, Block, Shared, Stream>>>(__VA_ARGS__)

// The driver API, whose error numbers are the runtime's
#define HIP_LAUNCH_CONFIG CUlaunchConfig
#define hipDrvLaunchKernelEx cuLaunchKernelEx
#define hipModuleLaunchCooperativeKernel cuLaunchCooperativeKernel
#define hipModuleLaunchKernel cuLaunchKernel

#endif // HIP_TIDY_COMPANIONS_NVIDIA_HIP_HIP_RUNTIME_H
