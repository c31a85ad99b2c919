// A kernel's index arithmetic, as one thread of one launch computes it.

#ifndef HIP_TIDY_CHECKS_ANALYSES_KERNELTHREAD_H
#define HIP_TIDY_CHECKS_ANALYSES_KERNELTHREAD_H

#include "checks/diagnostics/RuleContext.h"

namespace hiptidy {

/// The arithmetic of the kernel that is launched, if its body was read.
const ir::Indexing *indexingOf(RuleContext &C, const Launch &L);

/// The number of blocks on each axis.
std::array<const Term *, 3> blocksOf(RuleContext &C, const Launch &L);

/// Gives each expression as a term in which nothing of the kernel's overflows.
class KernelThread {
public:
  struct Place {
    std::array<const Term *, 3> Block, Thread;
    /// Whether each loop is in its last iteration, rather than its first.
    bool IsLastIteration = false;
  };

  KernelThread(RuleContext &C, const Launch &L, const ir::Indexing &Code,
               Place At)
      : C(C), L(L), Code(Code), At(At), Known(Code.Exprs.size()) {}

  Value value(uint32_t Id);
  const Term *operator[](uint32_t Id) { return value(Id).T; }

private:
  Value compute(const ir::KernelExpr &E);

  RuleContext &C;
  const Launch &L;
  const ir::Indexing &Code;
  const Place At;
  std::vector<Value> Known;
};

/// Visits each expression within \p Root once. \p Visit says whether to look
/// inside.
void walk(const ir::Indexing &Code, uint32_t Root,
          llvm::function_ref<bool(uint32_t)> Visit);

/// A guard that keeps an index below an end.
struct UpperBound {
  uint32_t Index, End;
};
/// The bound that a guard puts on an index that follows from the thread's
/// place in the grid, or from a loop.
std::optional<UpperBound> asUpperBound(const ir::Indexing &Code,
                                       uint32_t Guard);

/// The arguments, and the members of arguments, that bound the kernel's
/// indices. With \p OrAddresses, also those that go into its addresses.
llvm::SmallVector<Value> sizeArguments(RuleContext &C, const Launch &L,
                                       bool OrAddresses);

/// Calls \p Each with a value, or with each member and element that it holds.
void forEachScalar(Value V, llvm::function_ref<void(Value)> Each);

/// Whether two terms are computed from a common variable.
bool shareVariable(const Term *A, const Term *B);

} // namespace hiptidy

#endif // HIP_TIDY_CHECKS_ANALYSES_KERNELTHREAD_H
