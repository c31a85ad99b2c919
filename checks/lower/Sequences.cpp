// The models of vector, deque, list, array and span, and of their iterators.

#include "checks/lower/BodyBuilder.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;
using namespace llvm;

namespace hiptidy::lower {

using ir::Reg;

static constexpr llvm::StringLiteral Size = "size()", Data = "data()",
                                     Front = "_Front", Capacity = "_Capacity",
                                     Storage = ir::StorageMember,
                                     Elements = "_Elements";

static bool isRange(QualType T) {
  return T->isConstantArrayType() ||
         (modelOf(T) >= Model::Array && modelOf(T) <= Model::View);
}

Reg BodyBuilder::sizeOf(Reg Address, QualType T) {
  if (const ConstantArrayType *Array = Context.getAsConstantArrayType(T))
    return constant(Array->getSize().getZExtValue());
  if (modelOf(T) == Model::Array)
    return constant(
        cast<ClassTemplateSpecializationDecl>(T->getAsCXXRecordDecl())
            ->getTemplateArgs()[1]
            .getAsIntegral()
            .getZExtValue());
  return load(field(Address, Size), ir::UInt64);
}

void BodyBuilder::setSize(Reg Address, Reg Count) {
  store(field(Address, Size), Count, ir::UInt64);
}

Reg BodyBuilder::dataOf(Reg Address, QualType T) {
  if (modelOf(T) == Model::View)
    return load(field(Address, Data));
  return element(Address, modelOf(T) == Model::Deque
                              ? load(field(Address, Front), ir::Int64)
                              : constant(0));
}

void BodyBuilder::constructView(Reg Address, QualType T, Operands Args) {
  store(Address, constant(0));
  if (Args.size() == 1 && isRange(Args[0].T)) {
    const Reg Source = address(Args[0]);
    if (isLibraryClass(T, "initializer_list"))
      store(field(Address, Elements), Source);
    store(field(Address, Data), dataOf(Source, Args[0].T));
    return setSize(Address, sizeOf(Source, Args[0].T));
  }
  if (Args.size() != 2 || !isPointerLike(Args[0].T))
    return store(Address, unknown());
  const Reg First = value(Args[0]), Second = value(Args[1]);
  store(field(Address, Data), First);
  setSize(Address, Args[1].T->isIntegerType() ? Second : minus(Second, First));
}

/// Calls a method of a vector's allocator, whose own state is not kept.
Reg BodyBuilder::callAllocator(QualType Vector, StringRef Name, Operands Args) {
  const CXXRecordDecl *Class = userAllocator(Vector)->getAsCXXRecordDecl();
  const auto Methods = methodsNamed(Class, &Context.Idents.get(Name));
  if (Methods.empty())
    return unknown();
  return callWith(Methods.front(),
                  Methods.front()->isStatic() ? std::nullopt
                                              : std::optional(spill(unknown())),
                  Args);
}

void BodyBuilder::deallocate(Reg Address, QualType T) {
  if (userAllocator(T).isNull())
    return;
  const Reg Held = load(field(Address, Capacity), ir::UInt64);
  ifThen(Held, [&] {
    callAllocator(T, "deallocate",
                  {{{Context.VoidPtrTy}, load(field(Address, Storage))},
                   {{Context.getSizeType()}, Held}});
  });
}

/// Only an allocator of the user's can tell when a vector grows.
void BodyBuilder::reserve(Reg Address, QualType T, Reg Count) {
  if (userAllocator(T).isNull())
    return;
  const Reg Held = load(field(Address, Capacity), ir::UInt64);
  ifThen(compare(BO_LT, Held, Count), [&] {
    const Reg New =
        callAllocator(T, "allocate", Operand{{Context.getSizeType()}, Count});
    deallocate(Address, T);
    store(field(Address, Storage), New);
    store(field(Address, Capacity), Count, ir::UInt64);
  });
}

/// Constructs \p Count elements from \p First on, each from \p Args.
void BodyBuilder::fill(Reg First, Reg Count, QualType T, Operands Args) {
  SmallVector<Operand> Copied(Args);
  for (Operand &Arg : Copied)
    Arg.IsMovable = false;
  countUpTo(Count,
            [&](Reg Index) { constructFrom(offset(First, Index), T, Copied); });
}

std::optional<BodyBuilder::Span> BodyBuilder::spanOf(Operands Args) {
  if (Args.size() == 1 && isLibraryClass(Args[0].T, "initializer_list"))
    return Span{dataOf(address(Args[0]), Args[0].T),
                sizeOf(address(Args[0]), Args[0].T),
                typeArguments(Args[0].T).front()};
  if (Args.size() != 2 || !isPointerLike(Args[0].T) ||
      !isPointerLike(Args[1].T))
    return std::nullopt;
  const Reg First = value(Args[0]);
  return Span{First, minus(value(Args[1]), First), pointeeOf(Args[0].T)};
}

void BodyBuilder::copyElements(Reg To, QualType T, Span From) {
  countUpTo(From.Count, [&](Reg Index) {
    constructFrom(offset(To, Index), T,
                  objectAt(offset(From.First, Index), From.Element));
  });
}

void BodyBuilder::constructSequence(Reg Address, QualType T, Operands Args) {
  const QualType Element = typeArguments(T).front();
  if (Args.size() == 2 && modelOf(Args[0].T) == Model::MapIterator)
    return listEntries(Address, T, Args[0], Args[1]);
  const std::optional<Span> Source = spanOf(Args);
  if (!Source && !Args[0].T->isIntegralOrEnumerationType())
    return store(Address, unknown());
  const Reg Count = Source ? Source->Count : value(Args[0]);
  const bool IsList =
      Source && Args.size() == 1 && !Builder.needsDestruction(Element);
  const bool IsZeroed =
      Args.size() == 1 &&
      (Element.isTrivialType(Context) ||
       (modelOf(Element) != Model::None && modelOf(Element) != Model::String &&
        modelOf(Element) != Model::Future));
  // No check depends on a floating-point number.
  const bool IsData = Element->isFloatingType();
  if (IsList)
    store(Address, load(load(field(address(Args[0]), Elements))));
  else
    store(Address, !Source && IsZeroed ? constant(0) : unknown());
  if (modelOf(T) == Model::Deque)
    store(field(Address, Front), constant(0), ir::Int64);
  if (!userAllocator(T).isNull())
    store(field(Address, Capacity), constant(0), ir::UInt64);
  reserve(Address, T, Count);
  if (Source && !IsList && !IsData)
    copyElements(dataOf(Address, T), Element, *Source);
  else if (!Source && !IsZeroed && !IsData)
    fill(dataOf(Address, T), Count, Element, Args.drop_front().take_front());
  setSize(Address, Count);
}

/// The members that leave the size alone.
std::optional<Reg> BodyBuilder::rangeMethod(const MethodCall &C) {
  const auto At = [&](Reg Index) {
    return offset(dataOf(C.Self, C.Class), Index);
  };
  const auto Count = [&] { return sizeOf(C.Self, C.Class); };
  if (C.is({"at"}) && isInTry())
    ifThen(compare(BO_GE, value(C.Args[0]), Count()), [&] { throwUnknown(); });
  if (C.is({"[]", "at"}))
    return At(value(C.Args[0]));
  if (C.is({"data"}) && modelOf(C.Class) == Model::Vector)
    return markExtent(dataOf(C.Self, C.Class), field(C.Self, Size),
                      typeArguments(C.Class).front());
  if (C.is({"data", "begin", "cbegin", "front"}))
    return dataOf(C.Self, C.Class);
  if (C.is({"end", "cend"}))
    return At(Count());
  if (C.is({"back"}))
    return At(plus(Count(), -1));
  if (C.is({"size"}))
    return Count();
  if (C.is({"empty"}))
    return isZero(Count());
  if (C.is({"rbegin", "crbegin", "rend", "crend"})) {
    const Reg Reversed = spill(constant(0));
    store(field(Reversed, "current"),
          At(C.Name.ends_with("begin") ? Count() : constant(0)));
    return load(Reversed);
  }
  if (!C.is({"first", "last", "subspan"}) || C.Args.empty())
    return std::nullopt;
  const Reg Given = value(C.Args[0]), Rest = minus(Count(), Given);
  const Reg Part = spill(constant(0));
  store(field(Part, Data), At(C.is({"first"})  ? constant(0)
                              : C.is({"last"}) ? Rest
                                               : Given));
  setSize(Part, C.Args.size() > 1   ? value(C.Args[1])
                : C.is({"subspan"}) ? Rest
                                    : Given);
  return load(Part);
}

/// Moves the elements from \p Position on by \p Distance, in either direction.
void BodyBuilder::shiftElements(const MethodCall &C, Reg Position,
                                Reg Distance) {
  const ir::Type Ty = Builder.type(typeArguments(C.Class).front());
  const Reg Count = sizeOf(C.Self, C.Class), NewCount = plus(Count, Distance);
  const Reg Start = minus(Position, dataOf(C.Self, C.Class));
  const Reg Old = offset(dataOf(spill(load(C.Self)), C.Class), Start);
  reserve(C.Self, C.Class, NewCount);
  countUpTo(minus(Count, Start), [&](Reg Index) {
    store(offset(Position, plus(Index, Distance)), load(offset(Old, Index), Ty),
          Ty);
  });
  setSize(C.Self, NewCount);
}

/// The members that add or remove elements.
std::optional<Reg> BodyBuilder::sequenceMethod(const MethodCall &C) {
  const QualType Element = typeArguments(C.Class).front();
  const Reg First = dataOf(C.Self, C.Class), Count = sizeOf(C.Self, C.Class);
  const auto MoveFront = [&](int By) {
    const Reg Index = field(C.Self, Front);
    store(Index, plus(load(Index, ir::Int64), By), ir::Int64);
    setSize(C.Self, plus(Count, -By));
    return dataOf(C.Self, C.Class);
  };
  if (C.is({"reserve"}))
    reserve(C.Self, C.Class, value(C.Args[0]));
  if (C.is({"reserve", "shrink_to_fit"}))
    return C.Self;
  if (C.is({"push_back", "emplace_back"})) {
    const Reg Added = offset(First, Count), NewCount = plus(Count, 1);
    reserve(C.Self, C.Class, NewCount);
    constructFrom(Added, Element, C.Args);
    setSize(C.Self, NewCount);
    return Added;
  }
  if (C.is({"push_front", "emplace_front"})) {
    const Reg Added = MoveFront(-1);
    constructFrom(Added, Element, C.Args);
    return Added;
  }
  if (C.is({"pop_back"})) {
    destroy(offset(First, plus(Count, -1)), Element);
    setSize(C.Self, plus(Count, -1));
    return C.Self;
  }
  if (C.is({"pop_front"})) {
    destroy(First, Element);
    return MoveFront(1);
  }
  if (C.is({"clear"})) {
    destroyElements(First, Count, Element);
    if (userAllocator(C.Class).isNull())
      store(C.Self, constant(0));
    else
      setSize(C.Self, constant(0));
    return C.Self;
  }
  if (C.is({"resize"})) {
    const Reg NewCount = value(C.Args[0]);
    reserve(C.Self, C.Class, NewCount);
    destroyElements(offset(First, NewCount), minus(Count, NewCount), Element);
    if (C.Args.size() > 1 ? !Element->isFloatingType()
                          : !Element.isTrivialType(Context) &&
                                modelOf(Element) == Model::None)
      fill(offset(First, Count), minus(NewCount, Count), Element,
           C.Args.drop_front());
    setSize(C.Self, NewCount);
    return C.Self;
  }
  if (C.is({"remove_if"}))
    return eraseMatching(C.Self, C.Class, C.Args[0]);
  if (C.is({"sort"}) && (!C.Args.empty() || Element->isIntegerType())) {
    sortElements({First, Count, Element},
                 C.Args.empty() ? std::nullopt : std::optional(C.Args[0]));
    return C.Self;
  }
  if (!C.is({"erase", "insert", "emplace"}))
    return std::nullopt;

  const Reg Position = value(C.Args[0]);
  const Operands Rest = C.Args.drop_front();
  if (C.is({"erase"})) {
    const Reg End =
        Rest.empty() ? offset(Position, constant(1)) : value(Rest[0]);
    destroyElements(Position, minus(End, Position), Element);
    shiftElements(C, End, minus(Position, End));
  } else if (const auto Source =
                 C.is({"insert"}) ? spanOf(Rest) : std::nullopt) {
    shiftElements(C, Position, Source->Count);
    copyElements(Position, Element, *Source);
  } else if (C.is({"emplace"}) || Rest.size() == 1) {
    const Reg New = spill(unknown());
    constructFrom(New, Element, Rest);
    shiftElements(C, Position, constant(1));
    store(Position, load(New, Builder.type(Element)), Builder.type(Element));
  } else {
    return std::nullopt;
  }
  return Position;
}

std::optional<Reg> BodyBuilder::iteratorMethod(const MethodCall &C) {
  const Reg Pointer = load(C.Self);
  if (C.is({"base"}))
    return C.Result->isGLValue() ? C.Self : Pointer;
  if (C.is({"*", "->"}))
    return Pointer;
  if (C.is({"distance"}))
    return minus(value(C.Args[0]), Pointer);
  if (C.is({"-"}) && modelOf(C.Args[0].T) == Model::Iterator)
    return minus(Pointer, value(C.Args[0]));
  if (!C.is({"[]", "+", "-", "+=", "-=", "++", "--"}))
    return std::nullopt;
  const Reg Count = C.is({"++", "--"}) ? constant(1) : value(C.Args[0]);
  const Reg Moved = offset(
      Pointer, C.Name.starts_with("-") ? minus(constant(0), Count) : Count);
  if (C.is({"[]", "+", "-"}))
    return Moved;
  store(C.Self, Moved);
  return C.Result->isGLValue() ? C.Self : Pointer;
}

} // namespace hiptidy::lower
