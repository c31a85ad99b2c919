// Finds the functions to lower, and the launches that cannot be.

#include "checks/lower/Lower.h"
#include "checks/hip/LaunchForms.h"
#include "checks/lower/Library.h"
#include "checks/lower/ProgramBuilder.h"
#include "checks/lower/Recognise.h"
#include "checks/lower/Symbols.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;
using namespace llvm;

namespace hiptidy::lower {
namespace {

class FunctionFinder {
public:
  explicit FunctionFinder(ProgramBuilder &Builder) : Builder(Builder) {}

  template <typename Range> void visitAll(const Range &Declarations) {
    for (const Decl *D : Declarations)
      if (!D->isImplicit() && !isSystem(D))
        visit(D);
  }

  /// The definitions that depend on template parameters.
  std::vector<const FunctionDecl *> Patterns;
  /// Implicit instantiations, whose order depends on how they were made.
  std::vector<const FunctionDecl *> Instances;

private:
  void visit(const Decl *D) {
    if (const auto *Function = dyn_cast<FunctionDecl>(D)) {
      visitFunction(Function);
    } else if (const auto *Template = dyn_cast<FunctionTemplateDecl>(D)) {
      visitFunction(Template->getTemplatedDecl());
      if (Seen.insert(Template->getCanonicalDecl()).second)
        for (const FunctionDecl *Instance : Template->specializations())
          visitFunction(Instance->getDefinition());
    } else if (const auto *Template = dyn_cast<ClassTemplateDecl>(D)) {
      visit(Template->getTemplatedDecl());
      if (Seen.insert(Template->getCanonicalDecl()).second)
        for (const CXXRecordDecl *Instance : Template->specializations())
          visit(Instance);
    } else if (const auto *Friend = dyn_cast<FriendDecl>(D)) {
      if (const NamedDecl *Befriended = Friend->getFriendDecl())
        visit(Befriended);
    } else if (const auto *Variable = dyn_cast<VarDecl>(D)) {
      // Its initializer may hold lambdas or a table of functions.
      if (!Variable->isTemplated() &&
          ((Variable->hasInit() && !Variable->getType()->isArithmeticType()) ||
           isStrongDefinition(Variable)))
        Builder.global(Variable);
    } else if (isa<NamespaceDecl, LinkageSpecDecl, CXXRecordDecl>(D) &&
               Seen.insert(D).second) {
      visitAll(cast<DeclContext>(D)->decls());
    }
  }

  void visitFunction(const FunctionDecl *D) {
    if (!D || !D->doesThisDeclarationHaveABody() || D->isDefaulted() ||
        (isDeviceOnly(D) &&
         !(D->hasAttr<CUDAGlobalAttr>() && isStrongDefinition(D))))
      return;
    if (D->isTemplated())
      Patterns.push_back(D);
    else if (D->getTemplateSpecializationKind() == TSK_ImplicitInstantiation)
      Instances.push_back(D);
    else
      Builder.function(D);
  }

  ProgramBuilder &Builder;
  DenseSet<const Decl *> Seen;
};

/// Where a statement of a template launches a kernel, if it does.
SourceLocation launchLocation(const Stmt *S) {
  if (const auto *Launch = dyn_cast<CUDAKernelCallExpr>(S))
    return Launch->getConfig()->getBeginLoc();
  const auto *Call = dyn_cast<CallExpr>(S);
  if (!Call)
    return {};
  const FunctionDecl *Callee = Call->getDirectCallee();
  if (const auto *Lookup = dyn_cast<UnresolvedLookupExpr>(Call->getCallee()))
    if (Lookup->getNumDecls())
      Callee = Lookup->decls_begin()->getUnderlyingDecl()->getAsFunction();
  const StringRef Name = Callee ? hipFunctionName(Callee) : "";
  // The configuration of a launch with chevrons is such a call too.
  if (Name == hip::PushConfiguration || !hip::findLaunchForm(Name))
    return {};
  return Call->getBeginLoc();
}

void omitLaunchesIn(const FunctionDecl *Pattern, ProgramBuilder &Builder) {
  SmallVector<const Stmt *> Work = {Pattern->getBody()};
  while (!Work.empty()) {
    const Stmt *S = Work.pop_back_val();
    if (!S)
      continue;
    if (const SourceLocation Loc = launchLocation(S); Loc.isValid())
      Builder.omit(ir::Omission::NeverInstantiated, Loc,
                   "this launch was not analysed: the template '" +
                       qualifiedName(Pattern) + "' is never instantiated");
    append_range(Work, S->children());
  }
}

} // namespace

bool ignoresBody(const FunctionDecl *D) {
  if (!isSystem(D))
    return false;
  // These choose the instantiation of a generic lambda that they will call.
  const auto *Class = dyn_cast<CXXRecordDecl>(D->getDeclContext());
  if (modelOf(Class) == Model::Thread || identifier(D) == "call_once")
    return false;
  return !isLowerable(D);
}

bool isOwnHostCode(const FunctionDecl *D) {
  return !isSystem(D) && !isDeviceOnly(D);
}

ir::Program
lowerTranslationUnit(ASTContext &Context, const ErrorLocations &Errors,
                     const models::ModelSet &Models, Instantiator Instantiate,
                     std::optional<ArrayRef<const Decl *>> TopLevel) {
  ProgramBuilder Builder(Context, Errors, Models, Instantiate);
  if (Context.getLangOpts().CUDAIsDevice)
    return Builder.finish();
  // After a fatal error Clang hides further errors and instantiates nothing.
  if (Context.getDiagnostics().hasFatalErrorOccurred()) {
    const SourceManager &SM = Context.getSourceManager();
    Builder.omit(ir::Omission::CompileError,
                 SM.getLocForStartOfFile(SM.getMainFileID()),
                 "this file was not analysed: it has a fatal compile error");
    return Builder.finish();
  }

  FunctionFinder Finder(Builder);
  if (TopLevel)
    Finder.visitAll(*TopLevel);
  else
    Finder.visitAll(Context.getTranslationUnitDecl()->decls());
  Builder.lowerQueued();
  for (const FunctionDecl *Instance : Finder.Instances)
    Builder.function(Instance);
  Builder.lowerQueued();
  for (const FunctionDecl *Pattern : Finder.Patterns)
    if (!Builder.isLowered(Pattern))
      omitLaunchesIn(Pattern, Builder);
  return Builder.finish();
}

} // namespace hiptidy::lower
