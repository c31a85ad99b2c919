#include "checks/hip/LaunchForms.h"
#include "checks/lower/BodyBuilder.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using namespace llvm;

namespace hiptidy::lower {

using ir::Reg;

std::string virtualSlot(const CXXMethodDecl *Method) {
  while (Method->size_overridden_methods())
    Method = *Method->begin_overridden_methods();
  return Method->getNameAsString() + "()#" + Method->getType().getAsString();
}

/// The function object's call operator, if it has just one.
static const FunctionDecl *callOperator(const CXXRecordDecl *Class) {
  if (!Class || !Class->hasDefinition() || isInStandardLibrary(Class))
    return nullptr;
  const DeclContextLookupResult Found = Class->lookup(
      Class->getASTContext().DeclarationNames.getCXXOperatorName(OO_Call));
  if (!Found.isSingleResult())
    return nullptr;
  const auto *Template = dyn_cast<FunctionTemplateDecl>(Found.front());
  if (!Template)
    return dyn_cast<FunctionDecl>(Found.front());
  return hasSingleElement(Template->specializations()) ? *Template->spec_begin()
                                                       : nullptr;
}

/// The address of something that Invoke can call.
Reg BodyBuilder::callable(const Expr *E) {
  if (E->getType()->isFunctionType())
    return spill(expression(E));
  const Reg Address = address(E);
  if (const FunctionDecl *Call =
          callOperator(E->getType()->getAsCXXRecordDecl()))
    store(field(Address, ir::CallMember),
          emit(Opcode::FunctionAddress, {}, {}, Builder.function(Call)));
  return Address;
}

Reg BodyBuilder::invoke(Opcode How, Reg Callable, Arguments Args,
                        ir::Type Result) {
  SmallVector<Reg> Operands = {Callable};
  for (const Expr *Arg : Args) {
    const CXXRecordDecl *Class = Arg->getType()->getAsCXXRecordDecl();
    const bool IsWrapped = containerKind(Class) == Container::Box &&
                           identifier(Class) == "reference_wrapper";
    Operands.push_back(IsWrapped ? value(Arg) : address(Arg));
  }
  return emit(How, Result, Operands);
}

Reg BodyBuilder::objectAddress(const Expr *Object) {
  return Object->getType()->isPointerType() ? value(Object) : address(Object);
}

/// With \p Mark, each argument keeps its position, for findings to point at.
void BodyBuilder::appendArguments(SmallVectorImpl<Reg> &Operands,
                                  Arguments Args, bool Mark) {
  for (const Expr *Arg : Args) {
    Operands.push_back(expression(Arg));
    if (!Mark)
      continue;
    const ir::Position Own = Builder.position(Arg->getBeginLoc());
    const SaveAndRestore At(Here, Own ? Own : Here);
    Operands.back() = emit(Opcode::Copy, {}, {Operands.back()});
  }
}

Reg BodyBuilder::kernelCall(const CUDAKernelCallExpr *E) {
  const CallExpr *Config = E->getConfig();
  SmallVector<Reg> Operands = {value(E->getCallee())};
  appendArguments(Operands, {Config->getArgs(), Config->getNumArgs()},
                  /*Mark=*/true);
  appendArguments(Operands, {E->getArgs(), E->getNumArgs()});
  const SaveAndRestore At(Here, Builder.position(Config->getBeginLoc()));
  return emit(Opcode::Call, {}, Operands, Builder.chevrons());
}

/// The gfx name that one of the arguments spells, if any.
static StringRef architectureLiteral(ArrayRef<const Expr *> Args) {
  for (const Expr *Arg : Args)
    if (const auto *Text =
            dyn_cast<clang::StringLiteral>(Arg->IgnoreUnlessSpelledInSource()))
      if (Text->isOrdinary() && Text->getString().starts_with("gfx"))
        return Text->getString();
  return "";
}

Reg BodyBuilder::directCall(const FunctionDecl *Callee, const Expr *Object,
                            Arguments Args, const CallExpr *E) {
  const ir::Type Result = E->isGLValue() ? ir::Type() : typeOf(E);
  const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
  if (Method && Method->isTrivial() && Args.size() == 1) {
    const Reg Value = value(Args.front());
    const Reg Target = objectAddress(Object);
    if (!Method->getParent()->isEmpty())
      store(Target, Value);
    return Target;
  }
  if (const StringRef Name = architectureLiteral(Args);
      !Name.empty() && isSystem(Callee) && !E->isGLValue())
    return emit(Opcode::ArchitectureTest, Result, {}, Builder.name(Name));

  SmallVector<Reg> Operands;
  if (Object)
    Operands.push_back(objectAddress(Object));
  // The function that a lambda converts to has no body in the AST.
  if (isa<CXXConversionDecl>(Callee) && Method->getParent()->isLambda())
    return load(Operands.front());
  const bool IsLaunch = hip::findLaunchForm(hipFunctionName(Callee));
  appendArguments(Operands, Args, IsLaunch);

  const ir::FunctionId Id = Builder.function(Callee);
  const auto *Access = dyn_cast<MemberExpr>(E->getCallee()->IgnoreParens());
  if (Method && Method->isVirtual() && !(Access && Access->hasQualifier()) &&
      !Method->hasAttr<FinalAttr>() &&
      !Method->getParent()->isEffectivelyFinal()) {
    Operands.insert(Operands.begin(),
                    load(field(Operands.front(), virtualSlot(Method))));
    // Through a class that inherits it, not all of its overriders can be meant.
    const bool IsInherited =
        Object->getBestDynamicClassType() != Method->getParent();
    return emit(Opcode::CallVirtual, Result, Operands,
                IsInherited ? Builder.opaque(Callee) : Id);
  }
  const Reg Call = emit(Opcode::Call, Result, Operands, Id);
  if (Callee->isNoReturn())
    emit(Opcode::Stop);
  return Call;
}

Reg BodyBuilder::call(const CallExpr *E) {
  if (const auto *Launch = dyn_cast<CUDAKernelCallExpr>(E))
    return kernelCall(Launch);
  Arguments Args(E->getArgs(), E->getNumArgs());
  const FunctionDecl *Callee = E->getDirectCallee();
  if (!Callee) {
    SmallVector<Reg> Operands = {expression(E->getCallee())};
    appendArguments(Operands, Args);
    return emit(Opcode::CallIndirect, E->isGLValue() ? ir::Type() : typeOf(E),
                Operands);
  }
  if (Callee->isConstexpr() && Args.empty() && E->isPRValue())
    if (std::optional<Reg> Folded = fold(E))
      return *Folded;

  const Expr *Object = nullptr;
  const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
  if (const auto *MemberCall = dyn_cast<CXXMemberCallExpr>(E)) {
    Object = MemberCall->getImplicitObjectArgument();
  } else if (Method && isa<CXXOperatorCallExpr>(E) &&
             !Method->isExplicitObjectMemberFunction()) {
    Object = Method->isStatic() ? nullptr : Args.front();
    Args = Args.drop_front();
  }

  if (isSystem(Callee) || Callee->getBuiltinID())
    if (std::optional<Reg> Modelled =
            Object ? containerMethod(Method, Object, Args, E)
                   : libraryFunction(Callee, Args, E))
      return *Modelled;
  return directCall(Callee, Object, Args, E);
}

} // namespace hiptidy::lower
