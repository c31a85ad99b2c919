// Chooses the template, the values and the expected failure for a fault.

#ifndef HIP_TIDY_TOOL_COMPANIONS_RECIPES_H
#define HIP_TIDY_TOOL_COMPANIONS_RECIPES_H

#include "checks/diagnostics/Report.h"
#include "checks/hip/LaunchForms.h"
#include "checks/hip/Target.h"
#include "tool/companions/Templates.h"
#include <functional>

namespace hiptidy::companions {

struct Recipe {
  /// The section that defines the two halves.
  std::string Body;
  /// Whether the faulty half fails on one release and one class of GPU.
  std::function<bool(const hip::Target &)> FailsOn;
  /// A FileCheck pattern for what it then prints.
  std::string Failure = "{{.*}} returned hipError{{.*}}";
  /// A variable that the runtime needs for that, as NAME=VALUE.
  std::string Environment = {};
};

/// Sets the sections that the recipe's body refers to. The error says why no
/// program can show the fault.
llvm::Expected<Recipe> recipeFor(const Scenario &S, Templates &Sections);

// The parts of recipeFor.

inline bool everywhere(const hip::Target &) { return true; }
inline auto onAmd(std::optional<hip::Releases> Versions) {
  return
      [=](const hip::Target &T) { return Versions && T.includes(*Versions); };
}
inline auto onNvidiaAnd(hip::Releases Versions) {
  return [=](const hip::Target &T) {
    return T.GpuSet == hip::Nvidia || T.includes(Versions);
  };
}

/// The arguments of a dim3.
std::string extents(const std::array<uint64_t, 3> &Size);

Recipe overflowingSize(const Scenario &S, Templates &Sections);
Recipe missedElements(const Scenario &S, Templates &Sections);
Recipe foreignStream(const Scenario &S, Templates &Sections);
llvm::Expected<Recipe> deadlock(const Scenario &S, Templates &Sections);
llvm::Expected<Recipe> lostFeature(const Scenario &S,
                                   const hip::LaunchForm &Form,
                                   Templates &Sections);
llvm::Expected<Recipe> escapedWork(const Scenario &S, Templates &Sections);
llvm::Expected<Recipe> illegalCall(const Scenario &S, Templates &Sections);

Recipe race(const Scenario &S);
llvm::Expected<Recipe> freedInUse(const Scenario &S);
llvm::Expected<Recipe> wrongSpace(const Scenario &S);
Recipe wrongSize(const Scenario &S);

} // namespace hiptidy::companions

#endif // HIP_TIDY_TOOL_COMPANIONS_RECIPES_H
