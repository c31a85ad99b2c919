// Calls whose bodies are not run. Whatever they might change becomes unknown.

#include "checks/engine/Interpreter.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace hiptidy::engine {

static StringRef baseName(const ir::Function &F) {
  const StringRef Name = F.Name;
  return Name.contains("::") ? Name.rsplit("::").second : Name;
}

static const ir::Parameter *parameter(const ir::Function *F, size_t Index) {
  return F && Index < F->Parameters.size() ? &F->Parameters[Index] : nullptr;
}

/// The rest of the path holds only if a test of these, which is not seen,
/// passed.
void Interpreter::distrust(ArrayRef<const Term *> Tested, const Loss *Cause) {
  if (any_of(Tested, [](const Term *T) { return T->K != Term::Constant; }))
    Now->assume(Make.unknown(Cause, ir::Bool, Tested));
}

SmallVector<const Term *> Interpreter::dependencies(const ir::Function *F,
                                                    Values Args,
                                                    bool WithObjects) {
  SmallVector<const Term *> From;
  for (auto [Index, Arg] : enumerate(Args)) {
    const ir::Parameter *P = parameter(F, Index);
    if (!P || P->Ty.Kind != ir::Type::Other || (WithObjects && !P->Indirect) ||
        Arg->From == HipSource::Architecture) {
      From.push_back(Arg.T);
    } else if (WithObjects) {
      From.append({Arg.T, Now->load(Arg.T, {}).T});
    } else if (P->Indirect && Arg->K == Term::Local) {
      // A number passed by reference.
      const Term *Content = Now->load(Arg.T, {}).T;
      if (Content->K != Term::Record)
        From.push_back(Content);
    }
  }
  return From;
}

void Interpreter::forget(const Term *Pointer, const Term *Replacement) {
  const Term *Address = Make.asAddress(Pointer);
  // A pointer to an element gives access to the others.
  if (Address->K == Term::Part && (*Address)[1]->K != Term::Member) {
    Address = (*Address)[0];
    const Value Old = Now->load(Address, {});
    Value New{Replacement};
    for (const domain::Cell &Entry : Old->Entries)
      if (Entry.Key->K == Term::Member)
        New = Make.with(New, Entry);
    return Now->store(Address, New, {});
  }
  Now->store(Address, {Replacement}, {});
}

/// A callback runs at a time, and on a thread, of which nothing is known.
void Interpreter::runDetached(ir::FunctionId Id, Value Object, Source From) {
  const ir::Function &F = Program.Functions[Id];
  if (IsPreparing || Steps > StepLimit || F.Body.empty() ||
      !Facts[Id].has(FunctionInfo::UsesHip | FunctionInfo::Observed) ||
      Running.lookup(Id))
    return;
  const SaveAndRestore Elsewhere(Now);
  const SaveAndRestore Other(Thread, ++Threads);
  const SaveAndRestore Uncaught(FollowsExceptions, false),
      NoHandler(IsInTry, false);
  const Loss *Cause = Make.loss(Loss::Unmodelled);
  setDevice({Make.unknown(Cause, ir::Int32)});
  forgetCaptures(Cause);
  std::vector<Value> Args = arguments(F, From);
  if (F.IsMethod && Object->K == Term::Record) {
    Args.front() = {newObject(Term::Heap)};
    Now->store(Args.front().T, Object, {});
  }
  enter(Id, Args);
}

/// Notes the functions that a value points to, itself or by its members.
void Interpreter::noteEscapes(const Term *T) {
  walk(T, [&](const Term *Part) {
    if (Part->K == Term::Function &&
        Facts[Part->Number].has(FunctionInfo::Launches))
      Covered.Escaped.insert(Part->Number);
    for (const domain::Cell &Member : Part->Entries)
      noteEscapes(Member.Content.T);
    return Part->K == Term::Choice && !Part->isBoolean();
  });
}

/// Unseen code has been given \p T, and with it what the pointers in it lead
/// to.
void Interpreter::escape(const Term *T, unsigned Depth, const Loss *Cause) {
  for (const domain::Cell &Entry : T->Entries)
    if (Entry.Key->Name == ir::CallMember && Entry.Content->K == Term::Function)
      mayCallBack(Entry.Content->Number, {T}, Cause);
  for (const domain::Cell &Entry : T->Entries) {
    const Term *Inner = Entry.Content.T;
    if (Inner->K == Term::Record && Depth > 0)
      escape(Inner, Depth - 1, Cause);
    else if (const Term *Root = domain::rootOf(Inner);
             Root && Root->K != Term::Pointee)
      forget(Inner, Make.unknown(Cause, ir::Int64));
  }
}

