// What HIP's calls do to the current device and to handles. A call that changes
// state is taken to succeed.

#include "checks/engine/Interpreter.h"

using namespace llvm;

namespace hiptidy::engine {

Event Interpreter::event() {
  return {here(),   Active->Call, &Now->path(), &Out.Invocations.back(),
          device(), ++Events,     Thread,       LoopDepth > 0};
}

const Term *Interpreter::deviceProperty(StringRef Name) {
  const Term *&Object = PropertyObjects[Name];
  if (Object)
    return Object;
  Object = newObject(Term::Static);
  Value Content{Make.unknown({})};
  for (const hip::DeviceProperty &P : hip::deviceProperties())
    if (P.Name == Name && P.Index >= 0)
      Content = Make.with(
          Content,
          {Make.constant(P.Index), {Out.property(P.Attribute)}, ir::Int32});
  Make.Initial[Object] =
      Content->K == Term::Record ? Content : Value{Out.property(Name)};
  return Object;
}

/// Returns the call's result, or nothing if that is not known.
std::optional<Value> Interpreter::apply(const hip::Entry &Api, Values Args) {
  auto Give = [&](unsigned Index, const Term *T, Origin::Step Kind,
                  const Origin *From = nullptr, ir::Type Ty = ir::Int32) {
    store(Args[Index], {T, Make.begin(Kind, here(), T, From)}, Ty);
  };
  const Value Current = device();

  using enum hip::Effect;
  switch (Api.Does) {
  case GetDevice:
    HasAskedDevice = true;
    Give(0, Make.answer(Current.T), Origin::Query, Current.O);
    break;
  case SetDevice:
    setDevice({Args[0].T, Make.begin(Origin::SetDevice, here(), Args[0].T)});
    break;
  case SetContext:
    setDevice({Make.unknown(ir::Int32)});
    break;
  case Create: {
    HasCreated = true;
    const Term *Handle = Make.unique({.K = Term::Handle, .Name = Api.Name},
                                     {domain::uncast(Current.T)});
    Make.Initial[captureCell(Handle)] = {Make.constant(NotCapturing)};
    Give(0, Handle, Origin::Create, Current.O,
         Api.Name.contains("Stream") ? ir::StreamType : ir::Type());
    break;
  }
  case Derive:
    store(Args[0], Args[1], {});
    break;
  case GetStreamDevice: {
    const Term *Owner = Out.ownerOf(Args[0].T, domain::uncast(Current.T));
    if (Args.size() == 1)
      return Value{Owner};
    Give(1, Owner, Origin::Read);
    break;
  }
  case Query:
    Give(0, Out.property(Api.Property), Origin::Read);
    break;
  case QueryAttribute: {
    auto Named = Program.DeviceAttributes.find(Args[1]->Bounds.Lo);
    if (Args[1]->K != Term::Constant || Named == Program.DeviceAttributes.end())
      return std::nullopt;
    Give(0, Out.property(Named->second), Origin::Read);
    break;
  }
  case QueryBlockSize:
    Give(0, Make.unknown(ir::Int32), Origin::Read);
    Give(1, Out.property("bestBlockSize"), Origin::Read);
    break;
  case BeginCapture:
    beginCapture(Args[0]);
    break;
  case EndCapture:
    endCapture(Args[0]);
    return std::nullopt;
  case QueryCapture:
    for (const Value &Output : Args.drop_front(2))
      forget(Output.T, {});
    // hipStreamCaptureStatusActive is 1.
    Give(1, Make.isTrue(captureOf(Args[0].T).T), Origin::Read);
    break;
  case RecordEvent:
    setCapture(Args[0].T, captureOf(Args[1].T));
    break;
  case WaitEvent:
    waitForEvent(Args[0], Args[1]);
    break;
  case Enqueue:
  case None:
    return std::nullopt;
  }
  return Value{Make.constant(0)};
}

Value Interpreter::callHip(ir::FunctionId Id, Values Args, ir::Type Result) {
  const ir::Function &F = Program.Functions[Id];
  if (const hip::LaunchForm *Form = Facts[Id].Launch) {
    launch(*Form, Args);
    return {Make.unknown(Result)};
  }

  const hip::Entry *Api = Facts[Id].Api;
  if (Api && !IsRehearsing) {
    ApiCall Call{event(), F.Name, Api, Args};
    if (Api->Stream != hip::NoArgument) {
      Call.Stream = Args[Api->Stream];
      Call.Capture = captureOf(Call.Stream.T);
    }
    if (Api->Event != hip::NoArgument)
      Call.TheEvent = Args[Api->Event];
    Out.Calls.push_back(std::move(Call));
  }
  if (std::optional<Value> Status = Api ? apply(*Api, Args) : std::nullopt)
    return *Status;
  forgetArguments(&F, Args, {});
  return {Make.unknown(Result)};
}

} // namespace hiptidy::engine
