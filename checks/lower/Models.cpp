// Hands a use of the standard library to its model. A member that no model
// handles is an unseen function, and so makes its object unknown.

#include "checks/lower/BodyBuilder.h"

using namespace clang;
using namespace llvm;

namespace hiptidy::lower {

using ir::Reg;

/// The member in which a string holds the number that stands for its text.
static constexpr llvm::StringLiteral Text = "_Text";

Reg BodyBuilder::textOf(Operand String) {
  if (modelOf(String.T) == Model::String)
    return load(field(address(String), Text), ir::Int64);
  return emit(Opcode::Cast, ir::Int64, {value(String)});
}

void BodyBuilder::constructString(Reg Address, Operands Args) {
  const bool IsWhole = Args.size() == 1 && isString(Args[0].T);
  const Reg Number = IsWhole ? textOf(Args[0]) : 0;
  // The host reads the characters.
  if (Args.size() == 2 && Args[0].T->isPointerType())
    load(value(Args[0]));
  store(Address, unknown());
  if (IsWhole)
    store(field(Address, Text), Number, ir::Int64);
}

void BodyBuilder::constructModel(Reg Address, QualType T, Operands Args) {
  const Model Kind = modelOf(T);
  if (Args.size() == 1 && isKindOf(Args[0].T, T))
    return copyObject(Address, T, Args[0]);
  if (Kind == Model::String)
    return constructString(Address, Args);
  if (Kind == Model::Future)
    return constructFuture(Address, T, Args);
  if (Args.empty() || (Args.size() == 1 && Args[0].T->isNullPtrType()))
    return store(Address, constant(0));

  switch (Kind) {
  case Model::Vector:
  case Model::Deque:
    return constructSequence(Address, T, Args);
  case Model::View:
    return constructView(Address, T, Args);
  case Model::Iterator:
  case Model::MapIterator:
    return store(Address, value(Args[0]));
  case Model::Map:
    return constructMap(Address, T, Args);
  case Model::UniquePointer:
    return constructUniquePointer(Address, T, Args);
  case Model::SharedPointer:
    return constructSharedPointer(Address, T, Args);
  case Model::Function:
    return constructFunction(Address, T, Args[0]);
  case Model::Thread:
    startThread(Args[0], Args.drop_front(), isLibraryClass(T, "jthread"));
    [[fallthrough]];
  default:
    return store(Address, unknown());
  }
}

void BodyBuilder::finishModelCopy(Reg To, QualType T, Operand From) {
  const Model Kind = modelOf(T);
  if (From.IsMovable &&
      is_contained({Model::Vector, Model::Deque, Model::Map,
                    Model::UniquePointer, Model::SharedPointer},
                   Kind))
    return store(From.R, constant(0));
  if (Kind == Model::SharedPointer)
    return retain(To, T);
  if (!Builder.needsDestruction(T))
    return;
  if (Kind == Model::Map)
    return copyMapEntries(To, T, From.R);
  const QualType Element = typeArguments(T).front();
  if (!Builder.needsDestruction(Element))
    return;
  countUpTo(sizeOf(To, T), [&](Reg Index) {
    finishCopy(
        offset(dataOf(To, T), Index), Element,
        objectAt(offset(dataOf(From.R, T), Index), Element, From.IsMovable));
  });
}

void BodyBuilder::destroyModel(Reg Address, QualType T) {
  if (!Builder.needsDestruction(T))
    return;
  switch (modelOf(T)) {
  case Model::UniquePointer:
    return destroyUniquePointer(Address, T);
  case Model::SharedPointer:
    return release(Address);
  case Model::Map:
    return destroyMap(Address, T);
  default:
    destroyElements(dataOf(Address, T), sizeOf(Address, T),
                    typeArguments(T).front());
    return deallocate(Address, T);
  }
}

void BodyBuilder::swapObjects(Reg A, Reg B) {
  const Reg First = load(A);
  store(A, load(B));
  store(B, First);
}

std::optional<Reg> BodyBuilder::modelMethod(const MethodCall &C) {
  const Model Kind = modelOf(C.Class);
  if (Kind != Model::Array && C.is({"swap"})) {
    swapObjects(C.Self, address(C.Args[0]));
    return C.Self;
  }
  if (Kind != Model::Array && C.is({"=", "assign"}) &&
      (Kind != Model::String || C.is({"="}))) {
    const Reg New = spill(unknown());
    constructModel(New, C.Class, C.Args);
    destroy(C.Self, C.Class);
    store(C.Self, load(New));
    return C.Self;
  }
  switch (Kind) {
  case Model::Array:
  case Model::View:
    return rangeMethod(C);
  case Model::Vector:
  case Model::Deque:
    if (const std::optional<Reg> Result = rangeMethod(C))
      return Result;
    return sequenceMethod(C);
  case Model::Iterator:
    return iteratorMethod(C);
  case Model::Map:
    return mapMethod(C);
  case Model::MapIterator:
    return mapIteratorMethod(C);
  case Model::String:
    if (C.is({"conversion"}))
      return load(C.Self);
    return std::nullopt;
  case Model::UniquePointer:
  case Model::SharedPointer:
    return smartPointerMethod(C);
  case Model::Function:
  case Model::Future:
    return callableMethod(C);
  default:
    return std::nullopt;
  }
}

/// The comparisons of classes that are equal if one of their values is.
std::optional<Reg> BodyBuilder::modelComparison(OverloadedOperatorKind Op,
                                                Operands Args,
                                                QualType Result) {
  const auto Identity = [&](Operand O) {
    switch (modelOf(O.T)) {
    case Model::MapIterator:
      return entryOf(address(O));
    case Model::UniquePointer:
    case Model::SharedPointer:
      return load(pointerIn(address(O), O.T));
    case Model::Function:
      return load(field(address(O), ir::CallMember));
    default:
      return isString(O.T) ? textOf(O) : value(O);
    }
  };
  const BinaryOperatorKind Kind = BinaryOperator::getOverloadedOpcode(Op);
  if (!BinaryOperator::isEqualityOp(Kind) &&
      modelOf(Args[0].T) != Model::Iterator)
    return std::nullopt;
  const Reg Left = Identity(Args[0]), Right = Identity(Args[1]);
  return Kind == BO_Cmp ? threeWay(Result, Left, Right)
                        : compare(Kind, Left, Right);
}

static bool isComparison(OverloadedOperatorKind Op) {
  return is_contained({OO_EqualEqual, OO_ExclaimEqual, OO_Less, OO_LessEqual,
                       OO_Greater, OO_GreaterEqual, OO_Spaceship},
                      Op);
}

std::optional<Reg> BodyBuilder::modelCall(const FunctionDecl *Callee,
                                          const Expr *Object, Arguments Args,
                                          const CallExpr *E) {
  const OverloadedOperatorKind Op = Callee->getOverloadedOperator();
  MethodCall C{.Name = identifier(Callee), .Result = E};
  if (isa<CXXConversionDecl>(Callee))
    C.Name = "conversion";
  else if (Op != OO_None)
    C.Name = getOperatorSpelling(Op);

  if (Object && C.is({"shared_from_this", "weak_from_this"})) {
    const Reg Shared = spill(unknown());
    store(pointerIn(Shared, E->getType()), objectAddress(Object));
    return load(Shared);
  }

  SmallVector<Operand> All;
  if (Object) {
    C.Class = Object->getType()->isPointerType()
                  ? Object->getType()->getPointeeType()
                  : Object->getType();
    if (modelOf(cast<CXXMethodDecl>(Callee)->getParent()) == Model::None ||
        modelOf(C.Class) == Model::None ||
        (modelOf(C.Class) == Model::String && !C.is({"=", "conversion"})))
      return std::nullopt;
    All.push_back(objectAt(objectAddress(Object), C.Class));
  } else {
    // The free functions that act like members of one of their two operands.
    const auto *Own = find_if(Args, [](const Expr *Arg) {
      return modelOf(Arg->getType()) != Model::None;
    });
    if (Args.size() != 2 || Own == Args.end())
      return std::nullopt;
    C.Class = (*Own)->getType();
    const Model Kind = modelOf(C.Class);
    if (isComparison(Op)
            ? Kind < Model::Iterator || Kind == Model::Map
            : Own != Args.begin() || Kind == Model::Array ||
                  !(C.is({"swap"}) ||
                    (Kind == Model::Iterator && C.is({"-", "+", "distance"}))))
      return std::nullopt;
  }
  append_range(All, operands(Args));
  C.Self = address(All.front());
  C.Args = ArrayRef(All).drop_front();
  if (const std::optional<Reg> Result =
          isComparison(Op) ? modelComparison(Op, All, E->getType())
                           : modelMethod(C))
    return Result;

  // The operands have been evaluated, so the plain call is made here.
  for (const Operand &Arg : C.Args)
    if (Arg.IsAddress)
      markCallable(Arg.R, Arg.T, std::nullopt);
  return Object ? callWith(Callee, C.Self, C.Args)
                : callWith(Callee, std::nullopt, All);
}

} // namespace hiptidy::lower
