// Calls of functions whose bodies are known. Each is run in its caller's state.

#include "checks/engine/Interpreter.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace hiptidy::engine {

/// Whether a call could tell its caller anything, or do anything that it sees.
static bool hasEffects(const ir::Function &F, const Summary &Facts) {
  return F.ReturnsValue || Facts.Traits ||
         any_of(F.Parameters, [](const ir::Parameter &P) {
           return P.Ty.Kind == ir::Type::Other;
         });
}

/// A value's range and source, with what it holds or points to on the stack.
static hash_code shapeOf(const domain::State &Now, const Term *T,
                         unsigned Depth) {
  if (T->K == Term::Local && Depth > 0)
    return shapeOf(Now, Now.load(T, {}).T, Depth - 1);
  const Range R = Now.path().range(T);
  hash_code Shape =
      T->K == Term::Function || T->K == Term::Handle || T->HasAnswer
          ? hash_value(T->Id)
          // Small sizes and offsets are all alike to a grid's limits.
          : hash_combine(T->HasInput, R.Lo > 0, R.Hi > 0,
                         uint64_t(R.Hi > 1024 ? R.Hi : 0));
  if (Depth > 0)
    for (const domain::Cell &Entry : T->Entries)
      Shape = hash_combine(Shape, shapeOf(Now, Entry.Content.T, Depth - 1));
  return Shape;
}

/// In a large call tree, whether a function that only launches has been run
/// twice on such arguments already, so that those runs stand for this one.
bool Interpreter::repeatsEarlierCall(ir::FunctionId Id, Values Args) {
  constexpr size_t SmallBody = 150;
  if (Steps < budget::Repetition || IsRehearsing || !Out.Captures.empty() ||
      Facts[Id].has(Summary::SetsDevice | Summary::Captures) ||
      Program.Functions[Id].Body.size() < SmallBody)
    return false;
  hash_code Shape = hash_combine(Id, device()->Id);
  for (const Value &Arg : Args)
    Shape = hash_combine(Shape, shapeOf(*Now, Arg.T, /*Depth=*/3));
  return ++Shapes[Shape] > 2;
}

Value Interpreter::call(ir::FunctionId Id, Values Args, ir::Type Result) {
  const ir::Function &F = Program.Functions[Id];
  if (F.IsHip)
    return callHip(Id, Args, Result);
  if (F.IsBroken)
    return skip(Id, Args, Result);
  if (F.Body.empty())
    return callOpaque(&F, Args, Result);
  if (!hasEffects(F, Facts[Id]))
    return {Make.constant(0)};

  unsigned Depth = 0, Recursions = 0;
  for (const Frame *Call = Active->Call; Call; Call = Call->Caller, ++Depth)
    Recursions += Call->Function == &F;
  const bool UsesHip = Facts[Id].has(Summary::UsesHip);
  if (Recursions > unsigned(!UsesHip))
    return skip(Id, Args, Result);
  if (!UsesHip && !Facts[Id].has(Summary::CallsBack)) {
    // In a large call tree, most of the work would go into logging and the
    // like.
    const uint64_t Share =
        budget::Helper / (Steps > budget::Repetition ? 40 : 1);
    const SaveAndRestore Allowance(HelperLimit,
                                   HelperLimit ? HelperLimit : Steps + Share);
    return Steps < HelperLimit && Depth < budget::CallDepth
               ? enter(Id, Args)
               : skip(Id, Args, Result);
  }

  const bool IsRepeat = Reached[Id] || IsRehearsing;
  if (Depth >= budget::CallDepth || (Steps > StepLimit && IsRepeat)) {
    IsExhausted = true;
    return skip(Id, Args, Result);
  }
  return UsesHip && ((IsSkimming && IsRepeat) || repeatsEarlierCall(Id, Args))
             ? skip(Id, Args, Result)
             : enter(Id, Args);
}

Value Interpreter::enter(ir::FunctionId Id, Values Args) {
  const ir::Function &F = Program.Functions[Id];
  if (F.Body.empty())
    return {Make.unknown(F.Result)};
  if (!IsRehearsing)
    Reached.set(Id);
  const Frame *Call = new (Make.Arena)
      Frame{&F, Active ? Active->Call : nullptr, here(), ++Make.Clock};
  Activation A{Call, Facts[Id], Now->pushFrame(Call->Entered),
               std::vector<Value>(F.Body.size(), {Make.constant(0)}),
               std::vector<const Term *>(F.Locals.size() + 1)};
  for (auto [Index, Parameter] : enumerate(F.Parameters)) {
    Value Arg =
        Index < Args.size() ? Args[Index] : Value{Make.unknown(Parameter.Ty)};
    if (Active && !F.IsSystem) {
      if (Arg->K == Term::Cast)
        Out.NarrowedArguments.insert(Arg.T);
      Arg = Make.extend(Arg, Origin::Pass, here(), slot(A, Index));
    }
    Now->store(slot(A, Index), Arg, Parameter.Ty);
  }

  const SaveAndRestore Callee(Active, &A);
  const SaveAndRestore Site(Executing);
  runRange(0, F.Body.size(), /*IsLoopBody=*/false);
  if (A.Returned.empty())
    return {Make.constant(0)};
  join(A.Returned);
  const Value Result = F.ReturnsValue
                           ? Now->load(slot(A, F.Locals.size()), F.Result)
                           : Value{Make.constant(0)};
  Now->popFrame();
  return Result;
}

Value Interpreter::callPointer(Value Callee, Values Args,
                               const ir::Instruction &I) {
  // A lambda without captures that was converted to a pointer.
  const bool IsClosure = Callee->K == Term::Record;
  SmallVector<Value> All(Args);
  if (IsClosure) {
    All.insert(All.begin(), {Make.unknown({})});
    Callee = Make.get(Callee, Make.member(ir::CallMember), {});
  }
  return forEachAlternative(Callee.T, [&](const Term *Target) {
    if (Target->K == Term::Function)
      return call(Target->Number, All, I.Ty);
    return callOpaque(I.Op == ir::Opcode::CallVirtual
                          ? &Program.Functions[I.Immediate]
                          : nullptr,
                      Args, I.Ty);
  });
}

Value Interpreter::invoke(Value Callable, Values Addresses, ir::Type Result) {
  Value Callee = Now->load(Callable.T, {});
  const bool IsObject = Callee->K == Term::Record;
  if (IsObject)
    Callee = Make.get(Callee, Make.member(ir::CallMember), {});

  return forEachAlternative(Callee.T, [&](const Term *Target) {
    if (Target->K != Term::Function) {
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
  Now->store(ModeCell, Make.Initial[ModeCell], {});
  setDevice(
      {Make.symbol(Source::ThreadDevice, ir::Int32, "", Range::exactly(0)),
       Make.begin(Origin::StartThread, here(), Creators.T)});
  const Value Returned = invoke(Callable, Addresses, Result);
  if (!Now)
    Now = Before;
  setDevice(Creators);
  Now->store(ModeCell, CreatorsMode, {});
  return Returned;
}

} // namespace hiptidy::engine
