// What a function may make of its parameters, for calls that are not run.

#ifndef HIP_TIDY_CHECKS_ENGINE_PARAMETERUSE_H
#define HIP_TIDY_CHECKS_ENGINE_PARAMETERUSE_H

#include "checks/ir/Program.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace hiptidy::engine {

/// Sets of parameters, by bit. The last bit stands for all from there on.
struct ParameterUse {
  /// Those that it may compare with more than 0 or 1, and so may bound.
  uint64_t Tested = ~uint64_t(0);
  /// Those that may go into its result, or into memory that is not its own.
  uint64_t Passed = ~uint64_t(0);
  /// Those of the tested whose test may make it throw or abort.
  uint64_t Guarded = ~uint64_t(0);
  /// Those that may do so in any way, as an assertion's condition does.
  uint64_t Fatal = ~uint64_t(0);
  /// Whether it may be meant to do that when it is called at all.
  bool EndsInStop = true;

  static uint64_t bit(size_t Index) {
    return uint64_t(1) << std::min<size_t>(Index, 63);
  }
};

/// Follows values through the body in any order, and calls by \p UseOf.
ParameterUse
findParameterUse(const ir::Function &F,
                 llvm::function_ref<ParameterUse(ir::FunctionId)> UseOf);

} // namespace hiptidy::engine

#endif // HIP_TIDY_CHECKS_ENGINE_PARAMETERUSE_H