void Interpreter::forgetArguments(const ir::Function *F, Values Args,
                                  ArrayRef<const Term *> From,
                                  const Loss *Cause) {
  for (auto [Index, Arg] : enumerate(Args)) {
    const ir::Parameter *P = parameter(F, Index);
    const bool IsAddress = P ? P->Indirect : domain::rootOf(Arg.T) != nullptr;
    if (Arg->K == Term::Function && !(F && F->IsHip) &&
        !Program.Functions[Arg->Number].Body.empty())
      mayCallBack(Arg->Number, Arg, Cause);
    if (!F || !F->IsHip)
      escape(IsAddress ? Now->load(Arg.T, {}).T : Arg.T, /*Depth=*/2, Cause);
    if (IsAddress && (!P || P->Mutable))
      forget(Arg.T, Make.unknown(Cause, ir::Int64, From));
  }
}

/// An accessor such as t.size(0) or count(t) reads a part of its one object, so
/// it gives an input if that is one, and the same value each time.
std::optional<Value> Interpreter::access(const ir::Function &F, Values Args,
                                         ir::Type Result) {
  if (!F.ReturnsValue || Args.empty() || Args.size() != F.Parameters.size() ||
      F.Parameters[0].Ty.Kind != ir::Type::Other ||
      Args[0]->K == Term::Constant ||
      (F.Parameters[0].Mutable && !F.IsMethod &&
       Result.Kind == ir::Type::Other) ||
      (F.Parameters[0].Mutable && F.IsMethod &&
       (F.IsSystem || Result == ir::Bool)))
    return std::nullopt;

  const Term *Object =
      F.Parameters[0].Indirect ? Now->load(Args[0].T, {}).T : Args[0].T;
  if (Object->K == Term::Record)
    Object = (*Object)[0];
  if (!Object->isVariable() && Object->K != Term::Choice)
    return std::nullopt;
  // t.size(t.dim() - 1) is an accessor, but t.limit(n) is a function of n.
  auto IsForeign = [&](const Term *T) {
    const bool IsInput = T->isInput();
    while (T && T != Object)
      T = container(T);
    return IsInput && !T;
  };
  for (auto [Parameter, Arg] : drop_begin(zip(F.Parameters, Args)))
    if (!Parameter.Ty.isInteger() ||
        (!Arg->IsTainted && any_of(variables(Arg.T), IsForeign)))
      return std::nullopt;
  Value Part{Object};
  const Origin *Picked = Args[0]->IsTainted ? Args[0].O : nullptr;
  for (auto [Index, Arg] : enumerate(Args)) {
    const Term *Key =
        Index ? Arg.T
              : Make.member(
                    ((F.IsMethod ? "" : "::") + baseName(F) + "()").str());
    Part = Make.get(Part, Key, Index + 1 == Args.size() ? Result : ir::Type());
    if (Index && Arg->IsTainted)
      Picked = Make.begin(HipStep::Pick, here(), Part.T, Arg.O);
  }
  return Value{Part.T, Make.begin(Origin::Read, here(), Part.T, Picked)};
}

/// Whether the name of a function that is asked about nothing says that it may
/// give the current device.
static bool mayReturnCurrentDevice(const ir::Hints &Hints,
                                   const ir::Function &F) {
  const StringRef Name = baseName(F);
  return all_of(F.Parameters, std::mem_fn(&ir::Parameter::Mutable)) &&
         Hints.matches(ir::Hints::GetterWords, Name) &&
         Hints.matches(ir::Hints::DeviceWords, Name);
}

/// Code that only may select a device gives no reason to think that it does, so
/// the device is lost, not opaque.
void Interpreter::loseDevice() {
  setDevice({Make.unknown(Loss::Unmodelled, ir::Int32)});
}

/// An unseen function may change what it is given. That it selects a device or
/// ends a capture is a guess from names, for which it must also be given
/// something, or name what it acts on.
void Interpreter::applyHints(const ir::Function &F, Values Args,
                             ir::Type Result) {
  using Hints = ir::Hints;
  const bool IsObserver =
      F.IsPure || (F.IsMethod && !F.Parameters[0].Mutable && F.ReturnsValue) ||
      StringRef(F.Name).starts_with("std::") ||
      Args.size() > F.Parameters.size();
  if (IsObserver)
    return;
  const auto Says = [&](Hints::Kind Which) {
    return Out.Hints.matches(Which, baseName(F));
  };
  const bool HasObject = any_of(F.Parameters, [](const ir::Parameter &P) {
    return P.Mutable || P.Reference || !P.Devices.empty() ||
           P.Ty.Kind >= ir::Type::Stream;
  });
  const bool HasNumber = any_of(F.Parameters, [](const ir::Parameter &P) {
    return P.Ty.isInteger() && P.Ty != ir::Bool;
  });
  const bool IsGiven = F.IsMethod || HasObject || HasNumber;
  const bool IsGivenDevice = any_of(Args, [&](const Value &Arg) {
    const Term *T = domain::uncast(Arg.T);
    return Arg->K == Term::Taint ||
           (T->isInput() && T->Ty.isInteger() &&
            Out.Hints.namesOwnDevice(T->K == Term::Select ? (*T)[1]->Name
                                                          : T->Name));
  });
  const bool Selects = Says(Hints::DeviceWords)
                           ? Says(Hints::SwitchWords) ||
                                 Says(Hints::SetterWords) ||
                                 (IsGiven && !F.ReturnsValue)
                           : Says(Hints::SwitchWords) && IsGiven;
  if (IsGivenDevice ||
      (Selects && !(F.ReturnsValue && !IsGiven && Says(Hints::GetterWords))))
    setDevice({Make.unknown(Make.loss(Loss::Hint, F.Name), ir::Int32)});

  // The callee can reach a stream that it is not given only through a global
  // variable.
  const bool MayReachStream =
      F.IsMethod || HasObject || HasWrittenStatic ||
      any_of(Out.CaptureStreams, [](const Term *Stream) {
        return Stream->K != Term::Handle && !Stream->isInput();
      });
  if (Says(Hints::CaptureWords) && MayReachStream && Result != ir::Bool)
    forgetCaptures(Make.loss(Loss::Hint, F.Name));
}

