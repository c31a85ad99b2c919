#include "checks/lower/KernelGlobals.h"
#include "checks/lower/Recognise.h"
#include "clang/AST/Attr.h"
#include "clang/AST/Expr.h"
#include "llvm/ADT/DenseSet.h"

using namespace clang;
using namespace llvm;

namespace hiptidy::lower {

static bool isInDeviceMemory(const VarDecl *Variable) {
  return Variable && Variable->isFileVarDecl() &&
         !Variable->getType().isConstQualified() && !isSystem(Variable) &&
         (Variable->hasAttr<CUDAConstantAttr>() ||
          Variable->hasAttr<CUDADeviceAttr>());
}

void findKernelGlobals(const FunctionDecl *D, ir::Kernel &Facts) {
  DenseSet<const Decl *> Seen = {D};
  // Each statement comes with whether it is only a part of a load.
  SmallVector<std::pair<const Stmt *, bool>> Work = {{D->getBody(), false}};
  while (!Work.empty()) {
    auto [S, IsLoaded] = Work.pop_back_val();
    if (!S)
      continue;
    if (const auto *Use = dyn_cast<DeclRefExpr>(S)) {
      const auto *Callee = dyn_cast<FunctionDecl>(Use->getDecl());
      if (Callee && !isSystem(Callee) && Seen.insert(Callee).second)
        Work.emplace_back(Callee->getBody(), false);
      const auto *Variable = dyn_cast<VarDecl>(Use->getDecl());
      if (!isInDeviceMemory(Variable))
        continue;
      auto &Names = IsLoaded || Variable->hasAttr<CUDAConstantAttr>()
                        ? Facts.ReadGlobals
                        : Facts.WrittenGlobals;
      if (!is_contained(Names, Variable->getName()))
        Names.push_back(Variable->getName().str());
    }
    const auto *Cast = dyn_cast<CastExpr>(S);
    IsLoaded = (Cast && Cast->getCastKind() == CK_LValueToRValue) ||
               (IsLoaded &&
                isa<CastExpr, MemberExpr, ArraySubscriptExpr, ParenExpr>(S));
    for (const Stmt *Child : S->children())
      Work.emplace_back(Child, IsLoaded);
  }
}

} // namespace hiptidy::lower
