#include "checks/hip/Api.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace hiptidy::hip {
namespace {

using enum Effect;
constexpr int No = NoArgument;

/// CHECK_STREAM_CAPTURE_SUPPORTED in hip_internal.hpp.
constexpr Entry restricted(StringRef Name, Wait WaitsFor = Wait::None,
                           Releases Versions = {}) {
  return {Name, None, No, No, {}, WaitsFor, Ban::ByMode, Versions};
}

/// CHECK_STREAM_CAPTURING in hip_internal.hpp.
constexpr Entry synchronous(StringRef Name, Wait WaitsFor = Wait::NullStream) {
  return {Name,        None, No,
          No,          {},   WaitsFor,
          Ban::Always, {},   "hipErrorStreamCaptureImplicit"};
}

constexpr Entry Entries[] = {
    // The current device is per thread (HIP_INIT in hip_internal.hpp).
    {"hipGetDevice", GetDevice},
    {"hipCtxGetDevice", GetDevice},
    {"hipSetDevice", SetDevice},
    {"hipCtxSetCurrent", SetContext},
    {"hipCtxPushCurrent", SetContext},
    {"hipSetValidDevices", SetContext},
    {"hipStreamGetDevice", GetStreamDevice, 0},
    {"hipGetStreamDeviceId", GetStreamDevice, 0},

    {"hipStreamCreate", Create},
    {"hipStreamCreateWithFlags", Create},
    {"hipStreamCreateWithPriority", Create},
    {"hipExtStreamCreateWithCUMask", Create},
    {"hipEventCreate", Create},
    {"hipEventCreateWithFlags", Create},
    {"hipModuleLoad", Create},
    {"hipModuleLoadData", Create},
    {"hipModuleLoadDataEx", Create},
    {"hipGraphInstantiate", Create},
    {"hipGraphInstantiateWithFlags", Create},
    {"hipModuleGetFunction", Derive},
    {"hipGetFuncBySymbol", Derive},
    {"hipDeviceGet", Derive},

    {"hipGetDeviceCount", Query, No, No, "deviceCount"},
    {"hipRuntimeGetVersion", Query, No, No, "runtimeVersion"},
    {"hipDriverGetVersion", Query, No, No, "runtimeVersion"},
    {"hipOccupancyMaxActiveBlocksPerMultiprocessor", Query, No, No,
     "activeBlocks"},
    {"hipModuleOccupancyMaxActiveBlocksPerMultiprocessor", Query, No, No,
     "activeBlocks"},
    {"hipDeviceGetAttribute", QueryAttribute},
    {"hipOccupancyMaxPotentialBlockSize", QueryBlockSize},
    {"hipModuleOccupancyMaxPotentialBlockSize", QueryBlockSize},

    {"hipStreamBeginCapture", BeginCapture, 0},
    {"hipStreamBeginCaptureToGraph", BeginCapture, 0},
    {"hipStreamEndCapture", EndCapture, 0},
    {"hipStreamIsCapturing", QueryCapture, 0},
    {"hipStreamGetCaptureInfo", QueryCapture, 0},
    {"hipEventRecord", RecordEvent, 1, 0},
    {"hipEventRecordWithFlags", RecordEvent, 1, 0},
    {"hipStreamWaitEvent", WaitEvent, 0, 1},

    {"hipMemcpyAsync", Enqueue, 4},
    {"hipMemcpyHtoDAsync", Enqueue, 3},
    {"hipMemcpyDtoHAsync", Enqueue, 3},
    {"hipMemcpyDtoDAsync", Enqueue, 3},
    {"hipMemcpy2DAsync", Enqueue, 7},
    {"hipMemcpy3DAsync", Enqueue, 1},
    {"hipMemcpyToSymbolAsync", Enqueue, 5},
    {"hipMemcpyFromSymbolAsync", Enqueue, 5},
    {"hipMemsetAsync", Enqueue, 3},
    {"hipMemsetD8Async", Enqueue, 3},
    {"hipMemsetD16Async", Enqueue, 3},
    {"hipMemsetD32Async", Enqueue, 3},
    {"hipMemset2DAsync", Enqueue, 5},
    {"hipMemset3DAsync", Enqueue, 3},
    {"hipLaunchHostFunc", Enqueue, 0},

    {"hipThreadExchangeStreamCaptureMode", ExchangeCaptureMode},

    {"hipGraphKernelNodeSetAttribute"},
    {"hipGraphLaunch", None, 1},
    {"hipMemcpyPeerAsync", None, 5},
    {"hipStreamWaitValue32", None, 0},
    {"hipStreamWaitValue64", None, 0},
    {"hipStreamWriteValue32", None, 0},
    {"hipStreamWriteValue64", None, 0},
    {"hipStreamBatchMemOp", None, 0},
    {"hipOccupancyMaxPotentialClusterSize"},
    {"hipOccupancyMaxActiveClusters"},

    // Freeing waits for the device that owns the memory (ihipFree).
    restricted("hipFree", Wait::Device),
    restricted("hipHostFree", Wait::Device),
    restricted("hipFreeHost", Wait::Device),
    restricted("hipFreeArray", Wait::Device),
    restricted("hipHostUnregister", Wait::Device),
    restricted("hipMalloc"),
    restricted("hipMallocPitch"),
    restricted("hipMemAllocPitch"),
    restricted("hipMalloc3D"),
    restricted("hipMallocArray"),
    restricted("hipMalloc3DArray"),
    restricted("hipArrayCreate"),
    restricted("hipArray3DCreate"),
    restricted("hipArrayDestroy"),
    restricted("hipHostMalloc"),
    restricted("hipHostAlloc"),
    restricted("hipMallocHost"),
    restricted("hipMemAllocHost"),
    restricted("hipHostRegister"),
    restricted("hipMallocManaged", Wait::None, {{7, 0}}),
    restricted("hipMemAdvise", Wait::None, {{7, 0}}),

    synchronous("hipMemcpy"),
    synchronous("hipMemcpy2D"),
    synchronous("hipMemcpy3D"),
    synchronous("hipMemcpyParam2D"),
    synchronous("hipMemcpyHtoD"),
    synchronous("hipMemcpyDtoH"),
    synchronous("hipMemcpyToSymbol"),
    synchronous("hipMemcpyFromSymbol"),
    synchronous("hipMemcpyToArray"),
    synchronous("hipMemcpyFromArray"),
    // These mostly return before they have run.
    synchronous("hipMemcpyDtoD", Wait::None),
    synchronous("hipMemset", Wait::None),
    synchronous("hipMemsetD8", Wait::None),
    synchronous("hipMemsetD16", Wait::None),
    synchronous("hipMemsetD32", Wait::None),
    synchronous("hipMemset2D", Wait::None),
    synchronous("hipMemset3D", Wait::None),

    {"hipDeviceSynchronize",
     None,
     No,
     No,
     {},
     Wait::Device,
     Ban::Always,
     {{6, 2}}},
    // StreamCaptureOngoing in hip_stream.cpp.
    {"hipStreamSynchronize",
     None,
     0,
     No,
     {},
     Wait::Stream,
     Ban::OnCapturedOrByMode},
    {"hipStreamQuery", None, 0, No, {}, Wait::None, Ban::OnCapturedOrByMode},
    {"hipEventSynchronize",
     None,
     No,
     0,
     {},
     Wait::Event,
     Ban::OnCaptured,
     {{6, 2}},
     "hipErrorCapturedEvent"},
    {"hipEventQuery",
     None,
     No,
     0,
     {},
     Wait::None,
     Ban::OnCaptured,
     {{6, 2}},
     "hipErrorCapturedEvent"},
    {"hipStreamAddCallback",
     None,
     0,
     No,
     {},
     Wait::None,
     Ban::OnCaptured,
     {{7, 0}}},
    {"hipMemcpyWithStream",
     None,
     4,
     No,
     {},
     Wait::Stream,
     Ban::OnCaptured,
     {{7, 0}}},

    // The communicator is the argument before the stream.
    {"ncclAllReduce", Collective, 6},
    {"ncclReduceScatter", Collective, 6},
    {"ncclAllGather", Collective, 5},
    {"ncclAllToAll", Collective, 5},
    {"ncclBroadcast", Collective, 6},
    {"ncclBcast", Collective, 5},
    {"ncclReduce", Collective, 7},
    {"ncclSend", Collective, 5},
    {"ncclRecv", Collective, 5},
    {"ncclCommInitRank", Collective},
    {"ncclCommInitAll", CreateCommunicators},
    {"ncclGroupStart", BeginGroup},
    {"ncclGroupEnd", EndGroup},
};

// The ranges span the GPUs from gfx906 to gfx1250.
constexpr DeviceProperty Properties[] = {
    // HIP up to 7.2 reports 65536 for y and z, and accepts it. A grid within
    // what its own device reports is safe, so the lower value stands for both.
    {"maxGridSize", "MaxGridDimX", INT32_MAX, INT32_MAX, 0},
    {"maxGridSize", "MaxGridDimY", 65535, 65535, 1},
    {"maxGridSize", "MaxGridDimZ", 65535, 65535, 2},
    {"maxThreadsDim", "MaxBlockDimX", 1024, 1024, 0},
    {"maxThreadsDim", "MaxBlockDimY", 1024, 1024, 1},
    {"maxThreadsDim", "MaxBlockDimZ", 64, 1024, 2},
    {"maxThreadsPerBlock", "MaxThreadsPerBlock", 1024, 1024},
    {"multiProcessorCount", "MultiprocessorCount", 1, 304},
    {"warpSize", "WarpSize", 32, 64},
    {"sharedMemPerBlock", "MaxSharedMemoryPerBlock", 64 << 10, 320 << 10},
    {"cooperativeLaunch", "CooperativeLaunch", 0, 1},
    {"cooperativeMultiDeviceLaunch", "CooperativeMultiDeviceLaunch", 0, 1},
    {"clusterLaunch", "ClusterLaunch", 0, 1},
    // These are no members, but are asked for in the same spirit.
    {"xccCount", "NumberOfXccs", 1, 8},
    {"deviceCount", "", 1, 16},
    {"runtimeVersion", "", 50700000, INT32_MAX},
    {"activeBlocks", "", 1, 32},
    {"bestBlockSize", "", 32, 1024},
};

} // namespace

const Entry *findEntry(StringRef Name) {
  const Entry *Found =
      find_if(Entries, [&](const Entry &E) { return E.Name == Name; });
  return Found == std::end(Entries) ? nullptr : Found;
}

ArrayRef<DeviceProperty> deviceProperties() { return Properties; }

} // namespace hiptidy::hip
