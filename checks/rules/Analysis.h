// The one analysis behind both front doors.

#ifndef HIP_TIDY_CHECKS_RULES_ANALYSIS_H
#define HIP_TIDY_CHECKS_RULES_ANALYSIS_H

#include "checks/rules/Options.h"
#include "checks/rules/Report.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace hiptidy {
namespace ir {
struct Program;
} // namespace ir

class RuleContext;

struct Check {
  llvm::StringRef Name;
  /// One sentence, which also opens the check's page.
  llvm::StringRef Summary;
  void (*Run)(RuleContext &);
};

/// Every check, sorted by name.
llvm::ArrayRef<Check> allChecks();

struct EnabledCheck {
  const Check *Which;
  Options Settings;
};

/// Interprets the program once and runs the checks over what happens in it.
Report analyse(const ir::Program &P, llvm::ArrayRef<EnabledCheck> Checks);

} // namespace hiptidy

#endif // HIP_TIDY_CHECKS_RULES_ANALYSIS_H
