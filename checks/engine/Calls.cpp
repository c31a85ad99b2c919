// Calls of functions whose bodies are known. A small one runs in its caller's
// state, and a large one has its summary applied.

#include "checks/engine/Interpreter.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace hiptidy::engine {

/// Whether a call could tell its caller anything, or do anything that it sees.
static bool hasEffects(const ir::Function &F, const FunctionInfo &Facts) {
  return F.ReturnsValue || (Facts.Traits & ~FunctionInfo::Throws) ||
         any_of(F.Parameters, [](const ir::Parameter &P) {
           return P.Ty.Kind == ir::Type::Other;
         });
}

/// Whether a summary serves a call better than running the body would.
static bool isWorthSummary(const ir::Function &F, const FunctionInfo &Facts,
                           ArrayRef<Value> Args) {
  // A summary of a standard algorithm would lose the elements of its range.
  if (Facts.Weight > budget::InPlace)
    return !StringRef(F.Name).starts_with("std::");
  // A summary loses nothing of a procedure that is given no memory, such as one
  // that logs an error.
  return Facts.Weight > budget::Accessor && !F.ReturnsValue &&
         !Facts.has(FunctionInfo::UsesHip | FunctionInfo::Observed |
                    FunctionInfo::CallsBack) &&
         all_of(zip(F.Parameters, Args), [](const auto &Passed) {
           const auto &[Parameter, Arg] = Passed;
           return Parameter.Ty.isInteger() || Arg->K == Term::Constant ||
                  Arg->isLost();
         });
}

Value Interpreter::call(ir::FunctionId Id, Values Args, ir::Type Result) {
  const ir::Function &F = Program.Functions[Id];
  if (F.IsHip)
    return callHip(Id, Args, Result);
  if (F.IsBroken)
    return skip(Id, Args, Result, Loss::BrokenFunction);
  if (F.Body.empty())
    return callOpaque(&F, Args, Result);
  if (!hasEffects(F, Facts[Id]))
    return {Make.constant(0)};

  if (Bytes > budget::Memory)
    StepLimit = 0;
  if (!canAfford(Id)) {
    if (Facts[Id].has(FunctionInfo::Launches))
      exhaust();
    return skip(Id, Args, Result, Loss::Budget);
  }
  const bool IsLarge = isWorthSummary(F, Facts[Id], Args);
  if (IsLarge && F.IsTemplate && Known.isRedundant(Id, *Active->Call->Function))
    return skip(Id, Args, Result, Loss::Instantiation);
  if (!Running.lookup(Id) && !needsCallersState(Id, Args) &&
      (IsLarge || (Steps > StepLimit && Facts[Id].Weight > budget::Accessor)))
    if (const std::optional<Value> Returned = callSummary(Id, Args))
      return *Returned;
  if (Running.lookup(Id) > (Steps <= StepLimit))
    return skip(Id, Args, Result, Loss::Recursion);
  return enter(Id, Args);
}

/// Whether the summary that is being made costs more than it is worth.
bool Interpreter::isSummaryLost() const {
  return Building && Out.Launches.empty() && Out.LibraryLaunches.empty() &&
         Steps > budget::Helper + budget::PerInstruction *
                                      Program.Functions[Budgeted].Body.size();
}

bool Interpreter::canAfford(ir::FunctionId Id) const {
  const FunctionInfo &Callee = Facts[Id];
  if (Active->Level >= budget::CallDepth || Steps > 2 * StepLimit ||
      (!Facts[Budgeted].has(FunctionInfo::Launches) && isSummaryLost()))
    return false;
  return Steps <= StepLimit || Callee.has(FunctionInfo::Launches) ||
         Callee.Weight <= (Callee.has(FunctionInfo::UsesHip)
                               ? budget::InPlace
                               : budget::Accessor);
}

