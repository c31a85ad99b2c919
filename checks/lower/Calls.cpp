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
  if (isa<CXXDestructorDecl>(Method))
    return "~()#";
  while (Method->size_overridden_methods())
    Method = *Method->begin_overridden_methods();
  return Method->getNameAsString() + "()#" + Method->getType().getAsString();
}

ir::Function prototype(StringRef Name, unsigned Parameters) {
  return {
      .Name = ("std::" + Name).str(),
      .Parameters = std::vector<ir::Parameter>(
          Parameters, {.Indirect = true, .Mutable = true, .Reference = true}),
      .Locals = std::vector<std::string>(Parameters)};
}

/// A pointer to a member is a function that is given the object: the method,
/// one that calls its overrider, or one that returns the address of the field.
Reg BodyBuilder::memberPointer(const ValueDecl *Member) {
  const auto *Method = dyn_cast<CXXMethodDecl>(Member);
  if (Method && !Method->isVirtual())
    return functionAddress(Builder.function(Method));
  if (Method)
    return functionAddress(Builder.synthesize(
        Method, Builder.declare(Method), [&](BodyBuilder &B) {
          SmallVector<Reg> Passed = {
              B.load(B.field(B.parameter(0), virtualSlot(Method)))};
          for (unsigned Index = 0; Index < B.F.Parameters.size(); ++Index)
            Passed.push_back(B.parameter(Index));
          B.emit(Opcode::Return, B.F.Result,
                 B.emit(Opcode::CallVirtual, B.F.Result, Passed,
                        Builder.function(Method)));
        }));
  const auto *Field = dyn_cast<FieldDecl>(Member);
  if (!Field)
    return unknown();
  ir::Function Accessor = prototype("member", 1);
  Accessor.ReturnsValue = true;
  return functionAddress(
      Builder.synthesize(Field, Accessor, [&](BodyBuilder &B) {
        B.emit(Opcode::Return, {}, B.member(B.parameter(0), Field));
      }));
}

/// A generic lambda stays a closure, which CallIndirect can call too.
Reg BodyBuilder::lambdaToPointer(const CXXRecordDecl *Lambda,
                                 function_ref<Reg()> Closure) {
  const CXXMethodDecl *Invoker =
      Lambda->isGenericLambda() ? nullptr : Lambda->getLambdaStaticInvoker();
  return Invoker ? functionAddress(Builder.function(Invoker)) : Closure();
}

/// An object that is passed by value is left for the callee to destroy.
Reg BodyBuilder::argument(const Expr *Arg, bool MayBeCalled) {
  const QualType T = Arg->getType();
  const bool IsCallable = MayBeCalled && T->isRecordType();
  if (!IsCallable && (Arg->isGLValue() || !Builder.needsDestruction(T)))
    return expression(Arg);
  const Reg Object = Arg->isGLValue() ? expression(Arg) : spill(unknown());
  if (Arg->isPRValue())
    initialize(Object, Arg);
  if (IsCallable)
    markCallable(Object, T, std::nullopt);
  return Arg->isGLValue() ? Object : load(Object);
}

Reg BodyBuilder::callFunction(const FunctionDecl *Callee, ir::Type Result,
                              ArrayRef<Reg> Args) {
  const Reg Call = emit(Opcode::Call, Result, Args, Builder.function(Callee));
  if (!isNoexcept(Callee) && (!isSystem(Callee) || Callee->hasBody()) &&
      hipFunctionName(Callee).empty())
    unwindFrom(Call);
  if (Callee->isNoReturn())
    emit(Opcode::Stop);
  return Call;
}

Reg BodyBuilder::objectAddress(const Expr *Object) {
  return Object->getType()->isPointerType() ? value(Object) : address(Object);
}

/// With \p Mark, each argument keeps its position, for findings to point at.
void BodyBuilder::appendArguments(SmallVectorImpl<Reg> &Passed, Arguments Args,
                                  bool Mark) {
  for (const Expr *Arg : Args) {
    Passed.push_back(argument(Arg));
    if (!Mark)
      continue;
    const ir::Position Own = Builder.position(Arg->getBeginLoc());
    const SaveAndRestore At(Here, Own ? Own : Here);
    Passed.back() = emit(Opcode::Copy, {}, {Passed.back()});
  }
}

