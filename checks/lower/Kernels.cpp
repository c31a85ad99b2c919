// The little that the host analysis needs to know about device code.

#include "checks/lower/Recognise.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace hiptidy::lower {

static std::optional<uint32_t> evaluate(const Expr *E, const Decl *D) {
  Expr::EvalResult Result;
  if (!E || E->isValueDependent() ||
      !E->EvaluateAsInt(Result, D->getASTContext()))
    return std::nullopt;
  return Result.Val.getInt().getLimitedValue(UINT32_MAX);
}

ir::Kernel describeKernel(const FunctionDecl *D) {
  ir::Kernel Facts;
  D = D->getMostRecentDecl();
  if (const auto *Dims = D->getAttr<CUDAClusterDimsAttr>())
    Facts.Cluster = {evaluate(Dims->getX(), D).value_or(1),
                     evaluate(Dims->getY(), D).value_or(1),
                     evaluate(Dims->getZ(), D).value_or(1)};
  // HIP's __launch_bounds__ is a macro for this attribute.
  if (const auto *Bounds = D->getAttr<AMDGPUFlatWorkGroupSizeAttr>())
    Facts.MaxThreads = evaluate(Bounds->getMax(), D);
  return Facts;
}

} // namespace hiptidy::lower
