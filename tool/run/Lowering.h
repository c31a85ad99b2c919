// Gets the lowered code of units: from the cache, or else from workers.

#ifndef HIP_TIDY_TOOL_RUN_LOWERING_H
#define HIP_TIDY_TOOL_RUN_LOWERING_H

#include "tool/cache/Cache.h"
#include "tool/project/Includes.h"
#include "tool/support/Workers.h"

namespace hiptidy::driver {

/// The workers and caches that the steps of a run share.
struct RunContext {
  WorkerLimits Limits;
  Cache Results;
  Cache Prefixes = Results.forPrefixes();
  /// False parses each file alone and in full, as a compiler would.
  bool TakesShortcuts = true;
};

/// One result for each unit, in their order. \p Finished is called for each.
std::vector<UnitResult> lowerUnits(llvm::ArrayRef<Unit> Units, Workspace &W,
                                   RunContext &Run,
                                   llvm::function_ref<void()> Finished);

/// If \p Units is one unit, caches a prefix of all of its preamble. That pays
/// only if it is about to be parsed many times.
void preparePrefixes(llvm::ArrayRef<Unit> Units, Workspace &W, RunContext &Run);

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_RUN_LOWERING_H
