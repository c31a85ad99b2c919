// Chooses among the instantiations of one template. There can be thousands,
// which differ only in constants, and a limit is broken first by the extremes.

#ifndef HIP_TIDY_CHECKS_ENGINE_INSTANTIATIONS_H
#define HIP_TIDY_CHECKS_ENGINE_INSTANTIATIONS_H

#include "checks/engine/ProgramInfo.h"

namespace hiptidy::engine {

/// Why an instantiation need not be analysed.
enum class Redundancy {
  /// Another has the same constants, integer types and calls.
  Twin,
  /// Others have its launches, and the budget is spent on those with the least
  /// and the greatest constants.
  Similar,
};

using RedundantSet = llvm::DenseMap<ir::FunctionId, Redundancy>;

/// What is the same for all instantiations of one template.
inline auto templateOf(const ir::Function &F) {
  return std::pair(F.Where, llvm::StringRef(F.Name));
}

/// Whether these instantiations of one template can all be analysed.
bool fitInBudget(const ProgramInfo &Facts,
                 llvm::ArrayRef<ir::FunctionId> Instances);

/// Those of \p Functions for which others of them can stand.
RedundantSet findRedundant(const ProgramInfo &Facts,
                           llvm::ArrayRef<ir::FunctionId> Functions);

} // namespace hiptidy::engine

#endif // HIP_TIDY_CHECKS_ENGINE_INSTANTIATIONS_H
