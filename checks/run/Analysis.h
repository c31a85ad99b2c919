// The one analysis behind both front doors.

#ifndef HIP_TIDY_CHECKS_RUN_ANALYSIS_H
#define HIP_TIDY_CHECKS_RUN_ANALYSIS_H

#include "checks/diagnostics/Report.h"
#include "checks/engine/Coverage.h"
#include "checks/rules/Checks.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <functional>

namespace hiptidy {
namespace ir {
struct Program;
} // namespace ir

struct JobResult {
  std::vector<Finding> Findings;
  std::vector<Judgement> Judgements;
  engine::Coverage Covered;
  /// Why it did not finish, if it did not.
  std::string Failure;
};

/// A part of the analysis that can run in any order, or in another process.
/// Jobs that run in one process share the summaries that they make.
struct Job {
  /// With the same checks, jobs with the same identity have the same result.
  uint64_t Identity;
  /// Where its entry points are defined.
  llvm::StringRef File;
  uint32_t Profile;
  /// A rough measure of the work.
  uint64_t Weight;
  std::function<JobResult()> Run;
};
using JobRunner =
    llvm::function_ref<std::vector<JobResult>(llvm::ArrayRef<Job>)>;

/// Interprets a linked program, and runs the checks over what happens in it.
/// \p Profiles has the checks for each of the linker's profiles.
Report analyse(const ir::Program &P,
               llvm::ArrayRef<llvm::ArrayRef<EnabledCheck>> Profiles,
               JobRunner Run);

/// The same for one lowered file, here and now.
Report analyse(ir::Program Unit, llvm::ArrayRef<EnabledCheck> Checks);

} // namespace hiptidy

#endif // HIP_TIDY_CHECKS_RUN_ANALYSIS_H
