// Finds the parameters for which every caller has the same constant, where all
// callers are seen.

#ifndef HIP_TIDY_CHECKS_ENGINE_FIXEDARGUMENTS_H
#define HIP_TIDY_CHECKS_ENGINE_FIXEDARGUMENTS_H

#include "checks/ir/Program.h"
#include "llvm/ADT/ArrayRef.h"

namespace hiptidy::engine {

/// By parameter. Those past the end are not fixed.
using FixedArguments = std::vector<std::optional<int64_t>>;

/// Gives them by function. \p Referents has those of each function.
std::vector<FixedArguments>
findFixedArguments(const ir::Program &P,
                   llvm::ArrayRef<std::vector<ir::FunctionId>> Referents);

} // namespace hiptidy::engine

#endif // HIP_TIDY_CHECKS_ENGINE_FIXEDARGUMENTS_H