/// A summary does not say what becomes of captures, or of a closure that is
/// passed on to unseen code.
bool Interpreter::needsCallersState(ir::FunctionId Id, Values Args) {
  if (Facts[Id].has(FunctionInfo::BeginsOrEndsCapture) ||
      (Facts[Id].has(FunctionInfo::Captures) && mayBeCapturing()))
    return true;
  return Steps <= StepLimit && any_of(Args, [&](Value Arg) {
           if (Arg->K == Term::Local)
             Arg = Now->load(Arg.T, {});
           return Arg->K == Term::Function
                      ? !Program.Functions[Arg->Number].Device
                      : any_of(Arg->Entries, [](const domain::Cell &Member) {
                          return Member.Key->Name == ir::CallMember;
                        });
         });
}

void Interpreter::startBudget(ir::FunctionId Id) {
  Budgeted = Id;
  StepLimit = Steps +
              budget::PerInstruction * Program.Functions[Id].Body.size() +
              (Facts[Id].has(FunctionInfo::UsesHip) ? budget::Function
                                                    : budget::Helper);
}

void Interpreter::exhaust() {
  if (!IsPreparing && Facts[Budgeted].has(FunctionInfo::UsesHip))
    Covered.Exhausted.insert(Budgeted);
}

static const Term *onlyStream(const ir::Function &F, ArrayRef<Value> Args) {
  SmallVector<const Term *, 2> Streams;
  for (const auto &[Parameter, Arg] : zip(F.Parameters, Args))
    if (Parameter.Ty.Kind == ir::Type::Stream)
      Streams.push_back(Arg.T);
  return Streams.size() == 1 ? Streams.front() : nullptr;
}

Value Interpreter::enter(ir::FunctionId Id, Values Args) {
  const ir::Function &F = Program.Functions[Id];
  if (F.Body.empty())
    return {Make.unknown(Make.loss(Loss::UnseenFunction, F.Name), F.Result)};
  if (!IsPreparing && Facts[Id].has(FunctionInfo::UsesHip))
    Covered.Reached.insert(Id);
  const Frame *Call = new (Make.Arena) Frame{&F,
                                             Active ? Active->Call : Outermost,
                                             here(),
                                             ++Make.Clock,
                                             Facts[Id].IsEntryPoint,
                                             onlyStream(F, Args)};
  Activation A{Call, Facts[Id], Now->pushFrame(Call->Entered),
               std::vector<Value>(F.Body.size(), {Make.constant(0)}),
               std::vector<const Term *>(F.Locals.size() + 1)};
  for (auto [Index, Parameter] : enumerate(F.Parameters)) {
    Value Arg = Index < Args.size()
                    ? Args[Index]
                    : Value{Make.unknown(Loss::Unmodelled, Parameter.Ty)};
    if (Call->Caller && !F.IsSystem) {
      if (Arg->K == Term::Cast)
        Out.NarrowedArguments.insert(Arg.T);
      Arg = Make.extend(Arg, Origin::Pass, here(), slot(A, Index));
    }
    Now->store(slot(A, Index), Arg, Parameter.Ty);
  }

  const SaveAndRestore Callee(Active, &A);
  const SaveAndRestore Site(Executing);
  ++Running[Id];
  // Other alternatives of the same call may have thrown already.
  States Thrown = std::exchange(Throwing, {});
  runRange(0, F.Body.size(), /*IsLoopBody=*/false);
  --Running[Id];
  assert(!Now && "every path ends in the function");
  // Loops that goto has made can overlap, and leave a path that is never run.
  if (!A.Waiting.empty() && !IsPreparing)
    Out.Skipped.try_emplace(Id, Make.loss(Loss::Loop));
  if (!A.Thrown.empty() && !F.IsNoexcept) {
    Thrown.push_back(State::join(A.Thrown));
    Thrown.back().popFrame();
  }
  Throwing = std::move(Thrown);
  if (A.Returned.empty())
    return {Make.constant(0)};
  join(A.Returned);
  const Value Result = F.ReturnsValue
                           ? Now->load(slot(A, F.Locals.size()), F.Result)
                           : Value{Make.constant(0)};
  Now->popFrame();
  return Result;
}

