// How a loss is put to the user.

#ifndef HIP_TIDY_CHECKS_DIAGNOSTICS_LOSSES_H
#define HIP_TIDY_CHECKS_DIAGNOSTICS_LOSSES_H

#include "checks/domain/Loss.h"
#include <string>

namespace hiptidy {

struct LossText {
  /// What is missing. It names no position, so that equal causes can be
  /// counted.
  std::string Cause;
  /// What the user can do about it.
  std::string Cure;
};

LossText describe(const domain::Loss &Missing);

} // namespace hiptidy

#endif // HIP_TIDY_CHECKS_DIAGNOSTICS_LOSSES_H
