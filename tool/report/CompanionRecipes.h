// Chooses the template, the values and the expected failure for a fault.

#ifndef HIP_TIDY_TOOL_REPORT_COMPANIONRECIPES_H
#define HIP_TIDY_TOOL_REPORT_COMPANIONRECIPES_H

#include "checks/hip/Target.h"
#include "checks/rules/Report.h"
#include "tool/report/CompanionTemplates.h"
#include <functional>

namespace hiptidy::report {

struct Recipe {
  /// The section that defines the two halves.
  std::string Body;
  /// Whether the faulty half fails on one release and one class of GPU.
  std::function<bool(const hip::Target &)> FailsOn;
  /// A FileCheck pattern for what it then prints.
  std::string Failure;
};

/// Sets the sections that the recipe's body refers to. The error says why no
/// program can show the fault.
llvm::Expected<Recipe> recipeFor(const Scenario &S, Templates &Sections);

} // namespace hiptidy::report

#endif // HIP_TIDY_TOOL_REPORT_COMPANIONRECIPES_H