/// What a virtual call may run on an object that was not seen to be made: the
/// function itself or any overrider. Null if there are none.
const Term *Interpreter::dispatch(const ir::Instruction &I,
                                  const Term *Object) {
  constexpr int64_t ClassTest = -3;
  const ir::Function &Base = Program.Functions[I.Immediate];
  if (Base.Overriders.empty())
    return nullptr;
  const Term *Target = Base.Body.empty() ? nullptr : Make.function(I.Immediate);
  for (const ir::FunctionId Id : Base.Overriders) {
    // All calls on one object must agree on its class.
    const Term *IsOfClass = Make.opaque(
        Make.loss(Loss::IndirectCall), ClassTest, ir::Bool,
        {Object, Make.constant(Program.Functions[Id].Class.value_or(0))});
    const Term *Overrider = Make.function(Id);
    Target = Target ? Make.choice(IsOfClass, Overrider, Target) : Overrider;
  }
  return Target;
}

Value Interpreter::callPointer(Value Callee, Values Args,
                               const ir::Instruction &I) {
  // A lambda without captures that was converted to a pointer.
  const bool IsClosure = Callee->K == Term::Record;
  SmallVector<Value> All(Args);
  if (IsClosure) {
    All.insert(All.begin(), {Make.unknown(Loss::Unmodelled, {})});
    Callee = Make.get(Callee, Make.member(ir::CallMember), {});
  }
  return forEachAlternative(Callee.T, [&](const Term *Target) {
    if (Target->K == Term::Function)
      return call(Target->Number, All, I.Ty);
    noteCallee(Target);
    if (I.Op == ir::Opcode::CallIfKnown)
      return Value{Make.unknown(Loss::IndirectCall, I.Ty)};
    if (I.Op != ir::Opcode::CallVirtual)
      return callOpaque(nullptr, Args, I.Ty);
    if (const Term *Seen = Args.empty() ? nullptr : dispatch(I, Args[0].T))
      return callPointer({Seen}, Args, I);
    return callOpaque(&Program.Functions[I.Immediate], Args, I.Ty);
  });
}

Value Interpreter::invoke(Value Callable, Values Addresses, ir::Type Result) {
  Value Callee = Now->load(Callable.T, {});
  const bool IsObject = Callee->K == Term::Record;
  if (IsObject)
    Callee = Make.get(Callee, Make.member(ir::CallMember), {});

  return forEachAlternative(Callee.T, [&](const Term *Target) {
    if (Target->K != Term::Function) {
      noteCallee(Target);
      SmallVector<Value> Args(Addresses);
      for (const Value &Address : Addresses)
        Args.push_back(Now->load(Address.T, {}));
      return callOpaque(nullptr, Args, Result);
    }
    const ir::Function &F = Program.Functions[Target->Number];
    SmallVector<Value> Args;
    if (IsObject && F.IsMethod)
      Args.push_back(Callable);
    for (const Value &Address : Addresses) {
      if (Args.size() == F.Parameters.size())
        break;
      const ir::Parameter &Parameter = F.Parameters[Args.size()];
      const Value Content = load(Address, Parameter.Ty);
      // A method can be given its object, or a pointer to it.
      const bool IsSelf =
          F.IsMethod && Args.empty() && Content->K == Term::Record;
      Args.push_back(Parameter.Reference || IsSelf ? Address : Content);
    }
    return call(Target->Number, Args, Result);
  });
}

/// The thread runs to its end before its creator goes on.
Value Interpreter::spawn(Value Callable, Values Addresses, ir::Type Result) {
  const State Before = *Now;
  const Value Creators = device();
  const Value CreatorsMode = Now->load(ModeCell, {});
  const SaveAndRestore Other(Thread, ++Threads);
  const SaveAndRestore Uncaught(FollowsExceptions, false),
      NoHandler(IsInTry, false);
  Now->store(ModeCell, {Make.constant(0)}, {});
  setDevice(
      {Make.symbol(HipSource::ThreadDevice, ir::Int32, "", Range::exactly(0)),
       Make.begin(HipStep::StartThread, here(), Creators.T)});
  const Value Returned = invoke(Callable, Addresses, Result);
  if (!Now)
    Now = Before;
  setDevice(Creators);
  Now->store(ModeCell, CreatorsMode, {});
  return Returned;
}

} // namespace hiptidy::engine
