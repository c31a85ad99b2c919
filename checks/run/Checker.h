// Runs the checks over the traces of one task.

#ifndef HIP_TIDY_CHECKS_RUN_CHECKER_H
#define HIP_TIDY_CHECKS_RUN_CHECKER_H

#include "checks/engine/Schedule.h"
#include "checks/engine/Summary.h"
#include "checks/run/Analysis.h"

namespace hiptidy {

JobResult runChecks(engine::Summaries &Known, const engine::Task &Work,
                    llvm::ArrayRef<EnabledCheck> Checks);

} // namespace hiptidy

#endif // HIP_TIDY_CHECKS_RUN_CHECKER_H
