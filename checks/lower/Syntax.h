// Small questions about Clang's AST.

#ifndef HIP_TIDY_CHECKS_LOWER_SYNTAX_H
#define HIP_TIDY_CHECKS_LOWER_SYNTAX_H

#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"

namespace hiptidy::lower {

/// Whether \p Root or a statement within it matches. Goes in source order.
inline bool
anyDescendant(const clang::Stmt *Root,
              llvm::function_ref<bool(const clang::Stmt *)> Matches) {
  llvm::SmallVector<const clang::Stmt *, 32> Work = {Root};
  while (!Work.empty()) {
    const clang::Stmt *S = Work.pop_back_val();
    if (!S)
      continue;
    if (Matches(S))
      return true;
    const size_t Pending = Work.size();
    llvm::append_range(Work, S->children());
    std::reverse(Work.begin() + Pending, Work.end());
  }
  return false;
}

/// The variable that \p S names, or null.
inline const clang::VarDecl *referencedVariable(const clang::Stmt *S) {
  const auto *Use = llvm::dyn_cast<clang::DeclRefExpr>(S);
  return Use ? llvm::dyn_cast<clang::VarDecl>(Use->getDecl()) : nullptr;
}

inline std::optional<llvm::APSInt>
integerValue(const clang::Expr *E, const clang::ASTContext &Context) {
  clang::Expr::EvalResult Result;
  if (!E->getType()->isIntegralOrEnumerationType() || E->isValueDependent() ||
      !E->EvaluateAsInt(Result, Context))
    return std::nullopt;
  return Result.Val.getInt();
}

/// A pointer as it was before its conversions to `void *`.
inline const clang::Expr *ignoreVoidCasts(const clang::Expr *E) {
  E = E->IgnoreParens();
  while (llvm::isa<clang::CastExpr>(E) && E->getType()->isVoidPointerType())
    E = llvm::cast<clang::CastExpr>(E)->getSubExpr()->IgnoreParens();
  return E;
}

inline bool hasValue(const clang::Expr *E, const llvm::APSInt &Wanted,
                     const clang::ASTContext &Context) {
  const std::optional<llvm::APSInt> Value = integerValue(E, Context);
  return Value && llvm::APSInt::isSameValue(*Value, Wanted);
}

/// Whether \p T is an integer type that can hold the size of a grid.
inline bool isWideInteger(clang::QualType T, const clang::ASTContext &Context) {
  return T->isIntegerType() && Context.getIntWidth(T) >= 32;
}

} // namespace hiptidy::lower

#endif // HIP_TIDY_CHECKS_LOWER_SYNTAX_H
