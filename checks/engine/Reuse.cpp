// Tells when a run of a function that has been made, or will be, stands for a
// call of it. The call then has only the effects in the function's summary.

#include "checks/engine/Interpreter.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace hiptidy::engine {
namespace {

/// What the checks can tell apart in the circumstances of a call.
struct Shape {
  hash_code Hash;
  /// Whether an entry point's arguments could be all that this is, and more.
  bool IsPlain = true;

  /// A value's range and source, with what it holds or points to on the stack.
  void add(const domain::State &Now, const Term *T, unsigned Depth) {
    // Small sizes and offsets are all alike to a grid's limits.
    constexpr Int Small = 1024;
    if (T->K == Term::Local && Depth > 0)
      return add(Now, Now.load(T, {}).T, Depth - 1);
    if (T->K == Term::Function || T->K == Term::Handle || T->IsTainted)
      return addSpecial(T->Id);
    const Range R = Now.path().range(T);
    if (R.Hi > Small && R.Hi < INT32_MAX / 2 && !T->HasInput)
      return addSpecial(R.Hi);
    Hash = hash_combine(Hash, T->HasInput, R.Lo > 0, R.Hi > 0, R.Hi > 65535);
    IsPlain &= R.Lo <= 65535 || T->K >= Term::Handle;
    for (const domain::Cell &Entry : T->Entries) {
      // Whoever makes a grid answers for it.
      IsPlain &= !Entry.Key->Name.starts_with(ir::HipMemberPrefix);
      if (Depth > 0)
        add(Now, Entry.Content.T, Depth - 1);
    }
  }

  void addSpecial(uint64_t Number) {
    Hash = hash_combine(Hash, Number);
    IsPlain = false;
  }
};

} // namespace

bool Interpreter::mayBeCapturing() {
  return any_of(capturingStreams(), [](const domain::Cell &Stream) {
    return Stream.Content->Bounds.Hi >= FirstCapture;
  });
}

/// Whether its result may be a verdict on its arguments. Were that unknown, it
/// would silence all that follows.
static bool mayBeCheck(const ir::Function &F, const FunctionInfo &Facts) {
  return F.Result.isInteger() && !F.IsMain && Facts.Parameters.Tested;
}

/// In a large call tree, most of the work would go into logging and the like.
/// A helper that outruns its budget leaves more ballast than knowledge, so it
/// is undone, and not tried again.
Value Interpreter::callHelper(ir::FunctionId Id, Values Args, ir::Type Result) {
  constexpr unsigned MaxCostlyRuns = 8;
  const ir::Function &F = Program.Functions[Id];
  // A check that logs each kind of error would spend its budget on that.
  const bool IsAside =
      mayBeCheck(*Active->Call->Function, Active->Facts) && !F.ReturnsValue &&
      !Facts[Id].Parameters.Fatal && !Facts[Id].Parameters.EndsInStop &&
      none_of(F.Parameters, std::mem_fn(&ir::Parameter::Mutable));
  const size_t Key = hash_combine(
      Id, IsAside, Facts[Id].has(FunctionInfo::Observed) && mayBeCapturing());
  if (const auto Runs = PlainCalls.find(Key);
      (Runs != PlainCalls.end() && Runs->second >= MaxCostlyRuns) ||
      (HelperLimit && Steps >= HelperLimit))
    return skip(Id, Args, Result, Loss::Budget);
  if (HelperLimit && !IsAside)
    return enter(Id, Args);

  const State Before = *Now;
  const uint64_t Start = Steps, Most = IsAside ? budget::Aside : budget::Helper;
  const SaveAndRestore Allowance(
      HelperLimit, Steps + (Steps > budget::Repetition ? budget::Aside : Most));
  const Value Returned = enter(Id, Args);
  if (Steps - Start > budget::Service)
    ++PlainCalls[Key];
  if (Steps - Start <= Most)
    return Returned;
  PlainCalls[Key] = MaxCostlyRuns;
  Now = Before;
  Unwinding.clear();
  return skip(Id, Args, Result, Loss::Budget);
}

/// Every launcher of a library calls the code that sets up devices and pools.
/// Where that is intricate, all that it leaves in the state is ballast, unless
/// it makes streams or a capture is on.
Value Interpreter::callService(ir::FunctionId Id, Values Args,
                               ir::Type Result) {
  constexpr unsigned MaxRuns = 3;
  const bool IsCapturing = mayBeCapturing();
  const size_t Key = hash_combine(Id, IsCapturing);
  if (const auto Runs = PlainCalls.find(Key);
      Runs != PlainCalls.end() && Runs->second >= MaxRuns)
    return skip(Id, Args, Result, Loss::Budget);

  const State Before = *Now;
  const uint64_t Start = Steps - CostlySteps;
  const size_t Calls = Out.Calls.size(), Launched = Out.Launches.size(),
               Entered = Reached.size();
  const unsigned Recorded = Events;
  const Value Returned = enter(Id, Args);
  const uint64_t Own = Steps - CostlySteps - Start;
  if (Own <= (mayBeCheck(Program.Functions[Id], Facts[Id]) ? budget::Helper
                                                           : budget::Service))
    return Returned;
  // What is left of its caller without it may well be cheap.
  CostlySteps += Own;
  // It may launch through a callback.
  if (Out.Launches.size() > Launched)
    return Returned;
  ++PlainCalls[Key];
  if (IsCapturing || IsRehearsing || Facts[Id].has(FunctionInfo::Captures) ||
      any_of(drop_begin(Out.Calls, std::min(Calls, Out.Calls.size())),
             [](const ApiCall &Call) {
               return Call.Api->Does == hip::Effect::Create;
             }))
    return Returned;
  PlainCalls[Key] = MaxRuns;
  Now = Before;
  Unwinding.clear();
  Out.rewind(Recorded);
  while (Reached.size() > Entered)
    Reached.pop_back();
  return skip(Id, Args, Result, Loss::Budget);
}

bool Interpreter::isKnownCall(ir::FunctionId Id, Values Args) {
  constexpr size_t SmallBody = 150;
  const ir::Function &F = Program.Functions[Id];
  const FunctionInfo &Callee = Facts[Id];
  const bool IsLate = Steps > budget::Repetition;
  const bool IsHeavy = Callee.Weight > budget::Light;
  const bool ChangesState =
      Callee.has(FunctionInfo::SetsDevice | FunctionInfo::Captures);
  if (IsRehearsing || F.Result.Kind >= ir::Type::Stream ||
      !(IsHeavy || (IsLate && (Callee.IsEntryPoint ||
                               (!ChangesState && F.Body.size() > SmallBody)))))
    return false;

  Shape Call{hash_value(Id)};
  for (const Value &Arg : Args)
    Call.add(*Now, Arg.T, /*Depth=*/3);
  if (const Term *Device = device().T;
      Device->From != HipSource::EntryDevice && Device->Bounds.Lo >= 0)
    Call.addSpecial(Device->Id);
  const bool IsCapturing = mayBeCapturing();
  if (IsCapturing)
    Call.addSpecial(Out.Captures.size());
  if (HasCreated || Thread)
    Call.addSpecial(Thread);

  // What only this caller could show is not worth a large tree's blowing up.
  if (IsLate && Callee.IsEntryPoint && Callee.has(FunctionInfo::Launches) &&
      !IsCapturing)
    return true;
  if (!IsHeavy || !Call.IsPlain)
    return IsLate && ++OtherCalls[Call.Hash] > 2;
  return Callee.IsEntryPoint || ++PlainCalls[Call.Hash] > 2;
}

} // namespace hiptidy::engine
