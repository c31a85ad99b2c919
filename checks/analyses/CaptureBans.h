// When a call fails because of a capture, according to the API table.

#ifndef HIP_TIDY_CHECKS_ANALYSES_CAPTUREBANS_H
#define HIP_TIDY_CHECKS_ANALYSES_CAPTUREBANS_H

#include "checks/analyses/Captures.h"

namespace hiptidy {

/// One way in which a ban can apply to a call.
struct BanCase {
  const hip::Effect *Ban;
  /// Its condition is the whole condition under which the call fails.
  OpenCapture Because;
  Affected Where;
};

/// The cases whose conditions are not plainly false in the target.
llvm::SmallVector<BanCase, 2> findBans(RuleContext &C,
                                       const engine::ApiCall &Call);

/// A loss that may hide a case, or null.
const Loss *findBanLoss(RuleContext &C, const engine::ApiCall &Call);

} // namespace hiptidy

#endif // HIP_TIDY_CHECKS_ANALYSES_CAPTUREBANS_H
