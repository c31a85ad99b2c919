// Emits the expressions of a model.

#include "checks/models/Emitter.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace hiptidy::models {

using hip::Intrinsic;
using ir::BinaryOp;
using ir::Reg;

static ir::Type typeOf(MemberType Which) {
  /// Holds the ordinals that a device can have.
  constexpr ir::Type Ordinal{ir::Type::Integer, 6, false};
  constexpr ir::Type Types[] = {ir::Int64, ir::Int32,      ir::Bool,
                                Ordinal,   ir::StreamType, {}};
  return Types[size_t(Which)];
}

Emitter::Operand Emitter::mismatch() {
  Fits = false;
  return {constant(0)};
}

Reg Emitter::value(Operand O) {
  return O.IsPlace ? emit(Opcode::Load, O.Ty, O.R) : O.R;
}

Emitter::Operand Emitter::parameter(size_t Slot, const Shape &Of) {
  const Reg Local = emit(Opcode::Local, {}, {}, Slot);
  return {Of.IsReference ? emit(Opcode::Load, {}, Local) : Local,
          Of.IsPointer || Of.isOptional() ? ir::Type() : Of.Ty,
          /*IsPlace=*/true, Of.IsPointer, &Of};
}

Emitter::Operand Emitter::argument(size_t Index) {
  if (Index >= Declared.Parameters.size())
    return mismatch();
  return parameter(Index + Declared.This.has_value(),
                   Declared.Parameters[Index]);
}

const TypeModel *Emitter::modelOf(const Shape *Of) {
  if (!Of)
    return nullptr;
  const auto [Model, Name] = To.Models.type(Of->Classes);
  if (Name)
    To.Matched.insert(*Name->Text);
  return Model;
}

bool Emitter::isOfType(const Shape &Of, StringRef Type) {
  if (Type == "stream")
    return Of.Ty == ir::StreamType && !Of.IsPointer;
  if (Type == "integer")
    return Of.Ty.isInteger() && Of.Ty != ir::Bool && Of.Classes.empty() &&
           !Of.IsPointer;
  if (Type == "reference")
    return Of.IsReference;
  return is_contained(Of.Classes, Type);
}

/// The first of that type, from `this` on. An optional comes last.
Emitter::Operand Emitter::argumentOfType(StringRef Type) {
  if (Declared.This && isOfType(*Declared.This, Type))
    return parameter(0, *Declared.This);
  for (const bool IsOptional : {false, true})
    for (const auto [Index, Of] : enumerate(Declared.Parameters))
      if (Of.isOptional() == IsOptional && isOfType(Of, Type))
        return argument(Index);
  return mismatch();
}

/// The place that a pointer or an optional leads to.
Emitter::Operand Emitter::object(Operand O) {
  if (O.IsPointer || !O.IsPlace)
    O = {value(O), O.Of ? O.Of->Ty : ir::Type(), true, false, O.Of};
  if (O.Of && O.Of->isOptional()) {
    for (const std::string &Key : O.Of->Payload)
      O.R = field(O.R, Key);
    O.Ty = O.Of->Ty;
  }
  return O;
}

Emitter::Operand Emitter::member(Operand O, const std::string &Name) {
  O = object(O);
  const ArrayRef<Shape::Field> Fields =
      O.Of ? ArrayRef(O.Of->Fields) : ArrayRef<Shape::Field>();
  size_t Index = 0;
  if (!to_integer(Name, Index, 10))
    Index = find_if(Fields,
                    [&](const Shape::Field &Own) { return Own.Name == Name; }) -
            Fields.begin();
  if (Index < Fields.size())
    return {field(O.R, Fields[Index].Key), Fields[Index].Ty, /*IsPlace=*/true,
            Fields[Index].IsPointer};
  // Only a name with parentheses can be that of a member that models add.
  if (!StringRef(Name).ends_with("()"))
    return mismatch();
  return {field(O.R, Name), typeOf(To.Models.memberType(Name)),
          /*IsPlace=*/true};
}

