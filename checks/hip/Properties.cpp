// The properties of a device that programs ask for.

#include "checks/hip/Api.h"

namespace hiptidy::hip {

// The ranges span the GPUs from gfx906 to gfx1250.
static constexpr DeviceProperty Properties[] = {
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

llvm::ArrayRef<DeviceProperty> deviceProperties() { return Properties; }

} // namespace hiptidy::hip
