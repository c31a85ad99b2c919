#include "checks/lower/Symbols.h"
#include "checks/lower/Library.h"
#include "checks/lower/Recognise.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Index/USRGeneration.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/xxhash.h"

using namespace clang;
using namespace llvm;

namespace hiptidy::lower {

/// The same however the file was included.
static StringRef fileOf(const Decl *D) {
  const SourceManager &SM = D->getASTContext().getSourceManager();
  const OptionalFileEntryRef File =
      SM.getFileEntryRefForID(SM.getFileID(SM.getFileLoc(D->getLocation())));
  return File ? SM.getFileManager().getCanonicalName(*File) : "";
}

ir::Digest hashUsr(const Decl *D) {
  SmallString<256> Usr;
  if (index::generateUSRForDecl(D->getCanonicalDecl(), Usr))
    return 0;
  // Classes of one name that are defined in different files are not one.
  const auto *Method = dyn_cast<CXXMethodDecl>(D);
  if (isa<CXXRecordDecl>(D))
    Usr += fileOf(D);
  else if (Method && Method->isVirtual())
    Usr += fileOf(Method->getParent());
  return xxh3_64bits(Usr);
}

ir::Digest hashSource(const Decl *D) {
  const SourceManager &SM = D->getASTContext().getSourceManager();
  return xxh3_64bits(
      SM.getFilename(SM.getLocForStartOfFile(SM.getMainFileID())));
}

SourceLocation firstDeclared(const Decl *D) {
  const Decl *Pattern = nullptr;
  if (const auto *Function = dyn_cast<FunctionDecl>(D))
    Pattern =
        Function->getTemplateInstantiationPattern(/*ForDefinition=*/false);
  return (Pattern ? Pattern : D)->getCanonicalDecl()->getLocation();
}

/// Whether other files can name a virtual function, or one that it overrides.
static bool isVisibleInAnyBase(const CXXMethodDecl *Method) {
  return Method->isExternallyVisible() ||
         any_of(Method->overridden_methods(), isVisibleInAnyBase);
}

ir::Linkage linkage(const FunctionDecl *D) {
  const auto *Method = dyn_cast<CXXMethodDecl>(D);
  if (Method && Method->isVirtual() && isVisibleInAnyBase(Method))
    return ir::Linkage::Exported;
  if (!D->isExternallyVisible() || D->isDefaulted() ||
      D->getAccess() == AS_private || D->getAccess() == AS_protected ||
      (Method && Method->getParent()->isLambda()))
    return ir::Linkage::Internal;
  return isStrongDefinition(D) ? ir::Linkage::Exported : ir::Linkage::Inline;
}

bool hasDefinition(const FunctionDecl *D) {
  const FunctionDecl *Pattern = D->getTemplateInstantiationPattern();
  return D->isDefined() ||
         (Pattern && Pattern->isDefined() && D->isImplicitlyInstantiable());
}

bool isStrongDefinition(const FunctionDecl *D) {
  const TemplateSpecializationKind Kind = D->getTemplateSpecializationKind();
  return D->isExternallyVisible() && !D->isTemplated() &&
         (Kind == TSK_ExplicitInstantiationDefinition ||
          (!D->isInlined() && !isTemplateInstantiation(Kind)));
}

bool isStrongDefinition(const VarDecl *D) {
  return D->isThisDeclarationADefinition() && D->isExternallyVisible() &&
         !D->isInline() && !D->isStaticLocal() &&
         !isTemplateInstantiation(D->getTemplateSpecializationKind());
}

bool isLinked(const FunctionDecl *D, bool IsDefined) {
  if (isInStandardLibrary(D) || D->getBuiltinID())
    return false;
  if (const auto *Method = dyn_cast<CXXMethodDecl>(D))
    if (Method->isVirtual())
      return true;
  return IsDefined ? isStrongDefinition(D)
                   : D->isExternallyVisible() && !hasDefinition(D);
}

std::vector<ir::Digest> overriddenBy(const CXXMethodDecl *Method) {
  SmallSetVector<const CXXMethodDecl *, 4> All;
  All.insert(Method);
  for (size_t Next = 0; Next < All.size(); ++Next)
    for (const CXXMethodDecl *Base : All[Next]->overridden_methods())
      All.insert(Base);
  std::vector<ir::Digest> Usrs;
  for (const CXXMethodDecl *Base : drop_begin(All))
    Usrs.push_back(hashUsr(Base));
  return Usrs;
}

} // namespace hiptidy::lower
