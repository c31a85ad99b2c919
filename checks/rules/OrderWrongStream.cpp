#include "checks/analyses/Races.h"
#include "checks/engine/Intrinsics.h"
#include <set>

using namespace llvm;

namespace hiptidy {

/// A stream that is written as 0, or left out, is chosen where that is done.
static Site siteOfChoice(const Operation &Op) {
  return Op.Stream.O ? blame(Op, Op.Where, Op.Stream.born())
                     : siteOfOperation(Op);
}

static void advise(FindingBuilder &Out, const Operation &Op, StringRef Stream) {
  const bool TakesNone = Op.Api && !Op.Api->has(hip::Effect::UseStream);
  Out.reach(Op, "the work is queued here")
      .advise((TakesNone ? "use the asynchronous form of the call, on "
                         : "queue it on ") +
              Stream)
      .reproduce({Scenario::Fault::Race, Op.Name.str(), "default-stream"});
}

static void report(RuleContext &C, const Race &R) {
  const bool IsFirst = R.From.isDefault();
  const Access &Own = *(IsFirst ? R.First : R.Second),
               &Related = *(IsFirst ? R.Second : R.First);
  const Operation &Op = *Own.By->Op, &Other = *Related.By->Op;
  const Lane &AtHand = IsFirst ? R.To : R.From;
  const std::string Stream = describe(AtHand, Other);
  const Lane &Default = IsFirst ? R.From : R.To;
  const bool IsSure =
      AtHand.Handle->K == Term::Handle || !engine::isNullStream(Default.Handle);
  FindingBuilder Out =
      C.warn(siteOfChoice(Op),
             actor(C, Op) + " " + deed(Own) + " on " + describe(Default, Op) +
                 ", but " + (IsFirst ? "later" : "earlier") +
                 " work on it is on " + Stream + "; nothing orders the two" +
                 (IsSure ? "" : " if that stream is non-blocking"));
  noteOperation(Out, Other, Op,
                actor(C, Other) + " " + deed(Related) + " here");
  explainRace(Out, R, Op);
  advise(Out, Op, Stream == "another stream" ? "that stream" : Stream);
}

/// Whether a library queues work without saying what memory that uses.
static bool isLibraryCall(const Step &S) {
  return S.Op->Api && S.Op->Arguments.size() == 1;
}

/// The one stream that the entry point finds in its arguments and uses.
static const Term *memberStream(RuleContext &C) {
  SmallSetVector<const Term *, 2> Used;
  for (const Step &S : Timeline::of(C).Steps) {
    if (!S.Op->Stream.T || S.Op->Within != &C.Events.Invocations.front())
      continue;
    // A library's handle that the code never binds has the default stream,
    // but code that fetches the stream for its own work expects another.
    for (const auto &[When, One] : alternatives(C.Make, S.Op->Stream.T))
      if (One->isInput() && !(isLibraryCall(S) && ownName(One).ends_with("()")))
        Used.insert(One);
  }
  return Used.size() == 1 ? Used.front() : nullptr;
}

namespace {
/// A stream that related work is taken to be on.
struct AtHand {
  const Term *Stream;
  /// That work, or null if it is the caller's.
  const Step *Work;
  /// For example "the caller gives the stream 's'".
  std::string Evidence;
  /// The condition under which the caller gives it, and where.
  const Term *When = nullptr;
  ir::Position Given = {};
  /// Set if it is not known that the stream is another one, or is related.
  const Loss *Missing = nullptr;
};
} // namespace

/// The loss behind a stream, or behind the choice of it, or null.
static const Loss *lossOf(domain::Alternative Stream) {
  if (Stream.Value->isLost())
    return Stream.Value->Cause;
  for (const Term *Variable : variables(Stream.When))
    if (Variable->isLost())
      return Variable->Cause;
  return nullptr;
}

/// The stream of the innermost call that is given one, or else of an object.
static std::optional<AtHand> givenStream(RuleContext &C, const Operation &Op) {
  if (Op.Within != &C.Events.Invocations.front() || Op.Thread)
    return std::nullopt;
  const engine::Frame *Call = siteOfChoice(Op).In;
  while (Call && !Call->Stream)
    Call = Call->Caller;
  const Term *Given = Call ? Op.Path->resolve(Call->Stream) : memberStream(C);
  if (!Given)
    return std::nullopt;
  std::optional<AtHand> Found;
  for (const auto &[When, One] : alternatives(C.Make, Given)) {
    // A stream that is made on first use has the same flags at a later one.
    if (One->K == Term::Handle && !engine::isNonBlocking(One))
      return std::nullopt;
    if (One->K == Term::Constant || (Found && !Found->Missing))
      continue;
    Found = {One,
             nullptr,
             "the caller gives " + describe({One, Op.Device.T}, Op),
             When,
             One->Cause ? One->Cause->Where : ir::Position(),
             lossOf({When, One})};
  }
  if (Found && Call && Call->Caller)
    Found->Given = Call->CallSite;
  return Found;
}

/// A caller that passes a stream and a buffer has its own work on that buffer
/// on that stream. A library call belongs with the work before it.
static std::optional<AtHand> findStream(RuleContext &C, const Step &S,
                                        const Step *Previous) {
  const Operation &Op = *S.Op;
  const auto FindBuffer = [&](auto Test) -> const Term * {
    for (const Access &Use : S.Accesses)
      if (!Use.IsStaged && !Use.Frees && Test(Use.Base))
        return Use.Base;
    return nullptr;
  };
  if (isLibraryCall(S) && Previous && Previous->Op->Within == Op.Within &&
      Previous->Op->Thread == Op.Thread && Previous->Capture == S.Capture)
    return AtHand{Previous->Queue, Previous,
                  "earlier work is on " +
                      describe({Previous->Queue, Op.Device.T}, *Previous->Op)};
  if (Op.Api && !S.has(hip::Effect::UseStream))
    return std::nullopt;
  if (FindBuffer(engine::deviceOfMemory))
    return AtHand{C.Make.unknown(Loss::Unmodelled, ir::StreamType), nullptr,
                  "its tensors are used on the framework's current stream"};
  // The uses of a buffer that is seen to be allocated are all in the trace.
  const auto IsFromOutside = [](const Term *Base) {
    return Base->isVariable() && !Base->isLost() && !engine::asAllocation(Base);
  };
  if (isLibraryCall(S) || FindBuffer(IsFromOutside))
    return givenStream(C, Op);
  // A buffer that is lost may be the caller's.
  const Term *Lost = FindBuffer(std::mem_fn(&Term::isLost));
  std::optional<AtHand> Given = Lost ? givenStream(C, Op) : std::nullopt;
  if (Given)
    Given->Missing = Lost->Cause;
  return Given;
}

static void checkAgainst(RuleContext &C, Conditions &Tests, const Step &S,
                         domain::Alternative Default, const AtHand &Other) {
  const Operation &Op = *S.Op;
  domain::Terms &Make = C.Make;
  Approach Runs(Tests, Op);
  if (Tests.followsFailure(Op.Path) ||
      (Other.Work && !Runs.require(*Other.Work->Op, Doubt::Holds)) ||
      !Runs.assume(Default.When) ||
      (Other.When && !Runs.assume(Tests.decide(Other.When, Doubt::Holds))) ||
      !Runs.assume(Make.above(Other.Stream, hip::PerThreadStream)))
    return;
  const Lane Own{Default.Value, Op.Device.T}, Others{Other.Stream, Op.Device.T};
  const Order Ordered = findOrder(
      Timeline::of(C),
      {Other.Work, Others, &S, Own, /*UnknownStreamsBlock=*/false}, Runs, Make);
  if (Ordered.IsSeen->isConstant(1))
    return;
  if (Ordered.IsPossible->isConstant(1) ||
      !findCase(Make, Op,
                Make.both(Runs.Assumed, Make.negate(Ordered.IsPossible)),
                Other.Stream)) {
    if (Ordered.Missing)
      C.judge(Op, Verdict::Undecided, Ordered.Missing);
    return;
  }
  if (Other.Missing)
    return C.judge(Op, Verdict::Undecided, Other.Missing);
  FindingBuilder Out =
      C.warn(isLibraryCall(S) ? siteOfOperation(Op) : siteOfChoice(Op),
             actor(C, Op) + " runs on " + describe(Own, Op) + ", but " +
                 Other.Evidence + "; nothing orders the two" +
                 (Other.Stream->isVariable() ? " if that stream is non-blocking"
                                             : ""));
  if (Other.Work)
    noteOperation(Out, *Other.Work->Op, Op, "that work is queued here");
  else if (Other.Given)
    Out.note(Other.Given, "the stream is given here");
  advise(Out, Op, "that stream");
}

/// Finds work on the default stream whose related work is on another stream.
void checkWrongStream(RuleContext &C) {
  forEachRace(C, Race::DefaultStream, [&](const Race &R) { report(C, R); });
  Conditions Tests(C.Make);
  // A call that can only be undecided must not hide a later one at its site.
  std::set<ir::Position> Seen, SeenWithLoss;
  const Step *Previous = nullptr;
  for (const Step &S : Timeline::of(C).Steps) {
    if (!S.Queue)
      continue;
    // A handle that is made on first use is on the default stream only then.
    if (S.Queue->K == Term::Constant || isLibraryCall(S))
      for (const domain::Alternative One : alternatives(C.Make, S.Queue))
        if (const Site At = siteOfChoice(*S.Op);
            One.Value->K == Term::Constant && !C.isSettled(At))
          if (const std::optional<AtHand> Other = findStream(C, S, Previous);
              Other && (Other->Missing ? SeenWithLoss : Seen)
                           .insert(isLibraryCall(S) ? S.Op->Where : At.Where)
                           .second)
            checkAgainst(C, Tests, S, One, *Other);
    if (S.Queue->K == Term::Handle || S.Queue->isVariable())
      Previous = &S;
  }
}

} // namespace hiptidy
