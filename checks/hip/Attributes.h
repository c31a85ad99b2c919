// Which launch attributes the runtime takes, by release. The evidence is in
// hipLaunchKernelExC and hipDrvLaunchKernelEx, in CLR's hip_module.cpp.

#ifndef HIP_TIDY_CHECKS_HIP_ATTRIBUTES_H
#define HIP_TIDY_CHECKS_HIP_ATTRIBUTES_H

#include "checks/hip/LaunchForms.h"
#include "checks/hip/Target.h"

namespace hiptidy::hip {

struct AttributeSupport {
  Attribute Id;
  llvm::StringRef Name;
  /// The first release whose headers have it, if that is after 7.0.
  Release Since;
  /// Whether a launch on those releases honours it.
  bool IsHonoured;
};

inline constexpr Releases ClusterReleases{{7, 13}};
/// Measured on 7.2.4: a list with no cooperative attribute that is set fails,
/// even one that has it set to 0.
inline constexpr Releases CooperativeOnlyReleases{{7, 0}, {7, 2}};

/// The most that the tests of rocm-systems PR 10659 report, for MI450.
inline constexpr unsigned MaxClusterBlocks = 16;

inline constexpr AttributeSupport Attributes[] = {
    {Attribute::Ignore, "Ignore", {7, 14}, false},
    {Attribute::AccessPolicyWindow, "AccessPolicyWindow", {7, 0}, false},
    {Attribute::SynchronizationPolicy, "SynchronizationPolicy", {7, 1}, false},
    {Attribute::ClusterDimension, "ClusterDimension", {7, 13}, true},
    {Attribute::ClusterSchedulingPolicyPreference,
     "ClusterSchedulingPolicyPreference",
     {7, 13},
     false},
    {Attribute::Priority, "Priority", {7, 0}, false},
    {Attribute::MemSyncDomainMap, "MemSyncDomainMap", {7, 1}, false},
    {Attribute::MemSyncDomain, "MemSyncDomain", {7, 1}, false},
    {Attribute::ExtDynDataPrefetch, "ExtDynDataPrefetch", {7, 14}, true},
};

} // namespace hiptidy::hip

#endif // HIP_TIDY_CHECKS_HIP_ATTRIBUTES_H