Reg BodyBuilder::kernelCall(const CUDAKernelCallExpr *E) {
  const CallExpr *Config = E->getConfig();
  SmallVector<Reg> Passed = {value(E->getCallee())};
  appendArguments(Passed, {Config->getArgs(), Config->getNumArgs()},
                  /*Mark=*/true);
  appendArguments(Passed, {E->getArgs(), E->getNumArgs()});
  const SaveAndRestore At(Here, Builder.position(Config->getBeginLoc()));
  return emit(Opcode::Call, {}, Passed, Builder.chevrons());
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
  if (isa<CXXDestructorDecl>(Callee)) {
    const Reg Target = objectAddress(Object);
    destroy(Target, Method->getFunctionObjectParameterType());
    return Target;
  }
  if (Method && Method->isTrivial() && Args.size() == 1) {
    const QualType Class = Method->getFunctionObjectParameterType();
    const bool IsBase =
        Object->getBestDynamicClassType() != Method->getParent();
    const Reg Source = IsBase ? address(Args.front()) : value(Args.front());
    const Reg Target = objectAddress(Object);
    if (IsBase)
      copyMembers(Target, Source, Class);
    else if (!Method->getParent()->isEmpty())
      store(Target, Source);
    return Target;
  }
  if (isa<CXXConversionDecl>(Callee) && Method->getParent()->isLambda())
    return lambdaToPointer(Method->getParent(), [&] { return value(Object); });

  SmallVector<Reg> Passed;
  if (Object)
    Passed.push_back(objectAddress(Object));
  if (isSystem(Callee) && !isLowerable(Callee) && isInStandardLibrary(Callee))
    for (const Expr *Arg : Args)
      Passed.push_back(argument(Arg, /*MayBeCalled=*/true));
  else
    appendArguments(Passed, Args, hip::findLaunchForm(hipFunctionName(Callee)));
  markPointees(Callee, Args, Passed);
  if (Object && Args.size() == 1 &&
      identifier(Method->getParent()) == "type_info" &&
      Callee->getOverloadedOperator() != OO_None)
    return compare(
        BinaryOperator::getOverloadedOpcode(Callee->getOverloadedOperator()),
        Passed[0], Passed[1]);

  const auto *Access = dyn_cast<MemberExpr>(E->getCallee()->IgnoreParens());
  if (Method && Method->isVirtual() && !(Access && Access->hasQualifier()) &&
      !Method->hasAttr<FinalAttr>() &&
      !Method->getParent()->isEffectivelyFinal()) {
    Passed.insert(Passed.begin(),
                  load(field(Passed.front(), virtualSlot(Method))));
    // Through a class that inherits it, not all of its overriders can be meant.
    const bool IsInherited =
        Object->getBestDynamicClassType() != Method->getParent();
    return unwindFrom(
        emit(Opcode::CallVirtual, Result, Passed,
             IsInherited ? Builder.opaque(Callee) : Builder.function(Callee)));
  }
  return callFunction(Callee, Result, Passed);
}

Reg BodyBuilder::indirectCall(const CallExpr *E) {
  const Expr *Callee = E->getCallee()->IgnoreParens();
  if (isa<CXXPseudoDestructorExpr>(Callee))
    return constant(0);
  SmallVector<Reg> Passed;
  if (const auto *Access = dyn_cast<BinaryOperator>(Callee);
      Access && Access->isPtrMemOp()) {
    const Reg Object = objectAddress(Access->getLHS());
    Passed = {value(Access->getRHS()), Object};
  } else {
    Passed = {expression(Callee)};
  }
  appendArguments(Passed, {E->getArgs(), E->getNumArgs()});
  return unwindFrom(emit(Opcode::CallIndirect,
                         E->isGLValue() ? ir::Type() : typeOf(E), Passed));
}

Reg BodyBuilder::call(const CallExpr *E) {
  if (const auto *Launch = dyn_cast<CUDAKernelCallExpr>(E))
    return kernelCall(Launch);
  Arguments Args(E->getArgs(), E->getNumArgs());
  const FunctionDecl *Callee = E->getDirectCallee();
  if (!Callee || isa<BinaryOperator>(E->getCallee()->IgnoreParens()))
    return indirectCall(E);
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

  if (isSystem(Callee) || Callee->getBuiltinID()) {
    if (const StringRef Name = architectureLiteral(Args);
        !Name.empty() && !E->isGLValue() && !E->getType()->isRecordType() &&
        !E->getType()->isVoidType())
      return emit(Opcode::ArchitectureTest, typeOf(E), {}, Builder.name(Name));
    if (const auto Result =
            Object ? std::nullopt : libraryFunction(Callee, Args, E))
      return *Result;
    if (isInStandardLibrary(Callee) && !isa<CXXDestructorDecl>(Callee))
      if (const auto Result = modelCall(Callee, Object, Args, E))
        return *Result;
  }
  return directCall(Callee, Object, Args, E);
}

} // namespace hiptidy::lower
