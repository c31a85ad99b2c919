// What each function of HIP and RCCL does, as a list of effects.

#ifndef HIP_TIDY_CHECKS_HIP_API_H
#define HIP_TIDY_CHECKS_HIP_API_H

#include "checks/hip/Effect.h"
#include "checks/hip/LaunchForms.h"
#include "llvm/ADT/STLExtras.h"
#include <cstdint>
#include <vector>

namespace hiptidy::hip {

/// A row of the API table. A launch has one beside its LaunchForm.
struct Entry {
  llvm::StringRef Name;
  /// In the order in which they happen. Of several that forbid one call, the
  /// one that says most comes first.
  std::vector<Effect> Effects;

  auto all(Effect::Kind Does) const {
    return llvm::make_filter_range(
        Effects, [Does](const Effect &E) { return E.Does == Does; });
  }
  /// The first effect of a kind, or null.
  const Effect *find(Effect::Kind Does) const;
  bool has(Effect::Kind Does) const { return find(Does); }
  /// The number of arguments that the effects need a call to have.
  size_t argumentsRead() const;
};

llvm::ArrayRef<Entry> entries();
/// Null for a function that is inert or not known.
const Entry *findEntry(llvm::StringRef Name);

/// The functions of the bundled headers that have none of the effects.
llvm::ArrayRef<llvm::StringLiteral> inertFunctions();

/// Ends the name of the variant of a function in which the null and legacy
/// streams stand for the per-thread stream. Both variants have one row.
inline constexpr llvm::StringLiteral PerThreadSuffix = "_spt";

/// A member of hipDeviceProp_t, and the values that it has on known GPUs.
struct DeviceProperty {
  llvm::StringRef Name;
  /// The hipDeviceAttribute_t, without its prefix, that gives the same.
  llvm::StringRef Attribute;
  int64_t Min, Max;
  /// The element, if the member is an array.
  int Index = -1;
};

llvm::ArrayRef<DeviceProperty> deviceProperties();

/// A direct launch on a stream of another device than the current one is
/// rejected by ihipModuleLaunchKernel in these releases, and accepted up
/// to 6.4. Measured on 7.2.4 and 6.4.3; 7.0 and 7.1 were not read.
inline constexpr Releases StreamMustBeCurrent{{7, 2}};

/// ihipModuleLaunchCooperativeKernelMultiDevice refuses two streams of one
/// device. Measured on 6.4.3 and 7.2.4.
inline constexpr Releases StreamsMustDiffer{{6, 4}};

/// The values of hipStreamCaptureMode.
enum CaptureMode { GlobalMode, ThreadLocalMode, RelaxedMode };

/// The values of hipMemcpyKind that name a direction.
enum CopyDirection { HostToHost, HostToDevice, DeviceToHost, DeviceToDevice };

/// The value of hipErrorNotReady.
inline constexpr unsigned NotReady = 600;

/// hipFree does not wait if the memory is from a pool. From the changelog of
/// 7.0, and a run on 7.2.4.
inline constexpr Releases PoolFreeReturnsEarly{{7, 0}};

/// Stream values that stand for a stream of whichever device is current.
enum SpecialStream { NullStream, LegacyStream, PerThreadStream };

} // namespace hiptidy::hip

#endif // HIP_TIDY_CHECKS_HIP_API_H
