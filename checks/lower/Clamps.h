// Finds the clamps whose bound a fix may lower.

#ifndef HIP_TIDY_CHECKS_LOWER_CLAMPS_H
#define HIP_TIDY_CHECKS_LOWER_CLAMPS_H

#include "checks/lower/ProgramBuilder.h"

namespace hiptidy::lower {

struct EditableClamp {
  /// The operand that the clamp gives when the count is too large.
  const clang::Expr *Operand;
  ir::Bound Bound;
};

/// Succeeds if \p S is min(n, K), n < K ? n : K or if (n > K) n = K, and a
/// lower K is shown to keep the meaning of \p Function: the result reaches
/// nothing but one dimension of grids whose kernels loop over that dimension.
std::optional<EditableClamp>
findEditableClamp(ProgramBuilder &Builder, const clang::FunctionDecl *Function,
                  const clang::Stmt *S);

} // namespace hiptidy::lower

#endif // HIP_TIDY_CHECKS_LOWER_CLAMPS_H
