// What HIP's calls do to the current device and to handles. A call that changes
// state is taken to succeed.

#include "checks/engine/Interpreter.h"

using namespace llvm;

namespace hiptidy::engine {

Event Interpreter::event() {
  return {
      here(),   Active->Call, &Now->path(),  &Out.Invocations.back(), device(),
      ++Events, Thread,       LoopDepth > 0, capturingStreams()};
}

const Term *Interpreter::deviceProperty(StringRef Name) {
  const Term *&Object = PropertyObjects[Name];
  if (Object)
    return Object;
  Object = newObject(Term::Static);
  Value Content{Make.unknown(Loss::Runtime, {})};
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
  const Loss *Unknown = Make.loss(Loss::Runtime, Api.Name);

  using enum hip::Effect;
  switch (Api.Does) {
  case GetDevice:
    HasAskedDevice = true;
    Give(0, Make.taint(Current.T), HipStep::Query, Current.O);
    break;
  case SetDevice:
    setDevice({Args[0].T, Make.begin(HipStep::SetDevice, here(), Args[0].T)});
    break;
  case SetContext:
    setDevice({Make.unknown(Unknown, ir::Int32)});
    break;
  case Create: {
    HasCreated = true;
    const bool IsStream = Api.Name.contains("Stream");
    // hipStreamNonBlocking is the only flag.
    const bool Blocks =
        !Api.Name.starts_with("hipStreamCreateWith") || Args[1]->isConstant(0);
    const Term *Handle =
        Make.unique({.K = Term::Handle,
                     .Ty = IsStream ? ir::StreamType : ir::Type(),
                     .Number = Blocks ? 0 : NonBlocking,
                     .Name = Api.Name},
                    {domain::uncast(Current.T)});
    Give(0, Handle, HipStep::Create, Current.O, Handle->Ty);
    break;
  }
  case Derive:
    // A kernel's function is loaded for the current device.
    if (Api.Name == "hipGetFuncBySymbol")
      Give(0,
           Make.unique({.K = Term::Handle},
                       {domain::uncast(Current.T), Args[1].T}),
           HipStep::Create, Current.O, {});
    else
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
    Give(0, Make.unknown(Unknown, ir::Int32), Origin::Read);
    Give(1, Out.property("bestBlockSize"), Origin::Read);
    break;
  case BeginCapture:
    beginCapture(Args[0], Args.back());
    break;
  case EndCapture:
    endCapture(Args[0]);
    return std::nullopt;
  case QueryCapture:
    for (const Value &Output : Args.drop_front(2))
      forget(Output.T, Make.unknown(Unknown, ir::Int64));
    // hipStreamCaptureStatusActive is 1.
    Give(1, Make.isTrue(captureOf(Args[0].T).T), Origin::Read);
    break;
  case RecordEvent:
    setCapture(Args[0].T, captureOf(Args[1].T));
    shareProgress(Args[1], Args[0], /*Replace=*/true);
    break;
  case WaitEvent:
    waitForEvent(Args[0], Args[1]);
    shareProgress(Args[1], Args[0], /*Replace=*/false);
    break;
  case ExchangeCaptureMode: {
    const Value Old = Now->load(ModeCell, {});
    Now->store(ModeCell, Now->load(Args[0].T, ir::UInt32), {});
    store(Args[0], Old, ir::UInt32);
    break;
  }
  case CreateCommunicators:
    if (const Term *First = Make.asAddress(Args[0].T); First->K == Term::Part)
      forget(First, Make.unique({.Bounds = Range::of({}),
                                 .K = Term::Symbol,
                                 .Name = Clique,
                                 .Cause = Unknown}));
    break;
  case BeginGroup:
  case EndGroup: {
    const Term *Depth = Now->load(GroupDepthCell, {}).T;
    if (Api.Does == BeginGroup)
      Now->store(GroupCell,
                 Make.choose(Make.above(Depth, 0), Now->load(GroupCell, {}),
                             {Make.constant(++Events)}),
                 {});
    Now->store(GroupDepthCell,
               {Make.binary(ir::BinaryOp::Add, ir::Int64, Depth,
                            Make.constant(Api.Does == BeginGroup ? 1 : -1))},
               {});
    break;
  }
  case Enqueue:
  case Collective:
    if (Api.Stream != hip::NoArgument)
      addWork(Args[Api.Stream]);
    [[fallthrough]];
  case None:
    return std::nullopt;
  }
  return Value{Make.constant(0)};
}

static size_t argumentsRead(const hip::Entry &Api) {
  using enum hip::Effect;
  const bool ReadsTwo =
      is_contained({Derive, QueryAttribute, QueryBlockSize, QueryCapture},
                   Api.Does) ||
      Api.Name.starts_with("hipStreamCreateWith");
  const bool ReadsOne = !is_contained({None, BeginGroup, EndGroup}, Api.Does);
  return std::max({Api.Stream + 1, Api.Event + 1, ReadsTwo ? 2 : ReadsOne});
}

Value Interpreter::callHip(ir::FunctionId Id, Values Args, ir::Type Result) {
  const ir::Function &F = Program.Functions[Id];
  const Loss *Unknown = Make.loss(Loss::Runtime, F.Name);
  if (const hip::LaunchForm *Form = Facts[Id].Launch) {
    SmallVector<Value> Passed(Args);
    for (auto [Parameter, Arg] : zip(F.Parameters, Passed))
      if (Parameter.Reference)
        Arg = pointee(Arg);
    const Term *Status = Make.unknown(Unknown, Result);
    launch(*Form, Passed, Status);
    return {Status};
  }

  const hip::Entry *Api = Facts[Id].Api;
  // A project may declare a function of a newer HIP, and get it wrong.
  if (Api && Args.size() < argumentsRead(*Api))
    Api = nullptr;
  if (Api && !IsRehearsing) {
    ApiCall Call{event(), F.Name, Api, Args};
    if (Api->Event != hip::NoArgument) {
      Call.TheEvent = Args[Api->Event];
      Call.Capture = captureOf(Call.TheEvent.T);
    }
    if (Api->Stream != hip::NoArgument) {
      Call.Stream = Args[Api->Stream];
      Call.Capture = captureOf(Call.Stream.T);
    }
    Call.ThreadMode = Now->load(ModeCell, {}).T;
    Call.Group = Make.choice(Make.above(Now->load(GroupDepthCell, {}).T, 0),
                             Now->load(GroupCell, {}).T, Make.constant(0));
    Out.Calls.push_back(std::move(Call));
  }
  if (std::optional<Value> Status = Api ? apply(*Api, Args) : std::nullopt)
    return *Status;
  forgetArguments(&F, Args, {}, Unknown);
  // hipMemcpyDeviceToHost is 2.
  if (StringRef(F.Name).starts_with("hipMemcpyDtoH") ||
      (is_contained({"hipMemcpy", "hipMemcpyAsync"}, F.Name) &&
       Args.size() > 3 && Args[3]->isConstant(2)))
    forget(Args[0].T, Make.symbol(Source::ProgramArgument, ir::Int64));
  // So that a buffer which is allocated on first use is not allocated again.
  if (StringRef(F.Name).contains_insensitive("alloc") && !Args.empty() &&
      !F.Parameters.empty() && F.Parameters.front().Mutable &&
      !StringRef(F.Name).contains("3D"))
    Now->store(Args[0].T,
               {Make.unique({.Bounds = {4096, INT64_MAX},
                             .K = Term::Symbol,
                             .Cause = Unknown})},
               {});
  return {Make.unknown(Unknown, Result)};
}

} // namespace hiptidy::engine
