// The members of standard containers, as instructions on a plain layout. A
// member that is not handled here is an opaque call, and makes its object
// unknown.

#include "checks/lower/BodyBuilder.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;
using namespace llvm;

namespace hiptidy::lower {

using ir::Reg;

static constexpr llvm::StringLiteral Size = "size()", Data = "data()",
                                     Present = "has_value()",
                                     Payload = "value()";

SmallVector<QualType> typeArguments(QualType T) {
  SmallVector<QualType> Types;
  const auto *Instance = dyn_cast_if_present<ClassTemplateSpecializationDecl>(
      T->getAsCXXRecordDecl());
  if (!Instance)
    return Types;
  for (const TemplateArgument &Argument : Instance->getTemplateArgs().asArray())
    for (const TemplateArgument &Single :
         Argument.getKind() == TemplateArgument::Pack ? Argument.pack_elements()
                                                      : ArrayRef(Argument))
      if (Single.getKind() == TemplateArgument::Type)
        Types.push_back(Single.getAsType());
  return Types;
}

static bool isRange(QualType T) {
  return T->isConstantArrayType() ||
         is_contained({Container::Array, Container::Sequence, Container::View},
                      containerKind(T));
}

/// Drops allocators and the like, which the user did not write.
static ArrayRef<const Expr *> written(ArrayRef<const Expr *> Args) {
  return Args.take_while(
      [](const Expr *Arg) { return !isa<CXXDefaultArgExpr>(Arg); });
}

struct BodyBuilder::MethodCall {
  Reg Self;
  QualType Class;
  /// The method's name; "[]" and the like for operators.
  StringRef Name;
  Arguments Args;
  const Expr *Call;

