#include "checks/engine/Obligations.h"
#include "checks/engine/Budget.h"
#include "checks/engine/OperationSummary.h"
#include "checks/engine/Verdict.h"
#include "checks/hip/Limits.h"
#include "checks/ir/Records.h"
#include "llvm/ADT/SmallPtrSet.h"
#include <set>

using namespace llvm;

namespace hiptidy::engine {

namespace {
/// What tells an event from others.
class Key {
public:
  explicit Key(const Event &At) : At(At) { Bytes.number(At.Thread); }

  void add(ir::Position Where) { Bytes(Where); }
  void add(const Term *T) { Bytes.number(T ? T->Id : 0); }

  /// Where a finding about this value would be.
  void addSite(Value V) { add(blame(At, At.Where, V.born()).Where); }

  /// A stream, an event or a device, by the values that it can have. One that
  /// unseen code has given only to this function is like any other from there.
  void addHandle(Value V) {
    if (!V.T)
      return;
    SmallPtrSet<const Term *, 8> Seen;
    std::set<std::pair<uint32_t, ir::Position>> Values;
    for (SmallVector<const Term *> Work = {V.T}; !Work.empty();) {
      const Term *T = Work.pop_back_val(), *Anchor = anchorOf(T);
      if (T->K == Term::Choice && Seen.insert(T).second)
        Work.append({(*T)[1], (*T)[2]});
      else if (T->K == Term::Handle)
        Values.emplace((*T)[0]->Id, T->Where);
      else if (Anchor && Anchor->isUnknown() && Anchor->Name.empty())
        Values.emplace(0, Anchor->Cause->Where);
      else if (T->K != Term::Choice)
        Values.emplace(T->Id, ir::Position());
    }
    if (V->K == Term::Choice)
      Varying.push_back(V.T);
    else if (V->K == Term::Handle)
      add(V.T);
    for (const auto &[Id, Where] : Values) {
      Bytes.number(Id);
      add(Where);
    }
  }

  /// A size of a launch. Up to \p Harmless, its value makes no difference.
  /// Above that it does only in ways that the default tier reports.
  void addSize(domain::Terms &Make, Value Size, Int Harmless,
               bool MustBeDivided) {
    const Range R = At.Path->range(Size.T);
    if (Range{1, Harmless}.contains(R))
      return add(nullptr);
    addSite(Size);
    Varying.push_back(Size.T);
    Bytes.number(R.Hi);
    Bytes.number(R.Lo > 0);
    if (const Loss *Missing = findLoss(Size.T))
      return add(Missing->Where);
    const auto IsAny = [](const Term *) { return true; };
    if (!Size->HasInput || R.Hi < INT32_MAX ||
        domain::uncast(Size.T)->isVariable() ||
        (MustBeDivided && !isUndivided(Make, Size.T, IsAny)->isConstant(0)))
      return add(Size.T);
    auto Inputs = variables(Size.T);
    erase_if(Inputs, [](const Term *T) { return !T->isInput(); });
    sort(Inputs, [](const Term *A, const Term *B) { return A->Id < B->Id; });
    for (const Term *Input : Inputs)
      add(Input);
  }

