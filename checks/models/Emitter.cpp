#include "checks/models/Emitter.h"
#include "llvm/ADT/Twine.h"

using namespace llvm;

namespace hiptidy::models {

using hip::Intrinsic;
using ir::Reg;

Reg Emitter::emit(Opcode Op, ir::Type Ty, ArrayRef<Reg> Operands,
                  int64_t Immediate) {
  F.Body.push_back({Op, Ty, Immediate, SmallVector<Reg, 2>(Operands)});
  return F.Body.size() - 1;
}

Reg Emitter::constant(int64_t Value) {
  return emit(Opcode::Constant, ir::Int64, {}, Value);
}

Reg Emitter::temporary() {
  F.Locals.emplace_back();
  return emit(Opcode::Local, {}, {}, F.Locals.size() - 1);
}

Reg Emitter::field(Reg Object, StringRef Key) {
  return emit(Opcode::Field, {}, Object, To.Name(Key));
}

Reg Emitter::call(StringRef Name, ArrayRef<Reg> Args, ir::Type Ty) {
  const auto [Known, IsNew] =
      To.Functions.try_emplace(Name, To.Program.Functions.size());
  if (IsNew)
    To.Program.Functions.push_back(
        {.Name = Name.str(), .IsHip = true, .IsSystem = true});
  return emit(Opcode::Call, Ty, Args, Known->second);
}

Reg Emitter::call(Intrinsic Which, ArrayRef<Reg> Args, ir::Type Ty) {
  return call(hip::intrinsicName(F.Name, Which), Args, Ty);
}

void Emitter::when(Reg Condition, function_ref<void()> Then) {
  const Reg Jump = emit(Opcode::JumpUnless, {}, Condition);
  Then();
  F.Body[Jump].Immediate = F.Body.size();
}

void Emitter::assign(Operand Place, const Expression &Value) {
  Fits &= Place.IsPlace;
  const Reg Content = Value.K == Expression::Unknown
                          ? call(Intrinsic::Unknown, {}, Place.Ty)
                          : value(Value);
  emit(Opcode::Store, Place.Ty, {Place.R, Content});
}

void Emitter::assign(const Expression &Place, const Expression &Value) {
  if (Place.K != Expression::CurrentStream)
    return assign(evaluate(Place), Value);
  SmallVector<Reg> Args = streamSlot(Place);
  Args.push_back(value(stream(evaluate(Value))));
  call(Intrinsic::StoreStream, Args);
}

void Emitter::enqueue(const Effect &E) {
  const Reg Stream = value(stream(evaluate(E.On)));
  for (const Expression &Pointer : E.Reads)
    call(Intrinsic::EnqueueRead, {Stream, value(Pointer)});
  for (const Expression &Pointer : E.Writes)
    call(Intrinsic::EnqueueWrite, {Stream, value(Pointer)});
  if (E.Reads.empty() && E.Writes.empty())
    call(Intrinsic::Enqueue, Stream);
}

/// A dim3, which a number converts to.
Reg Emitter::dimensions(const Expression &E) {
  const Operand Given = evaluate(E);
  const Reg Size = value(Given);
  if (!Given.Ty.isInteger())
    return Size;
  const Reg Dim3 = temporary();
  for (const StringRef Axis : {"x", "y", "z"})
    emit(Opcode::Store, ir::UInt32,
         {field(Dim3, (ir::HipMemberPrefix + Axis).str()),
          Axis == "x" ? emit(Opcode::Cast, ir::UInt32, Size) : constant(1)});
  return emit(Opcode::Load, {}, Dim3);
}

void Emitter::launch(const Effect &E) {
  SmallVector<Reg> Args = {
      call(Intrinsic::Unknown, {}), dimensions(E.On), dimensions(*E.Block),
      E.SharedBytes ? value(*E.SharedBytes) : constant(0),
      E.Stream ? value(stream(evaluate(*E.Stream))) : constant(0)};
  // The kernel may be given any of the arguments.
  for (size_t Index = 0; Index < Declared.Parameters.size(); ++Index)
    Args.push_back(value(argument(Index)));
  call(hip::Chevrons, Args);
}

void Emitter::effect(const Effect &E, unsigned Depth) {
  const auto StreamOf = [&](const Expression &Given) {
    return value(stream(evaluate(Given)));
  };
  const auto Select = [&](Reg Device) {
    when(emit(Opcode::Binary, ir::Bool, {constant(-1), Device},
              int64_t(ir::BinaryOp::Less)),
         [&] { call("hipSetDevice", Device, ir::Int32); });
  };
  switch (E.Does) {
  case Effect::SetDevice:
    Select(value(device(evaluate(E.On))));
    break;
  case Effect::CreateStream: {
    const Operand Place = evaluate(E.On);
    Fits &= Place.IsPlace;
    call("hipStreamCreateWithFlags", {Place.R, /*NonBlocking=*/constant(1)});
    break;
  }
  case Effect::Enqueue:
    enqueue(E);
    break;
  case Effect::Free:
    call(Intrinsic::Free, {StreamOf(*E.Stream), value(E.On)});
    break;
  case Effect::RecordEvent:
    call("hipEventRecord", {value(E.On), StreamOf(*E.Stream)});
    break;
  case Effect::WaitEvent:
    call("hipStreamWaitEvent", {StreamOf(*E.Stream), value(E.On), constant(0)});
    break;
  case Effect::BlockOnStream:
    call("hipStreamSynchronize", StreamOf(E.On));
    break;
  case Effect::BlockOnDevice: {
    const Reg Before = currentDevice();
    Select(value(device(evaluate(E.On))));
    call("hipDeviceSynchronize", {});
    Select(Before);
    break;
  }
  case Effect::BeginCapture:
    call("hipStreamBeginCapture", {StreamOf(E.On), constant(hip::GlobalMode)});
    break;
  case Effect::EndCapture:
    call("hipStreamEndCapture", {StreamOf(E.On), temporary()});
    break;
  case Effect::Launch:
    launch(E);
    break;
  case Effect::Set:
    assign(E.On[0], E.On[1]);
    break;
  case Effect::Return:
    if (Declared.Result && Declared.Result->IsReference) {
      const Operand Place = evaluate(E.On);
      Fits &= Place.IsPlace;
      emit(Opcode::Store, {}, {Result, Place.R});
    } else if (Declared.Result) {
      assign({Result, F.Result, /*IsPlace=*/true}, E.On);
    }
    break;
  case Effect::Require:
    when(emit(Opcode::Binary, ir::Bool, {value(E.On), constant(0)},
              int64_t(ir::BinaryOp::Equal)),
         [&] { emit(Opcode::Stop); });
    break;
  case Effect::ForgetFrom:
    for (const auto [Index, Parameter] : enumerate(Declared.Parameters))
      if (int64_t(Index) >= E.On.Value && Parameter.IsMutable) {
        const Operand Given = argument(Index);
        call(Intrinsic::Forget, Parameter.IsReference ? Given.R : value(Given));
      }
    break;
  case Effect::Include:
    effects(To.Models.definition(E.Included), Depth + 1);
    break;
  }
}

void Emitter::effects(ArrayRef<Effect> List, unsigned Depth) {
  // A definition may include itself.
  constexpr unsigned MaxDepth = 16;
  Fits &= Depth < MaxDepth;
  for (const Effect &E : List) {
    if (!Fits)
      return;
    if (E.Condition)
      when(emit(Opcode::Binary, ir::Bool,
                {emit(Opcode::Binary, ir::Bool,
                      {value(*E.Condition), constant(0)},
                      int64_t(ir::BinaryOp::Equal)),
                 constant(0)},
                int64_t(ir::BinaryOp::Equal)),
           [&] { effect(E, Depth); });
    else
      effect(E, Depth);
  }
}

bool Emitter::run(const FunctionModel &Model) {
  if ((Model.Parameters && *Model.Parameters != Declared.Parameters.size()) ||
      (!Model.ResultType.empty() &&
       !(Declared.Result && isOfType(*Declared.Result, Model.ResultType))))
    return false;
  F.IsSystem = true;
  F.Where = {};
  F.Visibility = ir::Linkage::Internal;
  if (Model.Binds) {
    F.Name = hip::intrinsicName(F.Name, Intrinsic::Unknown);
    return F.IsHip = F.Binds = true;
  }

  Result = temporary();
  if (Declared.Result)
    emit(Opcode::Store, F.Result,
         {Result, Model.Range.empty() ? call(Intrinsic::Unknown, {}, F.Result)
                                      : call(Intrinsic::Bounded,
                                             {constant(Model.Range[0]),
                                              constant(Model.Range[1])},
                                             F.Result)});
  effects(Model.Effects, 0);
  if (Declared.Result)
    emit(Opcode::Return, F.Result, emit(Opcode::Load, F.Result, Result));
  else
    emit(Opcode::Return);
  return Fits;
}

} // namespace hiptidy::models
