// Makes the summary of a function, and applies it at a call.

#include "checks/domain/Substitution.h"
#include "checks/engine/Interpreter.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace hiptidy::engine {

void Interpreter::summarise(ir::FunctionId Id, Unwinding Mode, Summary &Result,
                            const Summary *Original) {
  const ir::Function &F = Program.Functions[Id];
  Building = &Result;
  Make.GhostsStartBlank = false;
  Make.Here = F.Where;
  FollowsExceptions = Mode != Unwinding::Ignored;
  IsInTry = Mode == Unwinding::InTry;
  startBudget(Id);
  // This frame stands for that of the caller.
  Outermost = new (Make.Arena) Frame{&F, nullptr, {}, 0};
  Out.Invocations.push_back({&Out.Hints});
  Result.Parameters = arguments(F, Source::Input);
  Result.EntryDevice =
      Make.symbol(HipSource::EntryDevice, ir::Int32, "", AnyDevice);
  Make.Initial[DeviceCell] = {
      Result.EntryDevice,
      Make.begin(Origin::Parameter, {}, Result.EntryDevice)};
  Out.Invocations.back().EntryDevice = Result.EntryDevice;

  const Value Returned =
      Original ? copy(Id, *Original) : enter(Id, Result.Parameters);
  Result.IsLost = !Original && isSummaryLost();
  Result.Covered = std::move(Covered);
  if (Result.IsLost)
    return;
  Make.Here = F.Where;
  finishSummary(Result, Now, Returned, F.Result,
                Throwing.empty() ? std::nullopt
                                 : std::optional(Throwing.front()));
  Result.HasAskedDevice = HasAskedDevice;
  Result.HasCreated = HasCreated;
}

/// The substitution for one call of a summary.
class Interpreter::Instantiation : public domain::Substitution {
public:
  Instantiation(Interpreter &Caller, const Summary &Callee, Values Args)
      : Substitution(Caller.Make, *Caller.Now), Caller(Caller), Callee(Callee),
        Start(Make.Clock) {
    for (const auto [Index, Parameter] : enumerate(Callee.Parameters))
      bind(Parameter.T,
           Index < Args.size()
               ? Args[Index]
               : Value{Make.unknown(Loss::Unmodelled, Parameter->Ty)});
    bind(Callee.EntryDevice, Caller.device());
    // In the order of their ids, which that of new terms must follow.
    std::map<uint32_t, std::pair<StringRef, const Term *>> Properties;
    for (const auto &Property : Callee.Events.properties())
      Properties.try_emplace(Property.second->Id, Property.first(),
                             Property.second);
    for (const auto &[Name, Symbol] : make_second_range(Properties))
      bind(Symbol, {Caller.Out.property(Name)});
  }

  /// Whether the caller knows what the callee calls, or how often it loops.
  bool knowsCallee() {
    return any_of(Callee.Callees,
                  [&](const Term *T) { return holdsFunction(term(T)); });
  }
  bool knowsLoopBound() {
    return any_of(Callee.LoopBounds,
                  [&](const Term *T) { return term(T)->K == Term::Constant; });
  }

  void addEvents();
  Value end();

private:
  /// Whether a value is null, a function or a callable object in every case.
  bool holdsFunction(const Term *T) {
    const auto Cases = alternatives(Make, T);
    return !T->isConstant(0) &&
           all_of(Cases, [](const domain::Alternative &One) {
             return One.Value->K == Term::Function ||
                    One.Value->K == Term::Record || One.Value->isConstant(0);
           });
  }

  uint32_t time(uint32_t Inner) const override {
    return Start + (upper_bound(Callee.Times, Inner) - Callee.Times.begin());
  }
  uint32_t frame(uint32_t Serial) const override {
    return binary_search(Callee.Times, Serial) ? time(Serial) : 0;
  }
  const Term *global(uint32_t Id) override { return Caller.global(Id); }

  const Frame *stack(const Frame *Inner);
  template <typename Kind> void add(Kind At, std::vector<Kind> &List);
  void addComparisons(unsigned Sequence);
  std::optional<State> follow(const std::optional<Outcome> &End);

  Interpreter &Caller;
  const Summary &Callee;
  const uint32_t Start;
  DenseMap<const Frame *, const Frame *> Frames;
  DenseMap<unsigned, unsigned> Threads;
};

const Frame *Interpreter::Instantiation::stack(const Frame *Inner) {
  if (!Inner->Caller)
    return Caller.Active->Call;
  if (const Frame *Known = Frames.lookup(Inner))
    return Known;
  const Frame *Outer = stack(Inner->Caller);
  return Frames[Inner] = new (Make.Arena)
             Frame{Inner->Function,
                   Outer,
                   Inner->CallSite ? Inner->CallSite : Caller.here(),
                   time(Inner->Entered),
                   Inner->IsEntryPoint,
                   Inner->Stream ? term(Inner->Stream) : nullptr};
}

template <typename Kind>
void Interpreter::Instantiation::add(Kind At, std::vector<Kind> &List) {
  // An obligation is discharged if the caller's arguments do not lead to it.
  const domain::Path *Taken = path(At.Path);
  if (!Taken)
    return;
  forEachValue(At, [&](Value &V) { V = value(V); });
  Event Outer = Caller.event();
  Outer.Where = At.Where ? At.Where : Outer.Where;
  Outer.Stack = stack(At.Stack);
  Outer.Path = Taken;
  Outer.Device = At.Device;
  Outer.InLoop |= At.InLoop;
  if (At.Thread) {
    unsigned &Number = Threads[At.Thread];
    Outer.Thread = Number = Number ? Number : ++Caller.Threads;
  }
  static_cast<Event &>(At) = Outer;
  if constexpr (requires { Caller.placeInCapture(At); })
    Caller.placeInCapture(At);
  List.push_back(std::move(At));
}