  ir::Writer Bytes;
  /// The terms that may differ between events with the same bytes.
  SmallVector<const Term *, 4> Varying;

private:
  const Event &At;
};
} // namespace

/// Whether a size comes from a parameter, or from a grid that the caller has
/// made.
static bool isLeftToCaller(const Launch &L) {
  const auto IsPassed = [](const Term *T) {
    return T->isInput() ? T->K == Term::Symbol && !T->isBoolean()
                        : T->isOpaque() && T->Cause->Why == Loss::Caller;
  };
  return any_of(variables(L.Shared.T), IsPassed) ||
         any_of(concat<const Value>(L.Grid, L.Block), [&](Value Size) {
           return any_of(variables(Size.T), IsPassed);
         });
}

/// An entry point answers for the sizes of its own launches. Its callers need
/// to see only those that they choose, and not even those if there are many.
static void dropJudgedSizes(Trace &T) {
  const bool AreMany = T.Launches.size() > budget::Obligations;
  const Value Lost{T.Make.unknown(Loss::TooComplex, ir::UInt32)};
  for (Launch &L : T.Launches) {
    if (L.IsJudged || !enclosingEntryPoint(L) || !L.Attributes.empty() ||
        (!AreMany && isLeftToCaller(L)))
      continue;
    L.IsJudged = true;
    L.Grid = L.Block = {Lost, Lost, Lost};
    L.Shared = Lost;
  }
}

static void describe(Trace &T, Launch &L, Key &K) {
  K.addHandle(L.Device);
  K.addHandle(L.Stream);
  K.add(L.Flags.T);
  K.add(L.StopEvent.T);
  forEachValue(L.Attributes, [&](Value &V) { K.add(V.T); });
  const ir::Function *Kernel =
      L.Kernel->K == Term::Function ? T.kernel(L.Kernel.T) : nullptr;
  // One judged launch stands for all that use the same stream in the same way.
  if (L.IsJudged && !(Kernel && !Kernel->Device->Awaited.empty())) {
    K.Bytes.text(L.Form->Name);
    K.Varying.push_back(L.Kernel.T);
    return;
  }
  K.add(L.Where);
  for (const hip::Axis A : hip::AllAxes) {
    const bool IsX = A == hip::X;
    K.addSize(T.Make, L.Grid[A],
              IsX ? UINT32_MAX / hip::MaxThreadsPerBlock : UINT16_MAX, !IsX);
    K.addSize(T.Make, L.Block[A], 1, false);
  }
  K.addSize(T.Make, L.Shared, UINT16_MAX, false);
  K.addSite(L.Stream);
  // Instances of one kernel differ only if what is known of them does.
  if (Kernel) {
    K.add(Kernel->Where);
    K.Bytes.text(ir::encode(*Kernel->Device));
    // A kernel that waits for a flag is told apart by that flag.
    for (const unsigned Index : Kernel->Device->Awaited)
      K.add(Index < L.KernelArguments.size() ? L.KernelArguments[Index].T
                                             : nullptr);
  } else {
    K.addHandle(L.Kernel);
  }
}

static void describe(Trace &T, ApiCall &Call, Key &K) {
  K.add(Call.Where);
  const bool AreMany = T.Calls.size() > budget::Obligations;
  // Of the calls that compare no devices, one at each place shows a fault.
  if (AreMany && !Call.Api->has(hip::Effect::NeedSameDevice) &&
      !Call.Api->has(hip::Effect::RecordEvent)) {
    K.Varying.append({Call.Stream.T, Call.Device.T});
    if (Call.Stream.T && Call.Stream->K == Term::Constant)
      K.add(Call.Stream.T);
    return;
  }
  K.addHandle(Call.Device);
  K.addHandle(Call.Stream);
  if (!AreMany)
    K.addSite(Call.Stream);
  for (const Value &Arg : Call.Arguments)
    if (Arg->K == Term::Constant || Arg->K == Term::Handle ||
        Arg->Ty.Kind >= ir::Type::Stream)
      K.addHandle(Arg);
}

template <typename Other> static void describe(Trace &, Other &At, Key &K) {
  K.add(At.Where);
  forEachValue(At, [&](Value &V) { K.addHandle(V); });
}

/// The values that an event passes on, and that no verdict is about.
static MutableArrayRef<Value> argumentsOf(Launch &L) {
  return L.KernelArguments;
}
static MutableArrayRef<Value> argumentsOf(ApiCall &Call) {
  return Call.Arguments;
}
static MutableArrayRef<Value> argumentsOf(Event &) { return {}; }

/// The most nodes that a condition on the way to an event may have.
static size_t conditionLimit(const Launch &L) {
  return L.IsJudged ? budget::SmallValue : budget::LargeValue;
}
static size_t conditionLimit(const Event &) { return budget::SmallValue; }

/// Makes an event stand for any that could happen at its place. False if no
/// check gives such an event a verdict.
static bool widen(Launch &L, Value Lost) {
  L.Grid = L.Block = {Lost, Lost, Lost};
  L.Shared = L.Stream = Lost;
  L.KernelArguments.clear();
  return true;
}
static bool widen(ApiCall &Call, Value Lost) {
  if (Call.TheEvent.T)
    Call.TheEvent = Lost;
  return Call.TheEvent.T;
}
static bool widen(Event &, Value) { return false; }

/// Of many events, keeps the first few at each place, and widens the others
/// into one.
template <typename Kind>
static void widenRepeats(Trace &T, std::vector<Kind> &Events) {
  if (std::is_same_v<Kind, Operation> || Events.size() <= budget::Obligations)
    return;
  const Value Lost{T.Make.unknown(Loss::TooComplex, ir::UInt32)};
  std::map<std::pair<ir::Position, ir::Position>, size_t> Counts;
  for (Kind &At : std::exchange(Events, {}))
    if (const size_t Earlier = Counts[{At.Where, At.Stack->CallSite}]++;
        Earlier < budget::Repeats ||
        (Earlier == budget::Repeats && widen(At, Lost)))
      Events.push_back(std::move(At));
}

template <typename Kind>
static void merge(Trace &T, std::vector<Kind> &Events,
                  domain::Projection &Paths) {
  struct Group {
    size_t Index;
    SmallVector<const Term *, 4> Varying;
    SmallVector<const domain::Path *, 1> Paths;
  };
  StringMap<Group> Groups;
  std::vector<Kind> Kept;
  for (Kind &At : Events) {
    Key K(At);
    describe(T, At, K);
    const auto [Entry, IsFirst] =
        Groups.try_emplace(K.Bytes.Bytes, Group{Kept.size(), K.Varying});
    Group &Like = Entry->second;
    if (Like.Varying == K.Varying)
      Like.Paths.push_back(Paths.project(At.Path, conditionLimit(At)));
    else if constexpr (std::is_same_v<Kind, Launch>)
      Kept[Like.Index].StandsForOthers = true;
    if (IsFirst)
      Kept.push_back(std::move(At));
    else
      Kept[Like.Index].InLoop |= At.InLoop;
  }
  // In the order of the events, since the order of new terms must not depend on
  // that of a hash table.
  std::vector<const Group *> InOrder(Kept.size());
  for (const auto &Entry : Groups)
    InOrder[Entry.second.Index] = &Entry.second;
  for (auto [At, Like] : zip_equal(Kept, InOrder))
    At.Path = Paths.unite(Like->Paths);
  Events = std::move(Kept);
}

static void merge(Trace &, std::vector<Operation> &Events,
                  domain::Projection &Paths) {
  for (Operation &Op : Events)
    Op.Path = Paths.project(Op.Path, budget::HandleValue);
}

std::vector<uint32_t> reduceToObligations(Trace &T, Exporter &Export,
                                          domain::Projection &Paths) {
  const auto ForEachList = [&](auto Body) {
    std::apply([&](auto... Lists) { (Body(T.*Lists), ...); },
               Trace::obligations());
  };
  dropJudgedSizes(T);
  dropRepeatedOperations(T);
  ForEachList([&](auto &Events) {
    for (auto &At : Events) {
      Paths.add(At.Path);
      forEachValue(At, [&](Value &V) { Paths.keep(V.T); });
    }
  });
  // Without its tests, an early return that frees would seem to come before the
  // rest of the function.
  DenseSet<const domain::Path *> Seen;
  for (const Operation &Op : T.Operations)
    if (Op.Does == Operation::HostFree ||
        (Op.Api &&
         (Op.Api->has(hip::Effect::Free) || Op.Api->has(hip::Effect::Destroy))))
      for (const domain::Path *Step = Op.Path;
           Step->Parent && Seen.insert(Step).second; Step = Step->Parent)
        Paths.keep(Step->Condition);
  std::set<uint32_t> Times;
  ForEachList([&](auto &Events) {
    merge(T, Events, Paths);
    widenRepeats(T, Events);
    for (auto &At : Events) {
      for (Value &Arg : argumentsOf(At))
        Arg = Export.simplify(Arg, Arg->Ty, budget::SmallValue);
      SmallVector<uint32_t, 16> Births;
      forEachValue(At, [&](Value &V) {
        V = Export.simplify(V, V->Ty, budget::LargeValue);
        Births.push_back(V.born());
      });
      At.Stack = Export.shorten(At.Stack, Births);
    }
    for (const Event &At : Events)
      for (const Frame *Call = At.Stack;
           Call && Times.insert(Call->Entered).second;)
        Call = Call->Caller;
  });
  return {Times.begin(), Times.end()};
}

} // namespace hiptidy::engine
