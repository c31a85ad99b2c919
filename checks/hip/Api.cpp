#include "checks/hip/Api.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace hiptidy::hip {
namespace {

using enum Effect;
constexpr int No = NoArgument;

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

    {"hipGraphKernelNodeSetAttribute"},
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
