// Carries out the effects that the API table gives a call. One that changes the
// current device, a handle or a capture is taken to succeed.

#include "checks/engine/Allocation.h"
#include "checks/engine/Interpreter.h"
#include "checks/engine/Intrinsics.h"
#include "checks/engine/Verdict.h"

using namespace llvm;

namespace hiptidy::engine {

using hip::Effect;

Event Interpreter::event() {
  return {
      here(),   Active->Call, &Now->path(),  &Out.Invocations.back(), device(),
      ++Events, Thread,       LoopDepth > 0, capturingStreams(),      Widened};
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

void Interpreter::give(Value Address, const Term *T, Origin::Step Kind,
                       const Origin *From, ir::Type Ty) {
  store(Address, {T, Make.begin(Kind, here(), T, From)}, Ty);
}

void Interpreter::create(const Effect &Create, const ApiCall &Call) {
  HasCreated = true;
  const Value With =
      Create.With == hip::NoArgument ? Value() : Call.argument(Create.With);
  const Value Owner =
      With.T && Create.Handle == hip::Object::Context ? With : device();
  SmallVector<const Term *, 2> Operands = {domain::uncast(Owner.T)};
  if (Create.Handle == hip::Object::Function)
    Operands.push_back(With.T);
  const bool IsStream = Create.Handle == hip::Object::Stream;
  // hipStreamNonBlocking is the only flag.
  const bool HasFlags = IsStream && With.T && !With->isConstant(0);
  const Term *Handle =
      Make.unique({.K = Term::Handle,
                   .Ty = IsStream ? ir::StreamType : ir::Type(),
                   .Number = HasFlags ? NonBlocking : 0,
                   .Name = Call.Name},
                  Operands);
  Now->store(ghost(Handle, OwnerField), {Operands.front()}, ir::Int32);
  give(Call.argument(Create.On), Handle, HipStep::Create, Owner.O, Handle->Ty);
}

/// The property that a call asks for, or null if it is not known which.
const Term *Interpreter::query(const Effect &Query, const ApiCall &Call) {
  if (Query.With == hip::NoArgument)
    return Out.property(Query.Name);
  const Term *Attribute = Call.argument(Query.With).T;
  const auto Named = Program.DeviceAttributes.find(Attribute->Bounds.Lo);
  if (Attribute->K != Term::Constant || Named == Program.DeviceAttributes.end())
    return nullptr;
  return Out.property(Named->second);
}

void Interpreter::changeGroup(bool Begins) {
  const Term *Depth = Now->load(GroupDepthCell, {}).T;
  if (Begins)
    Now->store(GroupCell,
               Make.choose(Make.above(Depth, 0), Now->load(GroupCell, {}),
                           {Make.constant(++Events)}),
               {});
  Now->store(GroupDepthCell,
             {Make.binary(ir::BinaryOp::Add, ir::Int64, Depth,
                          Make.constant(Begins ? 1 : -1))},
             {});
}

/// What a call copies from the GPU to the host is data that the program reads.
void Interpreter::copyToHost(const Effect &Write, const ApiCall &Call) {
  const Effect *Kind = Call.Api->find(Effect::CopyKind);
  if (!Call.Api->has(Effect::DescribeNode) &&
      (Write.Where == hip::Space::Host ||
       (Kind && Call.argument(Kind->On)->isConstant(hip::DeviceToHost))))
    forget(Call.argument(Write.On).T,
           Make.symbol(Source::ProgramArgument, ir::Int64));
}

/// Returns the call's result, if the effect decides it.
std::optional<Value> Interpreter::apply(const Effect &E, const ApiCall &Call) {
  const auto Unknown = [&] { return Make.loss(Loss::Runtime, Call.Name); };
  const auto IsArgument = [](int Index) {
    return Index >= 0 || Index == hip::LastArgument;
  };
  const Value On = IsArgument(E.On) ? Call.argument(E.On) : Value();
  const Value With = IsArgument(E.With) ? Call.argument(E.With) : Value();
  const Value Current = device();

  switch (E.Does) {
  case Effect::GetDevice:
    HasAskedDevice = true;
    give(On, Make.taint(Current.T), HipStep::Query, Current.O);
    break;
  case Effect::SetDevice:
  case Effect::SetContext: {
    const Term *Device = On.T;
    if (Device && E.Does == Effect::SetContext)
      Device = On->K == Term::Handle ? (*On.T)[0] : nullptr;
    // Most programs select through a wrapper, whose caller names the device.
    const Origin *Wrapper =
        Make.begin(Origin::Pass, Active->Call->CallSite, nullptr);
    setDevice(Device ? Value{Device, Make.begin(HipStep::SetDevice, here(),
                                                Device, Wrapper)}
                     : Value{Make.unknown(Unknown(), ir::Int32)});
    break;
  }
  case Effect::GetOwner: {
    const Term *Owner = Out.ownerOf(On.T, domain::uncast(Current.T));
    if (E.With == hip::ReturnValue)
      return Value{Owner};
    give(With, Owner, Origin::Read);
    break;
  }
  case Effect::GetMemoryOwner: {
    const Term *Owner = Make.unknown(Unknown(), ir::Int32);
    for (const Target &One : targetsOf(Make, On.T))
      if (const std::optional<Allocation> Memory = asAllocation(One.Base))
        Owner = Make.choice(One.When, Memory->Device, Owner);
      else if (One.Base->isVariable())
        Owner = Make.choice(One.When, Out.ownerOf(One.Base), Owner);
    give({Make.part(With.T, Make.member(E.Name))}, Owner, Origin::Read);
    return std::nullopt;
  }
  case Effect::Create:
    create(E, Call);
    break;
  case Effect::Alias:
    store(On, With, {});
    break;
  case Effect::Destroy:
    if (E.Handle == hip::Object::Stream)
      destroyStream(On);
    return std::nullopt;
  case Effect::Query:
    if (const Term *Property = query(E, Call)) {
      give(On, Property, Origin::Read);
      break;
    }
    Now->store(On.T, {Make.unknown(Unknown(), ir::Int32)}, ir::Int32);
    return std::nullopt;

  case Effect::RecordEvent:
    recordEvent(Call.Stream, Call.TheEvent);
    break;
  case Effect::WaitEvent:
    waitForEvent(Call.Stream, Call.TheEvent);
    break;

  case Effect::Allocate:
    if (E.Name.empty())
      Now->store(On.T,
                 {allocate(E.Where,
                           E.Size.Count == hip::NoArgument
                               ? Value()
                               : Call.argument(E.Size.Count),
                           Call.Name, domain::spell(On.T))},
                 {});
    return std::nullopt;
  case Effect::Write:
    copyToHost(E, Call);
    return std::nullopt;

  case Effect::BeginCapture:
    beginCapture(Call.Stream, On);
    break;
  case Effect::EndCapture:
    if (Call.Stream.T)
      endCapture(Call.Stream);
    else
      forgetCaptures(Unknown());
    return std::nullopt;
  case Effect::QueryCapture:
    // hipStreamCaptureStatusActive is 1.
    give(On, Make.isTrue(captureOf(Call.Stream.T).T), Origin::Read);
    break;
  case Effect::AddDependencies:
    forgetOrder(Call.Stream.T, Unknown());
    return std::nullopt;
  case Effect::ExchangeCaptureMode: {
    const Value Old = Now->load(ModeCell, {});
    Now->store(ModeCell, Now->load(On.T, ir::UInt32), {});
    store(On, Old, ir::UInt32);
    break;
  }

  case Effect::CreateCommunicators:
    if (const Term *First = Make.asAddress(On.T); First->K == Term::Part)
      forget(First, Make.unique({.Bounds = Range::of({}),
                                 .K = Term::Symbol,
                                 .Name = Clique,
                                 .Cause = Unknown()}));
    break;
  case Effect::BeginGroup:
  case Effect::EndGroup:
    changeGroup(E.Does == Effect::BeginGroup);
    break;
  default:
    // The other effects change no state. Rules read them from the table.
    return std::nullopt;
  }
  return Value{Make.constant(0)};
}

Value Interpreter::resolveStream(Value Stream, bool IsPerThread) {
  if (IsPerThread)
    Stream.T = Make.choice(takes(Make, Stream.T, isNullStream),
                           Make.constant(hip::PerThreadStream), Stream.T);
  return Stream;
}

ApiCall Interpreter::describeCall(const hip::Entry &Api, Values Args,
                                  bool IsPerThread) {
  ApiCall Call{IsPreparing ? Event() : event(), Api.Name, &Api, Args};
  if (const Effect *Use = Api.find(Effect::UseStream))
    Call.Stream = resolveStream(Call.argument(Use->On), IsPerThread);
  Call.DefaultStream =
      Make.constant(IsPerThread ? hip::PerThreadStream : hip::NullStream);
  if (const Effect *Use = Api.find(Effect::UseEvent)) {
    Call.TheEvent = Call.argument(Use->On);
    Call.RecordedOn = recordedOn(Call.TheEvent.T);
  }
  Call.ThreadMode = Now->load(ModeCell, {}).T;
  Call.Group = Make.choice(Make.above(Now->load(GroupDepthCell, {}).T, 0),
                           Now->load(GroupCell, {}).T, Make.constant(0));
  return Call;
}

/// Whether an effect of a call says what it stores through an argument.
static bool isOutput(const hip::Entry &Api, int Index) {
  return any_of(Api.Effects, [&](const Effect &E) {
    if (E.Does == Effect::GetOwner)
      return E.With == Index;
    return E.On == Index &&
           is_contained({Effect::GetDevice, Effect::Create, Effect::Alias,
                         Effect::Query, Effect::QueryCapture,
                         Effect::ExchangeCaptureMode,
                         Effect::CreateCommunicators},
                        E.Does);
  });
}

Value Interpreter::callHip(ir::FunctionId Id, Values Args, ir::Type Result) {
  const ir::Function &F = Program.Functions[Id];
  const Loss *Unknown = Make.loss(Loss::Runtime, F.Name);
  const bool IsPerThread = StringRef(F.Name).ends_with(hip::PerThreadSuffix);
  if (const hip::LaunchForm *Form = Facts[Id].Launch) {
    SmallVector<Value> Passed(Args);
    for (auto [Parameter, Arg] : zip(F.Parameters, Passed))
      if (Parameter.Reference)
        Arg = pointee(Arg);
    const Term *Status = Make.unknown(Unknown, Result);
    launch(*Form, Passed, Status, IsPerThread);
    return {Status};
  }

  const hip::Entry *Api = Facts[Id].Api;
  const std::optional<hip::Intrinsic> Intrinsic = hip::findIntrinsic(F.Name);
  const StringRef Owner = hip::displayName(F.Name);
  if (Intrinsic == hip::Intrinsic::Forget)
    forget(Args[0].T,
           Make.unknown(Make.loss(Loss::UnseenFunction, Owner), ir::Int64));
  if (Intrinsic == hip::Intrinsic::Free)
    notePoolFree(Owner, Args);
  if (Intrinsic && !Api)
    return applyIntrinsic({*Intrinsic, Owner, Args, Result, here()}, Make,
                          *Now);
  // A project may declare a function of a newer HIP, and get it wrong.
  if (!Api || Args.size() < Api->argumentsRead()) {
    forgetArguments(&F, Args, {}, Unknown);
    return {Make.unknown(Unknown, Result)};
  }
  if (Intrinsic == hip::Intrinsic::Enqueue && !IsPreparing)
    Out.LibraryLaunches.push_back({event(), Owner, Args[0]});
  ApiCall Call = describeCall(*Api, Args, IsPerThread);
  if (Intrinsic)
    Call.Name = Owner;
  if (!IsPreparing) {
    placeInCapture(Call);
    Out.Calls.push_back(Call);
  }
  // The address of a buffer may be stored in memory that is itself HIP's.
  if (const Effect *Allocate = Api->find(Effect::Allocate))
    noteHostAccess(Call.argument(Allocate->On).T, Operation::HostWrite);
  for (auto [Index, Parameter, Arg] :
       enumerate(ArrayRef(F.Parameters).take_front(Args.size()),
                 Args.take_front(F.Parameters.size())))
    if (Parameter.Indirect && Parameter.Mutable && !isOutput(*Api, Index))
      forget(Arg.T, Make.unknown(Unknown, ir::Int64));
  std::optional<Value> Status;
  for (const Effect &E : Api->Effects)
    if (const std::optional<Value> Given = apply(E, Call))
      Status = Given;
  if (!Status)
    Status = Value{Make.unknown(Unknown, Result)};
  noteCall(Call, *Status);
  return *Status;
}

} // namespace hiptidy::engine
