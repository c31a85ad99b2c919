// Lets code written for HIP 7.13 and later parse against the 7.1 and 7.2
// headers, by adding the cluster and prefetch launch attributes to them.
// Declarations only: nothing parsed with this header is ever compiled.
#pragma once
#pragma clang system_header

#include <hip/hip_version.h>

#if HIP_VERSION < 70100000 || HIP_VERSION >= 71300000
#include_next <hip/hip_runtime_api.h>
#else
#include <stddef.h>

typedef enum hipClusterSchedulingPolicy {
  hipClusterSchedulingPolicyDefault,
  hipClusterSchedulingPolicySpread,
  hipClusterSchedulingPolicyLoadBalancing
} hipClusterSchedulingPolicy;

typedef enum hipExtDynDataPrefetchTemporal {
  hipExtDynDataPrefetchTemporalRegular,
  hipExtDynDataPrefetchTemporalHigh
} hipExtDynDataPrefetchTemporal;

typedef struct hipExtDynDataPrefetchRegion {
  void *address;
  size_t stride;
  size_t width;
  size_t height;
} hipExtDynDataPrefetchRegion;

#define HIP_EXT_DYN_DATA_PREFETCH_MAX_REGIONS 2

typedef struct hipExtDynDataPrefetchConfig {
  unsigned numRegions;
  hipExtDynDataPrefetchTemporal temporal;
  hipExtDynDataPrefetchRegion regions[HIP_EXT_DYN_DATA_PREFETCH_MAX_REGIONS];
} hipExtDynDataPrefetchConfig;

// An enumeration and a union cannot be reopened. The real header spells each of
// these two names once, as the last member, so the new members go in there.
#define hipLaunchAttributeMax                                                  \
  hipLaunchAttributeIgnore = 0, hipLaunchAttributeClusterDimension = 4,        \
  hipLaunchAttributeClusterSchedulingPolicyPreference = 5,                     \
  hipLaunchAttributeExtDynDataPrefetch = 1024, hipLaunchAttributeMax
#define memSyncDomain                                                          \
  memSyncDomain;                                                               \
  struct {                                                                     \
    unsigned x, y, z;                                                          \
  } clusterDim;                                                                \
  hipClusterSchedulingPolicy clusterSchedulingPolicyPreference;                \
  const hipExtDynDataPrefetchConfig *dynDataPrefetch
#include_next <hip/hip_runtime_api.h>
#undef hipLaunchAttributeMax
#undef memSyncDomain

#define hipKernelNodeAttributeClusterDimension                                 \
  hipLaunchAttributeClusterDimension
#define hipDrvLaunchAttributeClusterDimension hipLaunchAttributeClusterDimension
#endif
