// The state in which an entry point is called.

#include "checks/engine/Interpreter.h"
#include "checks/ir/Names.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace hiptidy::engine {

Interpreter::Interpreter(Summaries &Known, Trace &Out)
    : Known(Known), Facts(Known.Facts), Program(Facts.Program), Out(Out),
      Make(Out.Make), Now(Make), DeviceCell(ghost("device")),
      ScratchCell(newObject(Term::Static)), ModeCell(ghost("capture mode")),
      GroupCell(ghost("group")), GroupDepthCell(ghost("group depth")),
      FirstCallCell(ghost("first call")) {}

void Interpreter::run(const EntryPoint &Entry) {
  const ir::Function &F = Program.Functions[Entry.Function];
  IsInMain = F.IsMain;
  Make.Here = F.Where;
  Out.IsFirstCall =
      IsInMain ? Make.truth(true) : Make.unknown(Loss::Caller, ir::Bool);
  Now->store(FirstCallCell, {Out.IsFirstCall}, ir::Bool);
  if (Entry.IsLeftOut) {
    Out.Skipped[Entry.Function] = Make.loss(Loss::Instantiation, F.Name);
    return;
  }
  if (Entry.After) {
    const SaveAndRestore Quiet(IsPreparing, true);
    callEntry(*Entry.After, Source::Input);
  }
  if (Now)
    callEntry(Entry.Function,
              IsInMain ? Source::ProgramArgument : Entry.Arguments);
  // What the first call kept of its device meets the device of the second.
  if (Now && !IsInMain && Covered.Exhausted.empty() && HasWrittenStatic &&
      (HasAskedDevice || HasCreated))
    callEntry(Entry.Function, Entry.Arguments);
}

void Interpreter::startOnAnyDevice(bool IsProgramStart) {
  setDevice({Make.symbol(HipSource::EntryDevice, ir::Int32, "",
                         IsProgramStart ? Range::exactly(0) : AnyDevice)});
}

std::vector<Value> Interpreter::arguments(const ir::Function &F, Source From) {
  std::vector<Value> Args;
  for (auto [Parameter, Name] : zip(F.Parameters, F.Locals)) {
    const Term *T = Make.unique(
        {.Bounds = Range::of(Parameter.Ty),
         .K = Term::Symbol,
         .Ty = Parameter.Ty,
         .From = From,
         .IsReference = Parameter.Reference,
         .Name = Name,
         .Cause = new (Make.Arena) Loss{Loss::Caller, Parameter.Where, Name}});
    Args.push_back({T, Make.begin(Origin::Parameter, Parameter.Where, T)});
  }
  return Args;
}

/// Calls a constructor or a method that the caller may have called earlier.
void Interpreter::callEarlier(ir::FunctionId Id, Value Object) {
  std::vector<Value> Args = arguments(Program.Functions[Id], Source::Input);
  Args.front() = Object;
  startOnAnyDevice();
  enter(Id, Args);
  if (Now)
    forgetCaptures(Make.loss(Loss::Caller));
}

/// Leaves an object as a function may find it: made by one of the constructors,
/// and then changed or not by each public method in turn.
void Interpreter::prepareObject(Value Object, ir::Class Class) {
  for (std::vector<ir::FunctionId> *Members :
       {&Class.Constructors, &Class.Mutators})
    Class.IsOpen |= std::erase_if(*Members, [&](ir::FunctionId Id) {
                      return Program.Functions[Id].Body.empty();
                    }) > 0;
  const Value AsGiven = Now->load(Object.T, {});
  const SaveAndRestore Quiet(IsPreparing, true);
  const uint64_t Limit = Steps + budget::Preparation;
  const SaveAndRestore Shorter(StepLimit, Limit);
  const State Untouched = *Now;
  auto Perhaps = [&](function_ref<void()> Then, function_ref<void()> Else) {
    forEachAlternative(Make.choice(Make.unknown(Loss::Caller, ir::Bool),
                                   Make.constant(2), Make.constant(3)),
                       [&](const Term *Which) {
                         Which->isConstant(2) ? Then() : Else();
                         return Value{Which};
                       });
  };

  std::function<void(ArrayRef<ir::FunctionId>)> Construct = [&](auto Choices) {
    if (Choices.size() == 1)
      return callEarlier(Choices.front(), Object);
    Perhaps([&] { callEarlier(Choices.front(), Object); },
            [&] { Construct(Choices.drop_front()); });
  };
  if (!Class.Constructors.empty()) {
    Now->store(Object.T, {Make.unknown(Loss::Caller, {})}, {});
    Construct(Class.Constructors);
  }
  for (const ir::FunctionId Mutator : Class.Mutators)
    if (Now && Steps < Limit)
      Perhaps([&] { callEarlier(Mutator, Object); }, [] {});
  if (!Now || Steps >= Limit)
    Now = Untouched;
  else if (Class.IsOpen)
    Now->store(Object.T,
               Make.choose(Make.unknown(Loss::Caller, ir::Bool), AsGiven,
                           Now->load(Object.T, {})),
               {});
}

