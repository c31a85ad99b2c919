// Lets code written for HIP 6 parse against HIP 7's headers, in which warpSize
// is no longer a constant and cannot be read by the host.
#pragma once
#pragma clang system_header

#include <hip/hip_version.h>

#if HIP_VERSION_MAJOR < 7
#include_next <hip/hip_runtime.h>
#else
// This has a member of the same name, which must keep it.
#include <hip/hip_runtime_api.h>

#define warpSize hipTidyDeviceWarpSize
#include_next <hip/hip_runtime.h>
#undef warpSize
static constexpr int warpSize = HIP_TIDY_WARP_SIZE;
#endif