Emitter::Operand Emitter::element(Operand O, Reg Index) {
  if (O.IsPointer)
    return {emit(Opcode::Offset, {}, {value(O), Index}),
            O.Of ? O.Of->Ty : ir::Int64, /*IsPlace=*/true,
            /*IsPointer=*/O.Of && O.Of->Classes.empty() &&
                O.Of->Ty.Kind == ir::Type::Other};
  Fits &= O.IsPlace;
  return {emit(Opcode::Element, {}, {O.R, Index}), ir::Int64, /*IsPlace=*/true};
}

Emitter::Operand Emitter::binary(const Expression &E) {
  const auto Apply = [&](BinaryOp Op, ir::Type Ty, Reg Left, Reg Right) {
    return Operand{emit(Opcode::Binary, Ty, {Left, Right}, int64_t(Op)), Ty};
  };
  const auto IsZero = [&](Reg R) {
    return Apply(BinaryOp::Equal, ir::Bool, R, constant(0));
  };
  const StringRef Op = E.Name;
  Reg Left = value(E[0]), Right = value(E[1]);
  if (Op == "&&" || Op == "||")
    return IsZero(Apply(Op == "&&" ? BinaryOp::Or : BinaryOp::And, ir::Bool,
                        IsZero(Left).R, IsZero(Right).R)
                      .R);
  if (Op == ">" || Op == "<=")
    std::swap(Left, Right);
  const BinaryOp Which = StringSwitch<BinaryOp>(Op)
                             .Case("+", BinaryOp::Add)
                             .Case("-", BinaryOp::Sub)
                             .Case("*", BinaryOp::Mul)
                             .Case("/", BinaryOp::Div)
                             .Case("==", BinaryOp::Equal)
                             .Case("!=", BinaryOp::Equal)
                             .Default(BinaryOp::Less);
  const Operand Plain =
      Apply(Which, Which < BinaryOp::Less ? ir::Int64 : ir::Bool, Left, Right);
  return is_contained({"!=", "<=", ">="}, Op) ? IsZero(Plain.R) : Plain;
}

Emitter::Operand Emitter::choose(Reg Condition, function_ref<Operand()> Then,
                                 function_ref<Operand()> Else) {
  const Reg Chosen = temporary();
  const Operand Otherwise = Else();
  emit(Opcode::Store, {}, {Chosen, value(Otherwise)});
  when(Condition, [&] { emit(Opcode::Store, {}, {Chosen, value(Then())}); });
  return {emit(Opcode::Load, {}, Chosen), Otherwise.Ty};
}

/// An empty optional gives -1, which stands for no device.
Emitter::Operand Emitter::device(Operand O) {
  const auto Held = [&] {
    const TypeModel *Model = modelOf(O.Of);
    if (Model && !Model->Device.empty())
      return member(O, Model->Device);
    if (!O.Of)
      return O;
    if (!isOfType(*O.Of, "integer"))
      return mismatch();
    return O.IsPlace ? object(O) : O;
  };
  if (!O.Of || !O.Of->isOptional())
    return Held();
  Reg Flag = O.R;
  for (const std::string &Key : O.Of->Engaged)
    Flag = field(Flag, Key);
  return choose(emit(Opcode::Load, ir::Bool, Flag), Held,
                [&] { return Operand{constant(-1), ir::Int32}; });
}

Emitter::Operand Emitter::stream(Operand O) {
  const TypeModel *Model = modelOf(O.Of);
  if (Model && !Model->Stream.empty())
    O = member(O, Model->Stream);
  else if (O.Of && !O.Of->Classes.empty())
    return mismatch();
  O.Ty = ir::StreamType;
  return O;
}

