// Orders functions so that each comes after those that it refers to.

#ifndef HIP_TIDY_CHECKS_IR_CALLGRAPH_H
#define HIP_TIDY_CHECKS_IR_CALLGRAPH_H

#include "checks/ir/Program.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace hiptidy::ir {

/// The functions that \p F calls, may call as an overrider or takes the address
/// of, and the initializers of its globals. One that is used twice is there
/// twice.
std::vector<FunctionId> referents(const Program &P, const Function &F);

/// Visits each set of functions that refer to each other, after all others that
/// they refer to. \p Edges has the referents of each function.
void forEachCycle(llvm::ArrayRef<std::vector<FunctionId>> Edges,
                  llvm::function_ref<void(llvm::ArrayRef<FunctionId>)> Visit);

} // namespace hiptidy::ir

#endif // HIP_TIDY_CHECKS_IR_CALLGRAPH_H