Value Interpreter::callOpaque(const ir::Function *F, Values Args,
                              ir::Type Result) {
  const Loss *Cause = F ? Make.loss(Loss::UnseenFunction, F->Name)
                        : Make.loss(Loss::IndirectCall);
  if (!F || !(F->IsNoexcept || F->IsSystem))
    mayThrow(Cause);
  forgetProgress(F, Args, Cause);
  if (F)
    if (const std::optional<Value> Allocated = noteHostFunction(*F, Args))
      return *Allocated;
  for (const Value &Arg : Args)
    if (Arg->K == Term::Function && !Cause->Subject.starts_with("std::"))
      noteEscapes(Arg.T);
  const bool IsValidator =
      F && !F->IsPure &&
      Out.Hints.matches(ir::Hints::ValidatorWords, baseName(*F));
  if (F && !IsValidator)
    if (std::optional<Value> Part = access(*F, Args, Result))
      return *Part;
  noteUnseen(F, Args, Cause);

  const SmallVector<const Term *> From = dependencies(F, Args, IsValidator);
  // check(condition, ...) is an assertion.
  if (IsValidator && !F->ReturnsValue && !F->Parameters.empty() &&
      F->Parameters[0].Ty == ir::Bool)
    Now->assume(Make.isTrue(Args[0].T));
  else if (IsValidator)
    distrust(From, Make.loss(Loss::Hint, F->Name));
  if (F && mayReturnCurrentDevice(Out.Hints, *F))
    Cause = Make.loss(Loss::Hint, F->Name);
  if (!F || !F->IsPure)
    forgetArguments(F, Args, From, Cause);

  const auto *Asked =
      find_if(Args, [](const Value &Arg) { return Arg->IsTainted; });
  if (F && Result.Kind >= ir::Type::Stream) {
    // A lookup, which gives the same stream each time.
    const Term *Handle =
        Make.opaque(Cause, F - Program.Functions.data(), Result, From);
    return {Handle, Asked == Args.end()
                        ? Make.begin(Origin::Read, here(), Handle)
                        : Make.begin(HipStep::Pick, here(), Handle, Asked->O)};
  }

  if (F)
    applyHints(*F, Args, Result);
  else
    loseDevice();
  return {Make.unknown(Cause, Result, From)};
}

Value Interpreter::skip(ir::FunctionId Id, Values Args, ir::Type Result,
                        Loss::Cause Why) {
  const ir::Function &F = Program.Functions[Id];
  const Loss *Cause = Make.loss(Why, F.Name);
  if (Facts[Id].has(FunctionInfo::UsesHip) && !IsPreparing)
    Out.Skipped.try_emplace(Id, Cause);
  const unsigned Traits = F.IsBroken ? ~0u : Facts[Id].Traits;
  // The calls that a recursion has made so far have applied its tests.
  const bool IsRepeat =
      Why == Loss::Recursion && Facts[Id].has(FunctionInfo::Launches);
  const SmallVector<const Term *> From =
      dependencies(&F, IsRepeat ? Values() : Args, /*WithObjects=*/true);
  if (Traits & (FunctionInfo::UsesHip | FunctionInfo::Observed |
                FunctionInfo::CallsBack))
    noteUnseen(&F, Args, Cause);
  if (Traits & FunctionInfo::Stops)
    distrust(From, Cause);
  forgetArguments(&F, Args, From, Cause);
  if (Traits & FunctionInfo::SetsDevice)
    setDevice({Make.unknown(Cause, ir::Int32)});
  if (Traits & FunctionInfo::Captures)
    forgetCaptures(Cause);
  return {Make.unknown(Cause, Result, From)};
}

} // namespace hiptidy::engine
