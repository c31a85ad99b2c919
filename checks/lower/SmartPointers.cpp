// The models of unique_ptr, shared_ptr and weak_ptr.

#include "checks/lower/BodyBuilder.h"

using namespace clang;
using namespace llvm;

namespace hiptidy::lower {

using ir::Reg;

/// The members of a smart pointer, and of a control block.
static constexpr llvm::StringLiteral Deleter = "_Deleter", Control = "_Control";
static constexpr llvm::StringLiteral Owners = "_Owners", Owned = "_Owned",
                                     Dispose = "_Dispose";

static bool isWeak(QualType T) {
  return identifier(T->getAsCXXRecordDecl()).contains("weak");
}

Reg BodyBuilder::pointerIn(Reg SmartPointer, QualType T) {
  const StringRef Member = pointerMember(T);
  return Member.empty() ? SmartPointer : field(SmartPointer, Member);
}

void BodyBuilder::callDeleter(Operand TheDeleter, Operand Pointer) {
  if (isLibraryClass(TheDeleter.T, "default_delete"))
    return deleteObject(value(Pointer), typeArguments(TheDeleter.T).front());
  if (TheDeleter.T->isRecordType())
    invoke(Opcode::Invoke, TheDeleter, Pointer);
  else
    emit(Opcode::CallIfKnown, {}, {value(TheDeleter), value(Pointer)});
}

BodyBuilder::Operand BodyBuilder::deleterIn(Reg Unique, QualType T) {
  const QualType Own = typeArguments(T).back();
  if (pointerMember(T).empty())
    return objectAt(spill(constant(0)), Own);
  const Reg Member = field(Unique, Deleter);
  return objectAt(Own->isReferenceType() ? load(Member) : Member,
                  Own.getNonReferenceType());
}

void BodyBuilder::constructUniquePointer(Reg Address, QualType T,
                                         Operands Args) {
  const bool Converts = modelOf(Args[0].T) == Model::UniquePointer;
  const Reg Source = Converts ? pointerIn(address(Args[0]), Args[0].T) : 0;
  const Reg Pointer = Converts ? load(Source) : value(Args[0]);
  store(Address, constant(0));
  store(pointerIn(Address, T), Pointer);
  if (!pointerMember(T).empty())
    constructFrom(field(Address, Deleter), typeArguments(T).back(),
                  Converts ? Operands(deleterIn(address(Args[0]), Args[0].T))
                           : Args.drop_front());
  if (Converts)
    store(Source, constant(0));
}

void BodyBuilder::destroyUniquePointer(Reg Address, QualType T) {
  const Operand Pointer{
      {Context.getPointerType(typeArguments(T).front()), true},
      load(pointerIn(Address, T))};
  ifThen(Pointer.R, [&] { callDeleter(deleterIn(Address, T), Pointer); });
}

void BodyBuilder::retain(Reg Shared, QualType T) {
  if (isWeak(T))
    return;
  const Reg Count = field(load(field(Shared, Control)), Owners);
  store(Count, plus(load(Count, ir::Int64), 1), ir::Int64);
}

/// Of a pointer that comes from outside, nothing is known to be destroyed.
void BodyBuilder::release(Reg Shared) {
  const Reg Block = load(field(Shared, Control));
  ifThen(Block, [&] {
    const Reg Count = field(Block, Owners);
    const Reg Left = plus(load(Count, ir::Int64), -1);
    store(Count, Left, ir::Int64);
    ifThen(isZero(Left), [&] {
      emit(Opcode::CallIfKnown, {}, {load(field(Block, Dispose)), Block});
    });
  });
}

/// Makes \p Shared the only owner of \p Pointer.
void BodyBuilder::own(Reg Shared, Operand Pointer,
                      std::optional<Operand> TheDeleter) {
  const Reg Object = value(Pointer), Block = emit(Opcode::Allocate);
  store(Block, constant(0));
  store(field(Block, Owners), constant(1), ir::Int64);
  store(field(Block, Owned), Object);
  QualType Stored;
  if (TheDeleter) {
    Stored = decayed(TheDeleter->T);
    constructFrom(field(Block, Deleter), Stored, *TheDeleter);
  }
  const QualType Pointee = Pointer.T->getPointeeType();
  if (TheDeleter || (!Pointee.isNull() && Pointee->isObjectType())) {
    const ir::FunctionId Function = Builder.synthesize(
        nullptr, prototype("deleter", 1), [&](BodyBuilder &B) {
          const Reg Own = B.parameter(0), Held = B.load(B.field(Own, Owned));
          if (TheDeleter)
            B.callDeleter(objectAt(B.field(Own, Deleter), Stored),
                          {{Pointer.T}, Held});
          else
            B.ifThen(Held, [&] { B.deleteObject(Held, Pointee); });
        });
    store(field(Block, Dispose), functionAddress(Function));
  }
  store(Shared, constant(0));
  store(field(Shared, "_Pointer"), Object);
  store(field(Shared, Control), Block);
}

void BodyBuilder::constructSharedPointer(Reg Address, QualType T,
                                         Operands Args) {
  const Operand First = Args[0];
  if (modelOf(First.T) == Model::SharedPointer) {
    const Reg Source = address(First);
    store(Address, load(Source));
    if (First.IsMovable && Args.size() == 1 && !isWeak(T) && !isWeak(First.T))
      store(Source, constant(0));
    else
      retain(Address, T);
    // The aliasing constructor.
    if (Args.size() == 2)
      store(pointerIn(Address, T), value(Args[1]));
  } else if (modelOf(First.T) == Model::UniquePointer) {
    const Reg Source = pointerIn(address(First), First.T);
    own(Address,
        {{Context.getPointerType(typeArguments(First.T).front())},
         load(Source)},
        deleterIn(address(First), First.T));
    store(Source, constant(0));
  } else {
    own(Address, First,
        Args.size() > 1 ? std::optional(Args[1]) : std::nullopt);
  }
}

Reg BodyBuilder::makeShared(QualType T, Operands Args) {
  const QualType Pointee = typeArguments(T).front();
  const Reg Object = emit(Opcode::Allocate), Shared = temporary();
  if (!Pointee->isArrayType())
    constructFrom(Object, Pointee, Args);
  own(Shared,
      {{Context.getPointerType(Pointee)},
       Pointee->isArrayType() ? element(Object, constant(0)) : Object},
      std::nullopt);
  return load(Shared);
}

std::optional<Reg> BodyBuilder::smartPointerMethod(const MethodCall &C) {
  const Reg Member = pointerIn(C.Self, C.Class);
  const Reg Pointer =
      load(Member, C.is({"get", "release"}) ? typeOf(C.Result) : ir::Type());
  if (C.is({"get", "*", "->"}))
    return Pointer;
  if (C.is({"[]"}))
    return offset(Pointer, value(C.Args[0]));
  if (C.is({"conversion"}))
    return isZero(isZero(Pointer));
  if (C.is({"release"})) {
    store(Member, constant(0));
    return Pointer;
  }
  if (C.is({"get_deleter"}))
    return deleterIn(C.Self, C.Class).R;
  if (C.is({"reset"})) {
    const Reg Old = spill(load(C.Self));
    if (modelOf(C.Class) == Model::UniquePointer)
      store(Member, C.Args.empty() ? constant(0) : value(C.Args[0]));
    else
      constructModel(C.Self, C.Class, C.Args);
    destroy(Old, C.Class);
    return C.Self;
  }
  if (!C.is({"use_count", "expired", "lock"}))
    return std::nullopt;
  const Reg Block = load(field(C.Self, Control));
  const Reg Count = select(Block, load(field(Block, Owners), ir::Int64),
                           constant(0), ir::Int64);
  if (!C.is({"lock"}))
    return C.is({"expired"}) ? isZero(Count) : Count;
  const Reg Locked = spill(constant(0));
  ifThen(Count, [&] {
    store(Locked, load(C.Self));
    retain(Locked, C.Result->getType());
  });
  return load(Locked);
}

} // namespace hiptidy::lower
