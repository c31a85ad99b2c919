// A check, and a check with the options that it runs under.

#ifndef HIP_TIDY_CHECKS_DIAGNOSTICS_CHECK_H
#define HIP_TIDY_CHECKS_DIAGNOSTICS_CHECK_H

#include "checks/diagnostics/Options.h"

namespace hiptidy {

class RuleContext;

struct Check {
  llvm::StringRef Name;
  /// One sentence, which also opens the check's page.
  llvm::StringRef Summary;
  void (*Run)(RuleContext &);
};

struct EnabledCheck {
  const Check *Which;
  Options Settings;
};

} // namespace hiptidy

#endif // HIP_TIDY_CHECKS_DIAGNOSTICS_CHECK_H
