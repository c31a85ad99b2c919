// Builtins and free functions of the C and C++ libraries, as instructions.

#include "checks/lower/BodyBuilder.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;
using namespace llvm;

namespace hiptidy::lower {

using ir::Reg;

/// memset to zero, and memcpy, of one whole object.
std::optional<Reg> BodyBuilder::memoryFunction(StringRef Name, Arguments Args) {
  Expr::EvalResult Size, Fill;
  if (Args.size() != 3 || !Args[2]->EvaluateAsInt(Size, Context))
    return std::nullopt;
  auto WholeObject = [&](const Expr *Pointer) -> std::optional<Reg> {
    Pointer = Pointer->IgnoreParenCasts();
    const QualType T = Pointer->getType();
    const QualType Object = T->isArrayType() ? T : T->getPointeeType();
    if (Object.isNull() || Object->isIncompleteType() ||
        !Object->isConstantSizeType() ||
        Size.Val.getInt() != Context.getTypeSizeInChars(Object).getQuantity() ||
        Pointer->HasSideEffects(Context))
      return std::nullopt;
    return T->isArrayType() ? address(Pointer) : value(Pointer);
  };
  const std::optional<Reg> Target = WholeObject(Args[0]);
  if (!Target)
    return std::nullopt;
  if (Name == "memset") {
    if (!Args[1]->EvaluateAsInt(Fill, Context) || !Fill.Val.getInt().isZero())
      return std::nullopt;
    store(*Target, constant(0));
    return Target;
  }
  auto Pointee = [](const Expr *Pointer) {
    return Pointer->IgnoreParenCasts()
        ->getType()
        ->getPointeeOrArrayElementType()
        ->getCanonicalTypeUnqualified();
  };
  const std::optional<Reg> Source = WholeObject(Args[1]);
  if (!Source || Pointee(Args[0]) != Pointee(Args[1]))
    return std::nullopt;
  const ir::Type Ty =
      Builder.type(Args[0]->IgnoreParenCasts()->getType()->getPointeeType());
  store(*Target, load(*Source, Ty), Ty);
  return Target;
}

/// An iterator or a smart pointer holds a plain pointer.
std::optional<Reg> BodyBuilder::iteratorOperator(OverloadedOperatorKind Op,
                                                 Arguments Args,
                                                 const Expr *E) {
  switch (Op) {
  case OO_Arrow:
  case OO_Star:
    return value(Args[0]);
  case OO_Subscript:
  case OO_Plus:
  case OO_Minus: {
    const Reg Left = value(Args[0]), Right = value(Args[1]);
    return arithmetic(Op == OO_Minus ? BO_Sub : BO_Add,
                      E->isPRValue() && typeOf(E).isInteger()
                          ? E->getType()
                          : QualType(Context.VoidPtrTy),
                      Left, Right);
  }
  case OO_PlusPlus:
  case OO_MinusMinus: {
    const Reg Address = address(Args[0]), Old = load(Address);
    store(Address, arithmetic(Op == OO_PlusPlus ? BO_Add : BO_Sub,
                              Context.VoidPtrTy, Old, constant(1)));
    return E->isGLValue() ? Address : Old;
  }
  case OO_EqualEqual:
  case OO_ExclaimEqual:
  case OO_Less: {
    const Reg Left = value(Args[0]), Right = value(Args[1]);
    return compare(BinaryOperator::getOverloadedOpcode(Op), Left, Right);
  }
  default:
    return std::nullopt;
  }
}

std::optional<Reg> BodyBuilder::tupleFunction(const FunctionDecl *Callee,
                                              Arguments Args, const Expr *E) {
  if (identifier(Callee) != "get") {
    const Reg Tuple = temporary();
    constructContainer(Tuple, E->getType(), Args);
    return load(Tuple);
  }
  const TemplateArgumentList *Template =
      Callee->getTemplateSpecializationArgs();
  const CXXRecordDecl *Class = Args[0]->getType()->getAsCXXRecordDecl();
  if (!Template || !Class ||
      Template->get(0).getKind() != TemplateArgument::Integral)
    return std::nullopt;
  const uint64_t Index = Template->get(0).getAsIntegral().getZExtValue();
  const Container Kind = containerKind(Class);
  if (Kind == Container::None && identifier(Class) != "pair")
    return std::nullopt;
  const Reg Object = address(Args[0]);
  const Reg Part = Kind == Container::None
                       ? field(Object, Index ? "second" : "first")
                       : element(Object, constant(Index));
  const SmallVector<QualType> Types = typeArguments(Args[0]->getType());
  return Index < Types.size() && Types[Index]->isReferenceType() ? load(Part)
                                                                 : Part;
}

std::optional<Reg> BodyBuilder::libraryFunction(const FunctionDecl *Callee,
                                                Arguments Args,
                                                const CallExpr *E) {
  if (Args.empty())
    return std::nullopt;
  StringRef Name = identifier(Callee);
  const bool IsBuiltin = Name.consume_front("__builtin_");
  if (Name == "memset" || Name == "memcpy")
    return memoryFunction(Name, Args);
  if (Name == "pthread_create" && Args.size() == 4) {
    invoke(Opcode::Spawn, callable(Args[2]), Args.drop_front(3));
    return constant(0);
  }
  if ((Name == "abs" || Name == "labs" || Name == "llabs") &&
      typeOf(E).isInteger()) {
    const Reg Value = value(Args[0]), Result = spill(Value, typeOf(E));
    ifThen(compare(BO_LT, Value, constant(0)), [&] {
      store(Result, arithmetic(BO_Sub, E->getType(), constant(0), Value),
            typeOf(E));
    });
    return load(Result, typeOf(E));
  }
  if (IsBuiltin && Name.starts_with("expect"))
    return value(Args[0]);
  if (IsBuiltin && Name == "assume") {
    ifThen(isZero(value(Args[0])), [&] { emit(Opcode::Stop); });
    return constant(0);
  }
  if (!IsBuiltin && !isInStandardLibrary(Callee))
    return std::nullopt;

  if (Args.size() == 1 &&
      is_contained({"move", "forward", "move_if_noexcept", "as_const", "ref",
                    "cref", "addressof", "__addressof", "launder"},
                   Name))
    return expression(Args[0]);
  if (Name == "invoke")
    return invoke(Opcode::Invoke, callable(Args[0]), Args.drop_front(),
                  typeOf(E));
  if (Name == "call_once" && Args.size() >= 2) {
    const Reg Done = field(address(Args[0]), "done");
    ifThen(isZero(load(Done, ir::Bool)), [&] {
      invoke(Opcode::Invoke, callable(Args[1]), Args.drop_front(2));
      store(Done, constant(1), ir::Bool);
    });
    return constant(0);
  }
  if (Name == "async") {
    // std::launch::deferred runs the function on the thread that waits for it.
    constexpr int Deferred = 2;
    Expr::EvalResult Policy;
    const bool HasPolicy = Args[0]->getType()->isEnumeralType();
    const bool IsDeferred = HasPolicy &&
                            Args[0]->EvaluateAsInt(Policy, Context) &&
                            Policy.Val.getInt() == Deferred;
    Args = Args.drop_front(HasPolicy);
    return invoke(IsDeferred ? Opcode::Invoke : Opcode::Spawn,
                  callable(Args[0]), Args.drop_front());
  }
  if (Name == "make_shared") {
    const Reg Object = emit(Opcode::Allocate);
    constructFrom(Object, typeArguments(E->getType()).front(), Args);
    return Object;
  }
  if (Name == "get" || Name == "make_tuple" || Name == "tie")
    return tupleFunction(Callee, Args, E);

  const Container Kind = containerKind(Args[0]->getType());
  if (Kind == Container::Iterator || Kind == Container::SmartPointer)
    return iteratorOperator(Callee->getOverloadedOperator(), Args, E);
  return std::nullopt;
}

} // namespace hiptidy::lower
