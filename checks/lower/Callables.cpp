// The models of what keeps a callable and calls it: function, thread, async,
// packaged_task and the futures of those.

#include "checks/lower/BodyBuilder.h"

using namespace clang;
using namespace llvm;

namespace hiptidy::lower {

using ir::Reg;

/// The member of a future, and those of the state that it points to.
static constexpr llvm::StringLiteral State = "_State";
static constexpr llvm::StringLiteral Result = "_Result", Target = "_Target",
                                     Deferred = "_Deferred";

/// The arguments with which a function or a packaged_task calls its target.
static SmallVector<ArgumentType> signature(QualType Wrapper) {
  SmallVector<ArgumentType> Types;
  if (const auto *Call =
          typeArguments(Wrapper).front()->getAs<FunctionProtoType>())
    for (const QualType T : Call->param_types())
      Types.push_back({T.getNonReferenceType(), !T->isLValueReferenceType()});
  return Types;
}

/// Stores in a function object the operator that takes \p Args, or its only
/// one.
void BodyBuilder::markCallable(Reg Address, QualType T,
                               std::optional<ArrayRef<ArgumentType>> Args) {
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  if (!Class || modelOf(Class) != Model::None ||
      (Class->isLambda() && !Class->isGenericLambda()))
    return;
  const auto Operators =
      methodsNamed(Class, Context.DeclarationNames.getCXXOperatorName(OO_Call));
  const CXXMethodDecl *Call = Args ? bestOverload(Operators, *Args) : nullptr;
  if (!Call && Operators.size() == 1)
    Call = Operators.front();
  if (Call)
    store(field(Address, ir::CallMember),
          functionAddress(Builder.function(Call)));
}

/// A reference_wrapper is passed as what it refers to.
BodyBuilder::Operand BodyBuilder::unwrap(Operand O) {
  if (!isLibraryClass(O.T, "reference_wrapper"))
    return O;
  return objectAt(
      load(member(address(O), *O.T->getAsRecordDecl()->field_begin())),
      typeArguments(O.T).front());
}

Reg BodyBuilder::invoke(Opcode How, Operand Callable, Operands Args,
                        ir::Type Ty) {
  Callable = unwrap(Callable);
  SmallVector<Reg> Addresses = {
      Callable.T->isFunctionType() ? spill(Callable.R) : address(Callable)};
  markCallable(Addresses[0], Callable.T,
               SmallVector<ArgumentType>(Args.begin(), Args.end()));
  for (const Operand &Given : Args) {
    const Operand Arg = unwrap(Given);
    const Model Kind = modelOf(Arg.T);
    if (Addresses.size() == 1 && Callable.T->isMemberPointerType() &&
        (Kind == Model::UniquePointer || Kind == Model::SharedPointer))
      Addresses.push_back(pointerIn(address(Arg), Arg.T));
    else
      Addresses.push_back(Arg.T->isArrayType() || Arg.T->isFunctionType()
                              ? spill(value(Arg))
                              : address(Arg));
  }
  return unwindFrom(emit(How, Ty, Addresses));
}

QualType BodyBuilder::decayed(QualType T) const {
  return Context.getAdjustedParameterType(T).getUnqualifiedType();
}

/// Copies a callable or an argument to \p Address, for a later call.
BodyBuilder::Operand BodyBuilder::keep(Reg Address, Operand O) {
  const QualType T = decayed(O.T);
  constructFrom(Address, T, O);
  return objectAt(Address, T, /*IsMovable=*/true);
}

void BodyBuilder::constructFunction(Reg Address, QualType T, Operand Callable) {
  if (Callable.T->isRecordType() || Callable.T->isMemberPointerType()) {
    keep(Address, Callable);
    return markCallable(Address, Callable.T, signature(T));
  }
  const Reg Function = value(Callable);
  store(Address, constant(0));
  store(field(Address, ir::CallMember), Function);
}

Reg BodyBuilder::startThread(Operand Callable, Operands Args, bool HasStopToken,
                             ir::Type Ty) {
  SmallVector<Operand> Kept;
  // A jthread passes a stop token first, to a callable that takes one.
  const auto TakesToken = [](const FunctionProtoType *Call) {
    return Call && Call->getNumParams() &&
           isLibraryClass(Call->getParamType(0).getNonReferenceType(),
                          "stop_token");
  };
  const auto Operators =
      methodsNamed(Callable.T->getAsCXXRecordDecl(),
                   Context.DeclarationNames.getCXXOperatorName(OO_Call));
  const QualType Called = Operators.empty()
                              ? decayed(Callable.T)->getPointeeType()
                              : Operators.front()->getType();
  if (HasStopToken && !Called.isNull() &&
      TakesToken(Called->getAs<FunctionProtoType>()))
    Kept.push_back(objectAt(spill(unknown()),
                            Called->getAs<FunctionProtoType>()
                                ->getParamType(0)
                                .getNonReferenceType(),
                            /*IsMovable=*/true));
  for (const Operand &Arg : Args)
    Kept.push_back(keep(spill(unknown()), Arg));
  return invoke(Opcode::Spawn, keep(spill(unknown()), Callable), Kept, Ty);
}

/// Marks a place at which the thread may wait for another, such as the one on
/// which the runtime runs callbacks.
void BodyBuilder::mayWait() {
  emit(Opcode::Call, {}, {},
       Builder.add(ir::Function{.Name = "std::wait", .IsSystem = true}));
}

/// Gives a future or a promise a new shared state, and returns that.
Reg BodyBuilder::newSharedState(Reg Future) {
  const Reg Shared = emit(Opcode::Allocate);
  store(Shared, unknown());
  store(field(Shared, Deferred), constant(0));
  store(Future, constant(0));
  store(field(Future, State), Shared);
  return Shared;
}

void BodyBuilder::constructFuture(Reg Address, QualType T, Operands Args) {
  if (Args.size() == 1 && modelOf(Args[0].T) == Model::Future)
    return store(Address, value(Args[0]));
  const Reg Shared = newSharedState(Address);
  if (!isLibraryClass(T, "packaged_task") || Args.size() != 1)
    return;
  const QualType Stored = keep(field(Shared, Target), Args[0]).T;
  const SmallVector<ArgumentType> Types = signature(T);
  const ir::Type Ty = Builder.type(
      typeArguments(T).front()->castAs<FunctionType>()->getReturnType());
  ir::Function Call = prototype("task", Types.size() + 1);
  Call.IsMethod = true;
  store(field(Address, ir::CallMember),
        functionAddress(Builder.synthesize(nullptr, Call, [&](BodyBuilder &B) {
          const Reg Own = B.load(B.field(B.parameter(0), State));
          SmallVector<Operand> Passed;
          for (const auto [Index, Type] : enumerate(Types))
            Passed.push_back({Type, B.parameter(Index + 1), true});
          const Reg Value =
              B.invoke(Opcode::Invoke, objectAt(B.field(Own, Target), Stored),
                       Passed, Ty);
          B.store(B.field(Own, Result), Value, Ty);
        })));
}

Reg BodyBuilder::async(Arguments Written, QualType Future) {
  // std::launch::deferred runs the function on the thread that waits for it.
  const bool HasPolicy = Written[0]->getType()->isEnumeralType();
  const bool IsDeferred =
      HasPolicy && hasValue(Written[0], APSInt::get(2), Context);
  const SmallVector<Operand> Args = operands(Written.drop_front(HasPolicy));
  const ir::Type Ty = Builder.type(typeArguments(Future).front());
  const Reg Object = temporary(), Shared = newSharedState(Object);
  if (!IsDeferred) {
    const Reg Value = startThread(Args[0], ArrayRef(Args).drop_front(),
                                  /*HasStopToken=*/false, Ty);
    store(field(Shared, Result), Value, Ty);
    return load(Object);
  }
  SmallVector<Operand> Kept;
  for (const auto [Index, Arg] : enumerate(Args))
    Kept.push_back(keep(field(Shared, tupleMember(Index)), Arg));
  store(field(Shared, Deferred),
        functionAddress(Builder.synthesize(
            nullptr, prototype("task", 1), [&](BodyBuilder &B) {
              const Reg Own = B.parameter(0);
              for (auto [Index, Arg] : enumerate(Kept))
                Arg.R = B.field(Own, tupleMember(Index));
              B.store(B.field(Own, Deferred), B.constant(0));
              const Reg Value = B.invoke(Opcode::Invoke, Kept[0],
                                         ArrayRef(Kept).drop_front(), Ty);
              B.store(B.field(Own, Result), Value, Ty);
            })));
  return load(Object);
}

std::optional<Reg> BodyBuilder::callableMethod(const MethodCall &C) {
  const ir::Type Ty = C.Result->isGLValue() ? ir::Type() : typeOf(C.Result);
  if (C.is({"()"})) {
    // An argument that is passed by value moves on to the target.
    SmallVector<Operand> Args(C.Args);
    for (Operand &Arg : Args)
      if (Arg.IsMovable && Builder.needsDestruction(Arg.T))
        Arg = keep(spill(unknown()), Arg);
    return invoke(Opcode::Invoke, objectAt(C.Self, C.Class), Args, Ty);
  }
  if (modelOf(C.Class) == Model::Function) {
    if (C.is({"conversion"}))
      return isZero(isZero(load(field(C.Self, ir::CallMember))));
    return std::nullopt;
  }

  const Reg Shared = load(field(C.Self, State));
  if (C.is({"get_future", "share"})) {
    const Reg Future = spill(constant(0));
    store(field(Future, State), Shared);
    return load(Future);
  }
  if (C.is({"set_value"})) {
    if (!C.Args.empty())
      constructFrom(field(Shared, Result), typeArguments(C.Class).front(),
                    C.Args);
    return C.Self;
  }
  if (!C.is({"get", "wait"}))
    return std::nullopt;
  mayWait();
  unwindFrom(
      emit(Opcode::CallIfKnown, {}, {load(field(Shared, Deferred)), Shared}));
  const Reg Value = field(Shared, Result);
  return C.Result->isGLValue() && !typeArguments(C.Class)[0]->isReferenceType()
             ? Value
             : load(Value, Ty);
}

} // namespace hiptidy::lower