void Interpreter::Instantiation::addComparisons(unsigned Sequence) {
  for (const auto &[Test, Places] : Callee.Events.Comparisons)
    if (has(Test))
      Caller.Out.Comparisons[term(Test)].push_back(
          {Places.back().Where, stack(Places.back().In), Sequence});
  for (const Term *Narrowed : Callee.Events.NarrowedArguments)
    if (has(Narrowed))
      Caller.Out.NarrowedArguments.insert(term(Narrowed));
}

void Interpreter::Instantiation::addEvents() {
  const unsigned Sequence = Caller.Events;
  std::vector<std::pair<unsigned, std::function<void()>>> InOrder;
  const auto Queue = [&](auto List) {
    for (const auto &At : Callee.Events.*List)
      InOrder.emplace_back(At.Sequence,
                           [this, &At, List] { add(At, Caller.Out.*List); });
  };
  std::apply([&](auto... Lists) { (Queue(Lists), ...); }, Trace::obligations());
  sort(InOrder, less_first());
  for (const auto &Add : make_second_range(InOrder))
    Add();
  addComparisons(Sequence);
  for (const auto &[Function, Cause] : Callee.Events.Skipped)
    Caller.Out.Skipped.try_emplace(Function, loss(Cause));
}

std::optional<domain::State>
Interpreter::Instantiation::follow(const std::optional<Outcome> &End) {
  const domain::Path *Taken = End ? path(End->Path) : nullptr;
  if (!Taken)
    return std::nullopt;
  State After = *Caller.Now;
  After.follow(*Taken);
  value(End->Result);
  // An object that the callee has made exists for the caller only once
  // something else refers to it.
  SmallVector<const domain::Cell *> Pending(make_pointer_range(End->Writes));
  for (size_t Before = 0;
       Pending.size() != std::exchange(Before, Pending.size());)
    erase_if(Pending, [&](const domain::Cell *Write) {
      if (const Term *Anchor = anchorOf(Write->Key); Anchor && !has(Anchor))
        return false;
      const domain::Cell Made = write(After, *Write);
      Caller.noteWrite(Made.Key, Made.Content, Made.Ty);
      return true;
    });
  return After;
}

Value Interpreter::Instantiation::end() {
  Make.Clock = std::max(Make.Clock, time(UINT32_MAX)) + 1;
  if (std::optional<State> Thrown = follow(Callee.Thrown))
    Caller.Throwing.push_back(std::move(*Thrown));
  Caller.Now = follow(Callee.Returned);
  return Caller.Now ? value(Callee.Returned->Result) : Value{Make.constant(0)};
}

std::optional<Value> Interpreter::callSummary(ir::FunctionId Id, Values Args) {
  const Summary *Callee =
      Known.get(Id, IsInTry             ? Unwinding::InTry
                    : FollowsExceptions ? Unwinding::Explicit
                                        : Unwinding::Ignored);
  const bool IsRecursive = !Callee && Known.isRecursive(Id);
  if (!Callee && !IsRecursive)
    exhaust();
  if (Callee && Callee->IsLost && !IsPreparing)
    Covered.Reached.set_union(Callee->Covered.Reached);
  if (!Callee || Callee->IsLost)
    return skip(Id, Args, Program.Functions[Id].Result,
                IsRecursive ? Loss::Recursion : Loss::Budget);
  Instantiation Call(*this, *Callee, Args);
  if (Steps <= StepLimit &&
      (Call.knowsCallee() ||
       (Facts[Id].Weight <= budget::Unrolled && Call.knowsLoopBound())))
    return std::nullopt;
  return applySummary(*Callee, Call, Args);
}

Value Interpreter::copy(ir::FunctionId Id, const Summary &Original) {
  Activation Outside{Outermost, Facts[Id]};
  const SaveAndRestore From(Active, &Outside);
  Make.Here = {};
  Instantiation Call(*this, Original, Building->Parameters);
  return applySummary(Original, Call, Building->Parameters);
}

Value Interpreter::applySummary(const Summary &Callee, Instantiation &Call,
                                Values Args) {
  for (const Term *Target : Callee.Callees)
    noteCallee(Call.term(Target));
  for (const Term *Bound : Callee.LoopBounds)
    if (Building && Call.term(Bound)->isInput())
      Building->LoopBounds.insert(Call.term(Bound));
  for (const Value &Arg : Args)
    if (Arg->K == Term::Cast)
      Out.NarrowedArguments.insert(Arg.T);
  HasAskedDevice |= Callee.HasAskedDevice;
  HasCreated |= Callee.HasCreated;
  if (!IsPreparing) {
    if (Applied.insert(&Callee).second) {
      Covered.add(Callee.Covered);
      Out.DroppedUses.insert(Callee.Events.DroppedUses.begin(),
                             Callee.Events.DroppedUses.end());
    }
    Call.addEvents();
  }
  return Call.end();
}

void Interpreter::noteCallee(const Term *Target) {
  if (!Building)
    return Out.UnknownCallees.push_back(Target);
  // A recursion over a tree of objects has ever more of them.
  if (Building->Callees.size() >= budget::Obligations)
    return;
  for (const auto &[When, One] : alternatives(Make, Target))
    if (const Term *Anchor = anchorOf(One);
        One->isVariable() && (!Anchor || Anchor->isInput()))
      Building->Callees.insert(One);
}

} // namespace hiptidy::engine
