// Builtins, and free functions of the C and C++ libraries that have no body to
// lower.

#include "checks/lower/BodyBuilder.h"

using namespace clang;
using namespace llvm;

namespace hiptidy::lower {

using ir::Reg;

/// memset to zero, memcpy and memmove, of a whole object or whole elements.
std::optional<Reg> BodyBuilder::memoryFunction(StringRef Name, Arguments Args) {
  if (Args.size() != 3)
    return std::nullopt;
  const bool IsFill = Name == "memset";
  const auto Pointer = [&](unsigned Index) {
    return ignoreVoidCasts(Args[Index]);
  };
  const QualType Element = Pointer(0)->getType()->getPointeeType();
  const QualType Source = Pointer(1)->getType()->getPointeeType();
  if (Element.isNull() || Element->isIncompleteType() ||
      !Element->isConstantSizeType() ||
      (IsFill ? !hasValue(Args[1], APSInt::get(0), Context)
              : Source.isNull() ||
                    !Context.hasSameUnqualifiedType(Element, Source)))
    return std::nullopt;

  const ir::Type Ty = Builder.type(Element);
  const auto Covers = [&](QualType T) {
    return !T->isIncompleteType() && T->isConstantSizeType() &&
           hasValue(Args[2],
                    APSInt::get(Context.getTypeSizeInChars(T).getQuantity()),
                    Context);
  };
  const auto Array = [&](unsigned Index) -> const Expr * {
    const Expr *E = Pointer(Index)->IgnoreParenImpCasts();
    return E->getType()->isArrayType() && Covers(E->getType()) ? E : nullptr;
  };
  if (Array(0) && (IsFill || Array(1))) {
    const Reg To = address(Array(0));
    store(To, IsFill ? constant(0) : load(address(Array(1))));
    return element(To, constant(0));
  }
  const bool IsSingle = Covers(Element);
  // Bytes and floating-point numbers are data, which is cheaper to forget.
  if (!IsSingle && (Element->isCharType() || Element->isFloatingType()))
    return std::nullopt;
  const Reg To = value(Args[0]), From = value(Args[1]);
  const auto Copy = [&](Reg Index) {
    store(offset(To, Index), IsFill ? From : load(offset(From, Index), Ty), Ty);
  };
  if (IsSingle)
    Copy(constant(0));
  else
    countUpTo(
        binary(BinaryOp::Div, ir::UInt64, value(Args[2]),
               constant(Context.getTypeSizeInChars(Element).getQuantity())),
        Copy);
  return To;
}

/// The number of leading zero bits, by a binary search.
Reg BodyBuilder::leadingZeros(const Expr *Arg) {
  const ir::Type Ty = typeOf(Arg);
  Reg Rest = value(Arg), Count = constant(Ty.Bits - 1);
  for (int Half = Ty.Bits / 2; Half; Half /= 2) {
    const Reg Shift = select(compare(BO_GE, Rest, constant(int64_t(1) << Half)),
                             constant(Half), constant(0), ir::Int32);
    Rest = binary(BinaryOp::Shr, Ty, Rest, Shift);
    Count = binary(BinaryOp::Sub, ir::Int32, Count, Shift);
  }
  return Count;
}

/// Threads run one after the other, so an atomic access is a plain one.
Reg BodyBuilder::atomic(const AtomicExpr *E) {
  const StringRef Name = E->getOpAsString();
  const ir::Type Ty = Builder.type(E->getValueType());
  const Reg Address = value(E->getPtr()), Old = load(Address, Ty);
  // The generic builtins pass values through pointers.
  const bool IsGeneric =
      is_contained({"__atomic_load", "__atomic_store", "__atomic_exchange",
                    "__atomic_compare_exchange"},
                   Name);
  const auto Given = [&](const Expr *Arg) {
    return IsGeneric ? load(value(Arg), Ty) : value(Arg);
  };
  if (Name.contains("load")) {
    mayWait();
    if (IsGeneric)
      store(value(E->getVal1()), Old, Ty);
  } else if (E->isCmpXChg()) {
    const Reg Expected = value(E->getVal1()), New = Given(E->getVal2());
    const Reg Matches = compare(BO_EQ, Old, load(Expected, Ty));
    ifThen(
        Matches, [&] { store(Address, New, Ty); },
        [&] { store(Expected, Old, Ty); });
    return Matches;
  } else if (Name.contains("store") || Name.contains("exchange")) {
    store(Address, Given(E->getVal1()), Ty);
    if (Name == "__atomic_exchange")
      store(value(E->getVal2()), Old, Ty);
  } else {
    const Reg New =
        Ty.isInteger() && (Name.contains("add") || Name.contains("sub"))
            ? binary(Name.contains("add") ? BinaryOp::Add : BinaryOp::Sub, Ty,
                     Old, value(E->getVal1()))
            : unknown(Ty, {Old});
    store(Address, New, Ty);
    return Name.ends_with("fetch") ? New : Old;
  }
  return Old;
}

std::optional<Reg> BodyBuilder::libraryFunction(const FunctionDecl *Callee,
                                                Arguments Args,
                                                const CallExpr *E) {
  StringRef Name = identifier(Callee);
  const bool IsBuiltin = Name.consume_front("__builtin_");
  const bool IsStandard = IsBuiltin || isInStandardLibrary(Callee);
  if (IsStandard && Name.ends_with("is_constant_evaluated"))
    return constant(0, ir::Bool);
  if (IsStandard &&
      (Name.starts_with("__throw_") || Name == "rethrow_exception"))
    return throwUnknown();
  if (IsStandard && Name == "make_shared")
    return makeShared(E->getType(), operands(Args));
  if (IsStandard && Name == "allocate_shared")
    return makeShared(E->getType(), operands(Args.drop_front()));
  // These report bad input by an exception, which programs do handle.
  if (IsStandard && isInTry() &&
      is_contained({"stoi", "stol", "stoll", "stoul", "stoull", "stof", "stod"},
                   Name))
    ifThen(unknown(ir::Bool), [&] { throwUnknown(); });
  if (Args.empty())
    return std::nullopt;
  if (Name == "memset" || Name == "memcpy" || Name == "memmove")
    return memoryFunction(Name, Args);
  if (Name == "pthread_create" && Args.size() == 4) {
    const SmallVector<Operand> All = operands(Args);
    store(value(All[0]), unknown(ir::UInt64), ir::UInt64);
    invoke(Opcode::Spawn, All[2], All[3]);
    return constant(0);
  }
  if ((Name == "abs" || Name == "labs" || Name == "llabs") &&
      typeOf(E).isInteger()) {
    const Reg Value = value(Args[0]);
    return select(compare(BO_LT, Value, constant(0)),
                  arithmetic(BO_Sub, E->getType(), constant(0), Value), Value,
                  typeOf(E));
  }
  if (is_contained({"div", "ldiv", "lldiv"}, Name) && Args.size() == 2) {
    const ir::Type Ty = typeOf(Args[0]);
    const Reg Left = value(Args[0]), Right = value(Args[1]);
    const Reg Result = spill(constant(0));
    store(field(Result, "quot"), binary(BinaryOp::Div, Ty, Left, Right), Ty);
    store(field(Result, "rem"), binary(BinaryOp::Rem, Ty, Left, Right), Ty);
    return load(Result);
  }
  if (IsBuiltin && Name.starts_with("expect"))
    return value(Args[0]);
  if (IsBuiltin && is_contained({"clz", "clzl", "clzll"}, Name))
    return leadingZeros(Args[0]);
  if (IsBuiltin && Name == "assume") {
    ifThen(isZero(value(Args[0])), [&] { emit(Opcode::Stop); });
    return constant(0);
  }
  if (!IsStandard)
    return std::nullopt;

  if (Args.size() == 1 &&
      is_contained({"move", "forward", "move_if_noexcept", "as_const",
                    "addressof", "__addressof", "launder"},
                   Name))
    return expression(Args[0]);
  if (Name == "call_once" && Args.size() >= 2) {
    const SmallVector<Operand> All = operands(Args);
    const Reg Done = field(address(All[0]), "done");
    ifThen(isZero(load(Done, ir::Bool)), [&] {
      invoke(Opcode::Invoke, All[1], ArrayRef(All).drop_front(2));
      store(Done, constant(1), ir::Bool);
    });
    return constant(0);
  }
  if (Name == "async" && modelOf(E->getType()) == Model::Future)
    return async(Args, E->getType());
  if (Name.ends_with("_pointer_cast") &&
      modelOf(E->getType()) == Model::SharedPointer) {
    const Operand From = operand(Args[0]);
    const Reg Result = spill(constant(0));
    const Reg Pointer = load(pointerIn(address(From), From.T));
    ifThen(Name.starts_with("dynamic")
               ? dynamicCast(Pointer, typeArguments(E->getType()).front())
               : constant(1),
           [&] { constructSharedPointer(Result, E->getType(), From); });
    return load(Result);
  }
  return algorithm(Name, Args);
}

} // namespace hiptidy::lower
