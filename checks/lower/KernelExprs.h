// Makes the expressions of a kernel's index arithmetic.

#ifndef HIP_TIDY_CHECKS_LOWER_KERNELEXPRS_H
#define HIP_TIDY_CHECKS_LOWER_KERNELEXPRS_H

#include "checks/ir/Program.h"
#include "llvm/ADT/ArrayRef.h"

namespace hiptidy::lower {

/// The index of a KernelExpr.
using ExprId = uint32_t;

/// Folds constants as it goes.
class KernelExprs {
public:
  /// Stands for every unknown value.
  static constexpr ExprId Unknown = 0;

  const ir::KernelExpr &operator[](ExprId Id) const { return All[Id]; }
  std::optional<int64_t> valueOf(ExprId Id) const;

  ExprId add(ir::KernelExpr E);
  ExprId constant(int64_t Value, ir::Type Ty = ir::Int64);
  ExprId binary(ir::BinaryOp Op, ir::Type Ty, ExprId Left, ExprId Right,
                ir::Position Where = {});
  ExprId cast(ir::Type Ty, ExprId Value, ir::Position Where);
  ExprId negate(ExprId Condition);
  ExprId choice(ExprId Condition, ExprId Then, ExprId Else);
  ExprId both(ExprId A, ExprId B) { return choice(A, B, constant(0)); }
  ExprId either(ExprId A, ExprId B) { return choice(A, constant(1), B); }
  ExprId all(llvm::ArrayRef<ExprId> Conditions);

  /// Appends the conditions that \p Condition is the conjunction of.
  void split(ExprId Condition, std::vector<ExprId> &Into);

  /// Copies into \p Indices what its accesses use, and renumbers those.
  void moveInto(ir::Indexing &Indices) &&;

private:
  std::vector<ir::KernelExpr> All = {{}};
};

} // namespace hiptidy::lower

#endif // HIP_TIDY_CHECKS_LOWER_KERNELEXPRS_H
