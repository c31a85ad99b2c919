// Runs entry points, one at a time.

#ifndef HIP_TIDY_CHECKS_ENGINE_ENGINE_H
#define HIP_TIDY_CHECKS_ENGINE_ENGINE_H

#include "checks/engine/Coverage.h"
#include "checks/engine/Schedule.h"
#include "checks/engine/Summary.h"

namespace hiptidy::engine {

/// Calls \p Consume with each trace, which lives no longer than that call.
Coverage interpret(Summaries &Known, const Task &Work,
                   llvm::function_ref<void(Trace &)> Consume);

} // namespace hiptidy::engine

#endif // HIP_TIDY_CHECKS_ENGINE_ENGINE_H
