// Runs a whole program, one entry point at a time.

#ifndef HIP_TIDY_CHECKS_ENGINE_ENGINE_H
#define HIP_TIDY_CHECKS_ENGINE_ENGINE_H

#include "checks/engine/Trace.h"

namespace hiptidy::engine {

struct Coverage {
  /// The launches that were reached, or shown to be unreachable.
  std::vector<ir::Position> Launches;
  /// The entry points that ran out of budget.
  std::vector<ir::FunctionId> Exhausted;
};

/// Calls \p Consume with each trace, which lives no longer than that call.
Coverage interpret(const ir::Program &P,
                   llvm::function_ref<void(Trace &)> Consume);

} // namespace hiptidy::engine

#endif // HIP_TIDY_CHECKS_ENGINE_ENGINE_H
