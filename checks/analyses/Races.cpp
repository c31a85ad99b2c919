#include "checks/analyses/Races.h"
#include "checks/analyses/Overlap.h"
#include "llvm/Support/SaveAndRestore.h"
#include <set>

using namespace llvm;

namespace hiptidy {

namespace {

/// A use is compared with this many of the last reads of its buffer, and with
/// as many of the last writes.
constexpr size_t Window = 8;
/// The steps and conditions that may be looked at, in all and for each step.
constexpr uint64_t BaseEffort = 200'000, EffortPerStep = 200;
/// The terms that a search for a witness looks at in the time of one step.
constexpr uint64_t TermsPerStep = 10;

class RaceFinder {
public:
  explicit RaceFinder(RuleContext &C)
      : Make(C.Make), Line(Timeline::of(C)), Extents(C, Line), Tests(Make) {}

  std::vector<Race> run() &&;

private:
  struct History {
    SmallVector<const Access *, 2> Reads, Writes;
    const Step *Recycled = nullptr;
  };

  void compare(const Access &First, const Access &Second, const Step *Recycled);
  void judge(Race R, const Term *Given);
  bool isOpen(Race &R, Approach &Runs, bool UnknownStreamsBlock);

  domain::Values &Make;
  const Timeline &Line;
  const Overlaps Extents;
  Conditions Tests;
  std::vector<Race> Found;
  /// The pairs of places that have a race which the default tier reports.
  std::set<std::pair<ir::Position, ir::Position>> Settled;
  uint64_t Effort = 0;
};

struct RaceMemory {
  std::optional<std::vector<Race>> Races;
};

} // namespace

/// Whether some run leaves the second use free to overtake the first.
bool RaceFinder::isOpen(Race &R, Approach &Runs, bool UnknownStreamsBlock) {
  const Operation &Later = *R.Second->By->Op;
  const Order Ordered = findOrder(
      Line, {R.First->By, R.From, R.Second->By, R.To, UnknownStreamsBlock},
      Runs, Make);
  const auto CanOvertake = [&](const Term *IsOrdered) {
    return !IsOrdered->isConstant(1) &&
           findCase(Make, Later,
                    Make.both(Runs.Assumed, Make.negate(IsOrdered)));
  };
  R.LastWait = Ordered.LastWait;
  R.Missing = nullptr;
  if (CanOvertake(Ordered.IsPossible))
    return true;
  R.Missing = Ordered.Missing;
  return R.Missing && CanOvertake(Ordered.IsSeen);
}

void RaceFinder::judge(Race R, const Term *Given) {
  const Operation &Earlier = *R.First->By->Op, &Later = *R.Second->By->Op;
  if (Effort > BaseEffort + EffortPerStep * Line.Steps.size()) {
    R.Missing = new (Make.Arena)
        Loss{Loss::Budget, Later.Where, Later.Stack->Function->Name};
    return Found.push_back(R);
  }
  // The searches count against this budget, and leave the others' alone.
  const SaveAndRestore Own(Make.SearchEffort, uint64_t(0));
  Approach Runs(Tests, Later);
  const bool IsReached =
      Runs.require(Earlier, Doubt::Holds) && Runs.assume(Given);
  // A stream of unknown flags is ordered with the null stream if it blocks. To
  // go to the default stream at all is the fault, unless the call is one of
  // those that have no other.
  const Step &OnDefault = *(R.From.isDefault() ? R.First : R.Second)->By;
  const bool Blocks =
      R.Is != Race::DefaultStream || OnDefault.has(hip::Effect::BlockOnStream);
  bool IsOpen = IsReached && isOpen(R, Runs, Blocks);
  if (IsReached && !IsOpen && Blocks && R.Is == Race::DefaultStream) {
    R.IsStrict = true;
    IsOpen = isOpen(R, Runs, /*UnknownStreamsBlock=*/false);
  }
  Effort += Runs.Effort + Make.SearchEffort / TermsPerStep;
  if (!IsOpen)
    return;
  if (!R.Missing)
    R.Missing = R.Second->By->MayOrder;
  if (!R.IsStrict && !R.Missing)
    Settled.emplace(Earlier.Where, Later.Where);
  Found.push_back(R);
}

/// A callback's data is known to race only if a loop gives each callback the
/// same variable.
static bool reusesVariable(const Access &First, const Access &Second) {
  return First.Base->K == Term::Local && First.By->Op->InLoop &&
         Second.By->Op->InLoop && Second.Writes;
}

/// Whether a stream is that of any iteration of a loop.
static bool isWidened(const Term *Stream) {
  bool Found = false;
  if (Stream)
    walk(Stream, [&](const Term *T) {
      Found |= T->isUnknown() && T->Cause->Why == Loss::Loop;
      return !Found && T->K != Term::Handle;
    });
  return Found;
}

/// The condition under which the pointers that lead to a stream are not null.
/// If unseen code has changed their object, only its story still has them.
static const Term *isReachable(domain::Terms &Make, const Term *Stream,
                               const Origin *Story) {
  const Term *Holds = Make.truth(true);
  if (Stream && Stream->isUnknown())
    story(Story, [&](const Origin *Step) {
      if (Step->Kind == Origin::Parameter &&
          Step->Subject->Ty.Kind == ir::Type::Other)
        Holds = Make.both(Holds, Make.isTrue(Step->Subject));
      return false;
    });
  for (; Stream; Stream = container(Stream))
    if (Stream->K == Term::Pointee)
      Holds = Make.both(Holds, Make.isTrue((*Stream)[0]));
  return Holds;
}

void RaceFinder::compare(const Access &First, const Access &Second,
                         const Step *Recycled) {
  const Step &Earlier = *First.By, &Later = *Second.By;
  // A call that frees, and waits for the device, is safe.
  const Term *Waits = Second.Frees && Later.Waits == Step::ForDevice
                          ? Later.WaitsIf
                          : Make.truth(false);
  const bool IsCallback = First.Effect && !First.Captured &&
                          First.Effect->Does == hip::Effect::CallHost;
  if (Earlier.Queue == Later.Queue || Waits->isConstant(1) ||
      Earlier.Capture != Later.Capture ||
      Earlier.Op->Within != Later.Op->Within ||
      Earlier.Op->Thread != Later.Op->Thread ||
      Settled.contains({Earlier.Op->Where, Later.Op->Where}) ||
      (IsCallback && !Later.Queue && !Second.Frees &&
       !reusesVariable(First, Second)))
    return;
  const Overlap Meet = Extents.between(First, Second);
  if (Meet.When->isConstant(0) || Tests.followsFailure(Later.Op->Path))
    return;

  const auto LanesOf = [&](const Step &S) -> SmallVector<domain::Alternative> {
    if (!S.Queue)
      return {{Make.truth(true), nullptr}};
    return alternatives(Make, S.Op->Path->resolve(S.Queue));
  };
  if (Recycled && Recycled->Op->Sequence < Earlier.Op->Sequence)
    Recycled = nullptr;
  for (const auto &[IsFrom, From] : LanesOf(Earlier))
    for (const auto &[IsTo, To] : LanesOf(Later)) {
      Race R{Race::MissingWait,
             &First,
             &Second,
             {From, domain::uncast(Earlier.Op->Device.T)},
             {To, domain::uncast(Later.Op->Device.T)},
             Meet.IsPresumed};
      // The iterations of a loop that were run stand for the others.
      if (R.From == R.To || isWidened(From) || isWidened(To))
        continue;
      R.Recycled = Recycled;
      if (Second.Frees || Recycled || (IsCallback && !To))
        R.Is = Race::Lifetime;
      else if (To && R.From.isDefault() != R.To.isDefault())
        R.Is = Race::DefaultStream;
      // Nobody divides a buffer between the default stream and another.
      R.IsStrict &= R.Is == Race::MissingWait;
      const Term *Differ = To && !(R.From.isDefault() && R.To.isDefault())
                               ? Make.differ(From, To)
                               : Make.truth(true);
      const Term *Given = Tests.decide(
          Make.all({IsFrom, IsTo, First.When, Second.When, Meet.When}),
          Doubt::Fails);
      if (!Given->isConstant(0))
        judge(R, Make.all({Given, Differ, Make.negate(Waits),
                           isReachable(Make, From, Earlier.Op->Stream.O),
                           isReachable(Make, To, Later.Op->Stream.O)}));
    }
}

std::vector<Race> RaceFinder::run() && {
  DenseMap<const Term *, History> Buffers;
  for (const Step &S : Line.Steps) {
    // A call or a loop that signals or polls is meant to race with the others.
    if (S.MayOrder && S.Op->Does != Operation::Launch)
      continue;
    for (const Access &Use : S.Accesses) {
      History &Past = Buffers[Use.Base];
      if (S.Op->Does == Operation::Recycle)
        Past.Recycled = &S;
      if (Use.IsStaged || !(Use.Reads || Use.Writes || Use.Frees))
        continue;
      for (const Access *Write : reverse(Past.Writes))
        compare(*Write, Use, Past.Recycled);
      if (Use.Writes || Use.Frees)
        for (const Access *Read : reverse(Past.Reads))
          compare(*Read, Use, Past.Recycled);
    }
    for (const Access &Use : S.Accesses) {
      if (!S.Queue || Use.IsStaged || Use.Frees)
        continue;
      History &Past = Buffers[Use.Base];
      auto &Last = Use.Writes ? Past.Writes : Past.Reads;
      if (Last.size() == Window)
        Last.erase(Last.begin());
      Last.push_back(&Use);
    }
  }
  return std::move(Found);
}

void forEachRace(RuleContext &C, Race::Kind Is,
                 function_ref<void(const Race &)> Report) {
  if (!C.shared<RaceMemory>().Races) {
    std::vector<Race> Races = RaceFinder(C).run();
    C.shared<RaceMemory>().Races = std::move(Races);
  }
  for (const Race &R : *C.shared<RaceMemory>().Races) {
    const Operation &Later = *R.Second->By->Op;
    if (R.Is != Is)
      continue;
    if (R.IsStrict && !C.Settings.Strict)
      C.judge(Later, Verdict::Strict);
    else if (R.Missing)
      C.judge(Later, Verdict::Undecided, R.Missing);
    else
      Report(R);
  }
}

std::string describe(const Lane &L, const Operation &User) {
  if (L.isDefault())
    return engine::isNullStream(L.Handle) ? "the default stream"
                                          : "the per-thread default stream";
  const Term *Named = L.Handle;
  if (const Origin *Stored = findStep(User.Stream.O, Origin::Assign);
      Stored && L.Handle->K == Term::Handle)
    Named = Stored->Subject;
  const std::string Name = Named->K == Term::Handle ? "" : quote(Named, "");
  return Name.empty() ? "another stream" : "the stream " + Name;
}

void explainRace(FindingBuilder &Out, const Race &R,
                 const Operation &Reported) {
  if (R.LastWait)
    noteOperation(Out, *R.LastWait->Op, Reported,
                  "this wait does not always cover the earlier work");
  for (const auto &[L, Use] : {std::pair(R.From, R.First), {R.To, R.Second}})
    if (R.Is == Race::DefaultStream && engine::isNonBlocking(L.Handle))
      if (const Origin *Made = findStep(Use->By->Op->Stream.O, HipStep::Create))
        Out.note(Made->Where, "the stream is created as non-blocking here");
  if (!R.First->By->has(hip::Effect::Allocate))
    noteAllocation(Out, R.First->Base);
}

} // namespace hiptidy