/// Equal calls on one object give equal results, which are inputs if it is one.
Emitter::Operand Emitter::accessor() {
  if (!Declared.This || !Declared.Result)
    return mismatch();
  Operand Place = member(parameter(0, *Declared.This),
                         F.Name.substr(F.Name.rfind(':') + 1) + "()");
  for (const auto [Index, Of] : enumerate(Declared.Parameters)) {
    Fits &= Of.Ty.isInteger() && !Of.IsMutable;
    Place = element(Place, value(argument(Index)));
  }
  Place.Ty = F.Result;
  return Place;
}

Reg Emitter::currentDevice() {
  const Reg Device = temporary();
  call("hipGetDevice", Device, ir::Int32);
  return emit(Opcode::Load, ir::Int32, Device);
}

/// The table in which a library keeps its current streams, and the index.
SmallVector<Reg> Emitter::streamSlot(const Expression &Current) {
  const auto [Known, IsNew] =
      To.Globals.try_emplace(Current.Name, To.Program.Globals.size());
  if (IsNew)
    To.Program.Globals.push_back({.Name = "current_stream",
                                  .Instance = xxh3_64bits(Current.Name),
                                  .IsSetByCaller = true});
  const Reg Table = emit(Opcode::Global, {}, {}, Known->second);
  return {Table, Current.Operands.empty()
                     ? constant(0)
                     : value(device(evaluate(Current[0])))};
}

Emitter::Operand Emitter::evaluate(const Expression &E) {
  switch (E.K) {
  case Expression::Number:
    return {constant(E.Value), ir::Int64};
  case Expression::This:
    return Declared.This ? parameter(0, *Declared.This) : mismatch();
  case Expression::Result: {
    if (!Declared.Result || Declared.Result->IsReference)
      return mismatch();
    // An optional that the model fills in has a value.
    Reg Flag = Result;
    for (const std::string &Key : Declared.Result->Engaged)
      Flag = field(Flag, Key);
    if (Flag != Result)
      emit(Opcode::Store, ir::Bool, {Flag, constant(1)});
    return {Result, F.Result, /*IsPlace=*/true, Declared.Result->IsPointer,
            &*Declared.Result};
  }
  case Expression::ArgumentAt:
    return argument(E.Value);
  case Expression::ArgumentNamed:
    return argument(find_if(Declared.Parameters,
                            [&](const Shape &P) { return P.Name == E.Name; }) -
                    Declared.Parameters.begin());
  case Expression::ArgumentOfType:
    return argumentOfType(E.Name);
  case Expression::Member:
    return member(evaluate(E[0]), E.Name);
  case Expression::Element: {
    const Operand Array = evaluate(E[0]);
    return element(Array, value(E[1]));
  }
  case Expression::Binary:
    return binary(E);
  case Expression::Device:
    return device(evaluate(E[0]));
  case Expression::Stream:
    return stream(evaluate(E[0]));
  case Expression::CurrentDevice:
    return {currentDevice(), ir::Int32};
  case Expression::CurrentStream:
    return {call(Intrinsic::LoadStream, streamSlot(E), ir::StreamType),
            ir::StreamType};
  case Expression::Memory:
    return {call(Intrinsic::Memory,
                 map_to_vector(E.Operands, [&](const Expression &Operand) {
                   return value(Operand);
                 }))};
  case Expression::IsNew:
    return {call(Intrinsic::IsNew, value(E[0]), ir::Bool), ir::Bool};
  case Expression::Address: {
    const Operand Place = evaluate(E[0]);
    return Place.IsPlace ? Operand{Place.R} : mismatch();
  }
  case Expression::If:
    return choose(
        binary({Expression::Binary, 0, "!=", {E[0], {}}}).R,
        [&] { return evaluate(E[1]); }, [&] { return evaluate(E[2]); });
  case Expression::Unknown:
    return {call(Intrinsic::Unknown, {}, ir::Int64), ir::Int64};
  case Expression::New:
    return {emit(Opcode::Allocate)};
  case Expression::Accessor:
    return accessor();
  }
  llvm_unreachable("covered switch");
}

} // namespace hiptidy::models