void Interpreter::findDevicesAtHand(const ir::Function &F, Values Args) {
  for (auto [Index, Parameter, Arg] : enumerate(F.Parameters, Args))
    for (const ir::DeviceMember &Member : Parameter.Devices) {
      const bool IsSelf = F.IsMethod && Index == 0;
      // An object's own device is meant for all that its methods do. That of
      // one of its members is meant only for what that member holds.
      const Term *Holder = IsSelf || Member.Steps.empty() ? nullptr : Arg.T;
      Value Ordinal = Arg;
      for (const auto [Depth, Step] : enumerate(Member.Steps)) {
        if (IsSelf && Depth == 2 && !Out.Hints.namesOwnDevice(Member.Steps[1]))
          Holder = Ordinal.T;
        Ordinal =
            Step == "*"
                ? Now->load(Ordinal.T, {})
                : Make.get(Ordinal,
                           Step == "[0]" ? Make.constant(0) : Make.member(Step),
                           &Step == &Member.Steps.back() ? Member.Ty
                                                         : ir::Type());
      }
      std::string Name = IsSelf ? "" : F.Locals[Index];
      for (const std::string &Step :
           make_filter_range(Member.Steps, std::not_fn(ir::isHiddenMember)))
        if (Step != "*")
          Name += (Name.empty() || Step == "[0]" ? "" : ".") +
                  Step.substr(Step.find(':') + 1);
      // The lowering has found these by the default hints.
      if (none_of(ir::splitWords(Name), [&](StringRef Word) {
            return Out.Hints.contains(ir::Hints::DeviceWords, Word);
          }))
        continue;
      Out.Invocations.back().Devices.push_back(
          {Ordinal, Holder, Name, Parameter.Where});
    }
}

void Interpreter::callEntry(ir::FunctionId Id, Source From) {
  const ir::Function &F = Program.Functions[Id];
  startBudget(Id);
  Invocation &Call = Out.Invocations.emplace_back(Invocation{&Out.Hints});
  startOnAnyDevice();
  std::vector<Value> Args = arguments(F, From);
  if (F.Class && From == Source::Input)
    prepareObject(Args.front(), Program.Classes[*F.Class]);
  for (auto [Parameter, Arg] : zip_equal(F.Parameters, Args))
    if (const ir::Class *Class = Facts.classOf(Parameter);
        Class && From == Source::Input) {
      prepareObject(Arg, *Class);
      if (!Parameter.Indirect)
        Arg = Now->load(Arg.T, {});
    }
  startOnAnyDevice(IsInMain);
  Call.EntryDevice = device().T;
  Call.Began = Make.Clock;
  findDevicesAtHand(F, Args);
  for (const Value &Arg : Args)
    receiveStream(Arg.T);
  Call.Object = F.Class ? Args.front().T : nullptr;
  Call.Before = Now;
  Call.Result = enter(Id, Args).T;
  Call.After = Now;
  if (Now)
    forgetCaptures(Make.loss(Loss::Caller));
}

} // namespace hiptidy::engine