  bool is(std::initializer_list<StringRef> Names) const {
    return is_contained(Names, Name);
  }
};

Reg BodyBuilder::sizeOf(Reg Address, QualType T) {
  if (const ConstantArrayType *Array = Context.getAsConstantArrayType(T))
    return constant(Array->getSize().getZExtValue());
  if (containerKind(T) == Container::Array)
    return constant(
        cast<ClassTemplateSpecializationDecl>(T->getAsCXXRecordDecl())
            ->getTemplateArgs()[1]
            .getAsIntegral()
            .getZExtValue());
  return load(field(Address, Size), ir::UInt64);
}

Reg BodyBuilder::dataOf(Reg Address, QualType T) {
  return containerKind(T) == Container::View ? load(field(Address, Data))
                                             : element(Address, constant(0));
}

void BodyBuilder::constructSequence(Reg Address, QualType T, Arguments Args) {
  const QualType First = Args[0]->getType();
  if (containerKind(T) == Container::View) {
    const bool FromRange = Args.size() == 1 && isRange(First);
    if (!FromRange && !(Args.size() == 2 && typeOf(Args[1]).isInteger()))
      return store(Address, unknown());
    const Reg Source = FromRange ? address(Args[0]) : value(Args[0]);
    store(field(Address, Data), FromRange ? dataOf(Source, First) : Source);
    store(field(Address, Size),
          FromRange ? sizeOf(Source, First) : value(Args[1]), ir::UInt64);
    return;
  }
  if (const auto *List =
          dyn_cast<CXXStdInitializerListExpr>(Args[0]->IgnoreImplicit())) {
    const Expr *Elements = List->getSubExpr();
    store(Address, value(Elements));
    return store(field(Address, Size), sizeOf(Address, Elements->getType()),
                 ir::UInt64);
  }
  if (!First->isIntegerType())
    return store(Address, unknown());
  const Reg Count = value(Args[0]);
  if (Args.size() > 1 || !typeArguments(T).front().isTrivialType(Context))
    store(Address, unknown());
  store(field(Address, Size), Count, ir::UInt64);
}

void BodyBuilder::constructContainer(Reg Address, QualType T, Arguments Args) {
  const Container Kind = containerKind(T);
  const SmallVector<QualType> Types = typeArguments(T);
  Args = written(Args);
  if (Args.empty())
    return store(Address, constant(0));
  const QualType First = Args[0]->getType();

  if (Args.size() == 1 && containerKind(First) == Kind &&
      (Kind != Container::Tuple || typeArguments(First) == Types)) {
    const Reg Source = address(Args[0]);
    store(Address, load(Source));
    // Or else the pointee would be destroyed twice.
    if (Kind == Container::SmartPointer && Args[0]->isXValue())
      store(Source, constant(0));
    return;
  }
  switch (Kind) {
  case Container::Thread:
    invoke(Opcode::Spawn, callable(Args[0]), Args.drop_front());
    return store(Address, unknown());
  case Container::FunctionWrapper:
    return store(Address, load(callable(Args[0])));
  case Container::SmartPointer:
  case Container::Iterator:
    return store(Address, value(Args[0]));
  case Container::Box:
    return store(Address, expression(Args[0]), typeOf(Args[0]));
  case Container::Optional: {
    const CXXRecordDecl *Tag = First->getAsCXXRecordDecl();
    const StringRef Name = Tag ? identifier(Tag) : "";
    store(Address, constant(0));
    if (Name == "nullopt_t")
      return;
    constructFrom(field(Address, Payload), Types.front(),
                  Args.drop_front(Name == "in_place_t"));
    return store(field(Address, Present), constant(1), ir::Bool);
  }
  case Container::Tuple:
    if (Types.size() != Args.size() || containerKind(First) == Kind)
      return store(Address, unknown());
    store(Address, constant(0));
    for (auto [Index, Type, Arg] : enumerate(Types, Args)) {
      const Reg Part = element(Address, constant(Index));
      if (Type->isReferenceType())
        store(Part, address(Arg));
      else
        constructFrom(Part, Type, {Arg});
    }
    return;
  case Container::Sequence:
  case Container::View:
    store(Address, constant(0));
    return constructSequence(Address, T, Args);
  default:
    return store(Address, unknown());
  }
}

/// Runs the destructor of a guard that an optional or a unique_ptr holds.
void BodyBuilder::destroyContainer(Reg Address, QualType T) {
  const SmallVector<QualType> Types = typeArguments(T);
  if (Types.empty() || !Types.front().isDestructedType())
    return;
  if (containerKind(T) == Container::Optional) {
    ifThen(load(field(Address, Present), ir::Bool),
           [&] { destroy(field(Address, Payload), Types.front()); });
  } else if (identifier(T->getAsCXXRecordDecl()) == "unique_ptr") {
    const Reg Pointer = load(Address);
    ifThen(Pointer, [&] { destroy(Pointer, Types.front()); });
  }
}

std::optional<Reg> BodyBuilder::sequenceMethod(const MethodCall &C) {
  auto At = [&](Reg Index) {
    return emit(Opcode::Offset, {}, {dataOf(C.Self, C.Class), Index});
  };
  auto Count = [&](int64_t Plus = 0) {
    return binary(BinaryOp::Add, ir::Int64, sizeOf(C.Self, C.Class),
                  constant(Plus));
  };
  auto Resize = [&](Reg To) {
    store(field(C.Self, Size), To, ir::UInt64);
    return C.Self;
  };
  if (C.is({"[]", "at"}))
    return At(value(C.Args[0]));
  if (C.is({"data", "begin", "cbegin", "front"}))
    return dataOf(C.Self, C.Class);
  if (C.is({"end", "cend"}))
    return At(sizeOf(C.Self, C.Class));
  if (C.is({"back", "top"}))
    return At(Count(-1));
  if (C.is({"size"}))
    return sizeOf(C.Self, C.Class);
  if (C.is({"empty"}))
    return isZero(sizeOf(C.Self, C.Class));
  if (C.is({"reserve", "shrink_to_fit"}))
    return C.Self;
  if (C.is({"push_back", "emplace_back", "push"}) ||
      (C.is({"insert", "emplace"}) && C.Args.size() == 1 &&
       !isRange(C.Args[0]->getType()))) {
    const Reg Added = At(sizeOf(C.Self, C.Class));
    constructFrom(Added, typeArguments(C.Class).front(), C.Args);
    Resize(Count(1));
    return Added;
  }
  if (C.is({"pop_back"}))
    return Resize(Count(-1));
  if (C.is({"clear"})) {
    store(C.Self, constant(0));
    return C.Self;
  }
  if (C.is({"resize"}) && C.Args.size() == 1)
    return Resize(value(C.Args[0]));
  return std::nullopt;
}

std::optional<Reg> BodyBuilder::mapMethod(const MethodCall &C) {
  if (C.is({"end", "cend"}))
    return constant(0);
  if (C.Args.empty())
    return std::nullopt;
  const SmallVector<QualType> Types = typeArguments(C.Class);
  const bool IsPair = C.is({"insert"}) && C.Args.size() == 1 &&
                      typeArguments(C.Args[0]->getType()).size() == 2 &&
                      containerKind(C.Args[0]->getType()) == Container::None;
  const bool Inserts =
      IsPair || (C.is({"emplace", "try_emplace", "insert_or_assign"}) &&
                 !C.Args[0]->getType()->isRecordType());
  if (!Inserts && !C.is({"[]", "at", "find", "count", "contains"}))
    return std::nullopt;

  const Reg Given = address(C.Args[0]);
  const Reg Key = IsPair ? load(field(Given, "first"), Builder.type(Types[0]))
                         : load(Given, typeOf(C.Args[0]));
  const Reg Entry = element(C.Self, Key);
  const Reg Found = load(field(Entry, Present), ir::Bool);
  if (C.is({"count", "contains"}))
    return Found;
  if (C.is({"find"})) {
    const Reg Result = spill(constant(0));
    ifThen(Found, [&] { store(Result, Entry); });
    return load(Result);
  }
  store(field(Entry, Present), constant(1), ir::Bool);
  const Reg Mapped = field(Entry, "second");
  if (!Inserts)
    return Mapped;

  const ir::Type Ty = Builder.type(Types[1]);
  ifThen(C.is({"insert_or_assign"}) ? constant(1) : isZero(Found), [&] {
    if (IsPair)
      store(Mapped, load(field(Given, "second"), Ty), Ty);
    else
      constructFrom(Mapped, Types[1], C.Args.drop_front());
  });
  const Reg Result = spill(constant(0));
  store(field(Result, "first"), Entry);
  store(field(Result, "second"), isZero(Found), ir::Bool);
  return load(Result);
}

/// The classes that hold at most one thing.
std::optional<Reg> BodyBuilder::holderMethod(const MethodCall &C) {
  const Container Kind = containerKind(C.Class);
  const ir::Type Result = C.Call->isGLValue() ? ir::Type() : typeOf(C.Call);
  if (Kind == Container::FunctionWrapper && C.is({"()"}))
    return invoke(Opcode::Invoke, C.Self, C.Args, Result);
  if (Kind == Container::Box) {
    if (C.is({"load", "get", "conversion"}))
      return load(C.Self, Result);
    if (!C.is({"store"}))
      return std::nullopt;
    store(C.Self, value(C.Args[0]), typeOf(C.Args[0]));
    return C.Self;
  }
  if (C.is({"reset", "emplace"})) {
    destroyContainer(C.Self, C.Class);
    if (!C.is({"emplace"})) {
      constructContainer(C.Self, C.Class, C.Args);
      return C.Self;
    }
    store(field(C.Self, Present), constant(1), ir::Bool);
    constructFrom(field(C.Self, Payload), typeArguments(C.Class).front(),
                  C.Args);
    return field(C.Self, Payload);
  }
  if (Kind != Container::Optional) {
    if (C.is({"conversion"}))
      return isZero(isZero(load(C.Self)));
    return C.is({"get", "base"}) ? std::optional(load(C.Self)) : std::nullopt;
  }

  if (C.is({"value", "*", "->"}))
    return field(C.Self, Payload);
  const Reg IsSet = load(field(C.Self, Present), ir::Bool);
  if (C.is({"has_value", "conversion"}))
    return IsSet;
  if (!C.is({"value_or"}))
    return std::nullopt;
  const Reg Chosen = spill(value(C.Args[0]), Result);
  ifThen(IsSet,
         [&] { store(Chosen, load(field(C.Self, Payload), Result), Result); });
  return load(Chosen, Result);
}

std::optional<Reg> BodyBuilder::containerMethod(const CXXMethodDecl *Callee,
                                                const Expr *Object,
                                                Arguments Args, const Expr *E) {
  const Container Kind = containerKind(Callee->getParent());
  if (Kind == Container::None)
    return std::nullopt;
  const OverloadedOperatorKind Op = Callee->getOverloadedOperator();
  const bool IsPointer = Object->getType()->isPointerType();
  if (Op != OO_None && Op != OO_Equal && !IsPointer &&
      (Kind == Container::Iterator || Kind == Container::SmartPointer)) {
    SmallVector<const Expr *> Operands = {Object};
    append_range(Operands, Args);
    return iteratorOperator(Op, Operands, E);
  }

  MethodCall C{objectAddress(Object),
               IsPointer ? Object->getType()->getPointeeType()
                         : Object->getType(),
               identifier(Callee), written(Args), E};
  if (isa<CXXConversionDecl>(Callee))
    C.Name = "conversion";
  else if (Op != OO_None)
    C.Name = getOperatorSpelling(Op);

  std::optional<Reg> Result;
  if (Op == OO_Equal && Kind == Container::Tuple) {
    const Reg Source = address(Args[0]);
    const bool FromPair = containerKind(Args[0]->getType()) != Kind;
    for (auto [Index, Type] : enumerate(typeArguments(C.Class))) {
      const ir::Type Ty = Builder.type(Type.getNonReferenceType());
      const Reg From = FromPair ? field(Source, Index ? "second" : "first")
                                : element(Source, constant(Index));
      const Reg To = element(C.Self, constant(Index));
      store(Type->isReferenceType() ? load(To) : To, load(From, Ty), Ty);
    }
    Result = C.Self;
  } else if (Op == OO_Equal) {
    const Reg New = temporary();
    constructContainer(New, C.Class, Args);
    destroyContainer(C.Self, C.Class);
    store(C.Self, load(New));
    Result = C.Self;
  } else if (isRange(C.Class)) {
    Result = sequenceMethod(C);
  } else {
    Result = Kind == Container::Map ? mapMethod(C) : holderMethod(C);
  }
  if (Result)
    return Result;

  // The object has been evaluated, so the opaque call is made here.
  SmallVector<Reg> Operands = {C.Self};
  appendArguments(Operands, Args);
  return emit(Opcode::Call, E->isGLValue() ? ir::Type() : typeOf(E), Operands,
              Builder.function(Callee));
}

} // namespace hiptidy::lower
