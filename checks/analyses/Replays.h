// What becomes of the graph into which a launch is captured.

#ifndef HIP_TIDY_CHECKS_ANALYSES_REPLAYS_H
#define HIP_TIDY_CHECKS_ANALYSES_REPLAYS_H

#include "checks/diagnostics/RuleContext.h"

namespace hiptidy {

struct GraphLife {
  /// Null where the trace does not have the call.
  const engine::ApiCall *Begin = nullptr, *End = nullptr;
  /// The calls of hipGraphLaunch that may launch it, in order.
  llvm::SmallVector<const engine::ApiCall *> Replays;
  /// The first of those that launches a graph from an earlier call of the entry
  /// point whenever there is one, so that the capture is not repeated.
  const engine::ApiCall *Reuse = nullptr;
  /// Whether a graph's nodes are given new arguments afterwards.
  bool IsUpdated = false;
  bool IsDestroyed = false;

  /// Whether it may be launched again without being captured again.
  bool mayRepeat() const {
    return Reuse || Replays.size() > 1 || (Replays.empty() && !IsDestroyed);
  }
};

GraphLife followGraph(RuleContext &C, const Launch &Captured);

} // namespace hiptidy

#endif // HIP_TIDY_CHECKS_ANALYSES_REPLAYS_H
