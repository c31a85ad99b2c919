// The models of maps and sets, and of their iterators. An entry is the element
// whose index is its key, so a lookup needs no search. A list of the keys gives
// the order of iteration.

#include "checks/lower/BodyBuilder.h"

using namespace clang;
using namespace llvm;

namespace hiptidy::lower {

using ir::Reg;

/// The members of a map, of an entry and of an iterator.
static constexpr llvm::StringLiteral Keys = "_Keys", Front = "_Front";
static constexpr llvm::StringLiteral IsPresent = "_IsPresent", Key = "first",
                                     Mapped = "second";
static constexpr llvm::StringLiteral Entry = "_Entry", Owner = "_Map",
                                     Position = "_Position";

static StringRef className(QualType T) {
  return identifier(T->getAsCXXRecordDecl());
}

static bool isSet(QualType Map) { return className(Map).ends_with("set"); }

/// The part of an entry that may own something.
static std::pair<StringRef, QualType> payload(QualType Map) {
  const SmallVector<QualType> Types = typeArguments(Map);
  return isSet(Map) ? std::pair(StringRef(Key), Types[0])
                    : std::pair(StringRef(Mapped), Types[1]);
}

Reg BodyBuilder::entryOf(Reg Iterator) { return load(field(Iterator, Entry)); }

/// The address of the key that comes at \p Index in the order of iteration.
Reg BodyBuilder::keyAt(Reg Map, Reg Index) {
  const Reg List = field(Map, Keys);
  return element(List, plus(load(field(List, Front), ir::Int64), Index));
}

Reg BodyBuilder::entryAt(Reg Map, Reg Index) {
  return element(Map, load(keyAt(Map, Index)));
}

Reg BodyBuilder::mapIterator(Reg Map, Reg TheEntry, Reg Index) {
  const Reg Iterator = spill(constant(0));
  store(field(Iterator, Entry), TheEntry);
  store(field(Iterator, Owner), Map);
  store(field(Iterator, Position), Index, ir::Int64);
  return load(Iterator);
}

Reg BodyBuilder::mapIteratorAt(Reg Map, Reg Index) {
  const Reg Count = sizeOf(Map, Context.VoidTy);
  return mapIterator(
      Map,
      select(compare(BO_LT, Index, Count), entryAt(Map, Index), constant(0)),
      Index);
}

/// The index of the entry for a key, which is first converted to the key type.
Reg BodyBuilder::indexOf(QualType Map, Operand &Given) {
  const QualType T = typeArguments(Map).front();
  if (!Context.hasSameUnqualifiedType(Given.T, T)) {
    const Reg Converted = spill(unknown());
    constructFrom(Converted, T, Given);
    Given = objectAt(Converted, T, /*IsMovable=*/true);
  }
  return isString(T) && T->isRecordType() ? textOf(Given) : value(Given);
}

/// Adds a key to the list. The order is lost unless the key goes at one end.
void BodyBuilder::listKey(Reg Map, QualType T, Reg Index) {
  const Reg Count = sizeOf(Map, T);
  const auto Append = [&] { store(keyAt(Map, Count), Index); };
  const SmallVector<QualType> Types = typeArguments(T);
  const QualType Order = Types[isSet(T) ? 1 : 2];
  const bool Ascends = isLibraryClass(Order, "less");
  if (className(T).starts_with("unordered") ||
      !Types[0]->isIntegralOrEnumerationType()) {
    Append();
  } else {
    const Reg List = field(Map, Keys);
    const auto Precedes = [&](Reg A, Reg B) {
      if (Ascends || isLibraryClass(Order, "greater"))
        return compare(Ascends ? BO_LT : BO_GT, A, B);
      return unknown(ir::Bool, {A, B});
    };
    const auto Listed = [&](Reg At) {
      return load(keyAt(Map, At), Builder.type(Types[0]));
    };
    const Reg IsLast = binary(BinaryOp::Or, ir::Bool, isZero(Count),
                              Precedes(Listed(plus(Count, -1)), Index));
    ifThen(IsLast, Append, [&] {
      ifThen(
          Precedes(Index, Listed(constant(0))),
          [&] {
            store(keyAt(Map, constant(-1)), Index);
            store(field(List, Front),
                  plus(load(field(List, Front), ir::Int64), -1), ir::Int64);
          },
          [&] { store(List, unknown()); });
    });
  }
  setSize(Map, plus(Count, 1));
}

/// Returns the entry, and whether it was there before.
std::pair<Reg, Reg> BodyBuilder::insertEntry(Reg Map, QualType T, Operand Given,
                                             Operands MappedArgs) {
  const SmallVector<QualType> Types = typeArguments(T);
  const Reg Index = indexOf(T, Given);
  const Reg TheEntry = element(Map, Index);
  const Reg Found = load(field(TheEntry, IsPresent), ir::Bool);
  ifThen(isZero(Found), [&] {
    store(field(TheEntry, IsPresent), constant(1), ir::Bool);
    constructFrom(field(TheEntry, Key), Types[0], Given);
    if (!isSet(T))
      constructFrom(field(TheEntry, Mapped), Types[1], MappedArgs);
    listKey(Map, T, Index);
  });
  // One key has one entry, so a second one makes the contents unknown.
  if (className(T).contains("multi"))
    ifThen(Found, [&] { store(Map, unknown()); });
  return {TheEntry, Found};
}

/// Inserts what \p Args make: a key for a set, a key and a value for a map.
std::optional<std::pair<Reg, Reg>>
BodyBuilder::emplaceEntry(Reg Map, QualType T, Operands Args) {
  // An iterator in front is a hint.
  if (!Args.empty() && modelOf(Args[0].T) == Model::MapIterator)
    Args = Args.drop_front();
  if (Args.empty() || modelOf(Args[0].T) == Model::MapIterator)
    return std::nullopt;
  if (isLibraryClass(Args[0].T, "piecewise_construct_t")) {
    const SmallVector<Operand> KeyArgs = elementsOf(Args[1]);
    if (KeyArgs.size() != 1)
      return std::nullopt;
    return insertEntry(Map, T, KeyArgs[0], elementsOf(Args[2]));
  }
  if (isSet(T))
    return Args.size() == 1 ? std::optional(insertEntry(Map, T, Args[0], {}))
                            : std::nullopt;
  if (Args.size() > 1)
    return insertEntry(Map, T, Args[0], Args.drop_front());
  if (!isLibraryClass(Args[0].T, "pair"))
    return std::nullopt;
  const SmallVector<Operand> Pair = elementsOf(Args[0]);
  return insertEntry(Map, T, Pair[0], Pair[1]);
}

/// The elements of a pair or a tuple.
SmallVector<BodyBuilder::Operand> BodyBuilder::elementsOf(Operand Tuple) {
  const bool IsPair = isLibraryClass(Tuple.T, "pair");
  SmallVector<Operand> Elements;
  for (const auto [Index, T] : enumerate(typeArguments(Tuple.T))) {
    const Reg Member =
        field(address(Tuple),
              IsPair ? (Index ? Mapped : Key).str() : tupleMember(Index));
    Elements.push_back(objectAt(
        T->isReferenceType() ? load(Member) : Member, T.getNonReferenceType(),
        Tuple.IsMovable && !T->isLValueReferenceType()));
  }
  return Elements;
}

/// Copies the entries between two iterators of a map into an empty sequence.
void BodyBuilder::listEntries(Reg Sequence, QualType T, Operand From,
                              Operand To) {
  const Reg Map = load(field(address(From), Owner));
  const Reg First = load(field(address(From), Position), ir::Int64);
  const Reg Count = minus(load(field(address(To), Position), ir::Int64), First);
  store(Sequence, constant(0));
  countUpTo(Count, [&](Reg Index) {
    constructFrom(offset(dataOf(Sequence, T), Index), typeArguments(T).front(),
                  objectAt(contentsOf(entryAt(Map, plus(First, Index)), From.T),
                           typeArguments(From.T).front()));
  });
  setSize(Sequence, Count);
}

/// What an iterator points to: the entry of a map, or the key of a set.
Reg BodyBuilder::contentsOf(Reg TheEntry, QualType Iterator) {
  const QualType Element = typeArguments(Iterator).front();
  const bool IsOfMap = isLibraryClass(Element, "pair") &&
                       typeArguments(Element).front().isConstQualified();
  return IsOfMap ? TheEntry : field(TheEntry, Key);
}

void BodyBuilder::insertEntries(Reg Map, QualType T, Span From) {
  countUpTo(From.Count, [&](Reg Index) {
    if (!emplaceEntry(Map, T,
                      objectAt(offset(From.First, Index), From.Element)))
      store(Map, unknown());
  });
}

void BodyBuilder::constructMap(Reg Address, QualType T, Operands Args) {
  const std::optional<Span> Source = spanOf(Args);
  store(Address, Source ? constant(0) : unknown());
  if (Source)
    insertEntries(Address, T, *Source);
}

void BodyBuilder::copyMapEntries(Reg To, QualType T, Reg From) {
  const auto [Name, Own] = payload(T);
  countUpTo(sizeOf(To, T), [&](Reg Index) {
    finishCopy(field(entryAt(To, Index), Name), Own,
               objectAt(field(entryAt(From, Index), Name), Own));
  });
}

void BodyBuilder::destroyMap(Reg Address, QualType T) {
  const auto [Name, Own] = payload(T);
  countUpTo(sizeOf(Address, T), [&](Reg Index) {
    destroy(field(entryAt(Address, Index), Name), Own);
  });
}

std::optional<Reg> BodyBuilder::insertMethod(const MethodCall &C) {
  if (const auto Source = C.is({"insert"}) ? spanOf(C.Args) : std::nullopt) {
    insertEntries(C.Self, C.Class, *Source);
    return C.Self;
  }
  const auto Inserted = C.is({"try_emplace"}) && C.Args.size() == 1
                            ? insertEntry(C.Self, C.Class, C.Args[0], {})
                            : emplaceEntry(C.Self, C.Class, C.Args);
  if (!Inserted)
    return std::nullopt;
  const auto [TheEntry, Found] = *Inserted;
  if (C.is({"insert_or_assign"}))
    ifThen(Found, [&] {
      const QualType Own = payload(C.Class).second;
      destroy(field(TheEntry, Mapped), Own);
      constructFrom(field(TheEntry, Mapped), Own, C.Args.back());
    });
  const Reg Iterator = mapIterator(C.Self, TheEntry, unknown(ir::Int64));
  if (modelOf(C.Result->getType()) == Model::MapIterator)
    return Iterator;
  return makePair(Iterator, isZero(Found));
}

Reg BodyBuilder::makePair(Reg First, Reg Second) {
  const Reg Pair = spill(constant(0));
  store(field(Pair, Key), First);
  store(field(Pair, Mapped), Second);
  return load(Pair);
}

std::optional<Reg> BodyBuilder::mapMethod(const MethodCall &C) {
  const auto Count = [&] { return sizeOf(C.Self, C.Class); };
  const auto End = [&] { return mapIterator(C.Self, constant(0), Count()); };
  if (C.is({"size"}))
    return Count();
  if (C.is({"empty"}))
    return isZero(Count());
  if (C.is({"reserve"}))
    return C.Self;
  if (C.is({"clear"})) {
    destroy(C.Self, C.Class);
    store(C.Self, constant(0));
    return C.Self;
  }
  if (C.Args.empty() && C.Name.ends_with("begin") != C.Name.ends_with("end")) {
    const bool IsReversed = C.Name.contains('r');
    const Reg Iterator = C.Name.ends_with("begin") != IsReversed
                             ? mapIteratorAt(C.Self, constant(0))
                             : End();
    if (!IsReversed)
      return Iterator;
    const Reg Reversed = spill(constant(0));
    store(field(Reversed, "current"), Iterator);
    return load(Reversed);
  }
  if (C.is({"insert", "emplace", "emplace_hint", "try_emplace",
            "insert_or_assign"}))
    return insertMethod(C);
  if (C.is({"[]"}))
    return field(insertEntry(C.Self, C.Class, C.Args[0], {}).first, Mapped);
  if (C.Args.size() != 1 ||
      !C.is({"at", "find", "count", "contains", "equal_range", "erase"}))
    return std::nullopt;

  Operand Given = C.Args[0];
  const bool IsIterator = modelOf(Given.T) == Model::MapIterator;
  const Reg TheEntry = IsIterator ? entryOf(address(Given))
                                  : element(C.Self, indexOf(C.Class, Given));
  const Reg Found = load(field(TheEntry, IsPresent), ir::Bool);
  if (C.is({"at"})) {
    if (isInTry())
      ifThen(isZero(Found), [&] { throwUnknown(); });
    return field(TheEntry, Mapped);
  }
  if (C.is({"erase"})) {
    ifThen(Found, [&] {
      const auto [Name, Own] = payload(C.Class);
      destroy(field(TheEntry, Name), Own);
      store(TheEntry, constant(0));
      store(field(C.Self, Keys), unknown());
      setSize(C.Self, plus(Count(), -1));
    });
    return IsIterator ? unknown() : Found;
  }
  if (C.is({"count", "contains"}))
    return Found;
  const Reg Result = select(Found, TheEntry, constant(0));
  if (C.is({"find"}))
    return mapIterator(C.Self, Result, unknown(ir::Int64));
  return makePair(mapIterator(C.Self, Result, Count()), End());
}

std::optional<Reg> BodyBuilder::mapIteratorMethod(const MethodCall &C) {
  if (C.is({"*", "->"}))
    return contentsOf(entryOf(C.Self), C.Class);
  if (!C.is({"++", "--"}))
    return std::nullopt;
  const Reg Old = load(C.Self);
  store(C.Self, mapIteratorAt(load(field(C.Self, Owner)),
                              plus(load(field(C.Self, Position), ir::Int64),
                                   C.is({"++"}) ? 1 : -1)));
  return C.Result->isGLValue() ? C.Self : Old;
}

} // namespace hiptidy::lower
