// Launches on data whose device nothing has selected.

#ifndef HIP_TIDY_CHECKS_ANALYSES_MISSINGGUARD_H
#define HIP_TIDY_CHECKS_ANALYSES_MISSINGGUARD_H

#include "checks/diagnostics/RuleContext.h"

namespace hiptidy {

/// Data that a kernel is given, and the device that it is on.
struct DeviceData {
  const Term *Device;
  /// What the source calls the tensor, if anything.
  std::string Name;
  /// Where its pointer is taken, or where it is received.
  ir::Position Where;
};

/// The data of a launch that is on a known device: by a model, or if the caller
/// has set the stream, by the name of a member.
llvm::SmallVector<DeviceData> dataOf(const Launch &L);

/// Whether the launch can run on the caller's device while none of \p Data is
/// on that.
bool lacksGuard(RuleContext &C, const Launch &L,
                llvm::ArrayRef<DeviceData> Data);

} // namespace hiptidy

#endif // HIP_TIDY_CHECKS_ANALYSES_MISSINGGUARD_H
