#include "checks/analyses/Races.h"
#include "checks/engine/Intrinsics.h"

using namespace llvm;

namespace hiptidy {

using hip::Effect;

/// Says how the life of a buffer ends.
static std::string ending(const Access &End) {
  const Operation &Op = *End.By->Op;
  const std::string Buffer = quote(End.Base, "the buffer");
  if (Op.Name.empty())
    return "the life of " + Buffer + " ends";
  return ("'" + Op.Name + "' frees " + Buffer).str();
}

static void reportRace(RuleContext &C, const Race &R) {
  const Operation &Earlier = *R.First->By->Op, &Later = *R.Second->By->Op;
  const Step &Second = *R.Second->By;
  const bool IsPoolFree = R.Second->Frees && Second.has(Effect::BlockOnDevice);
  const std::string What = R.Second->Frees ? ending(*R.Second)
                           : R.Recycled
                               ? actor(C, Later) + " reuses a block from a pool"
                               : "the next iteration reuses " +
                                     quote(R.Second->Base, "the variable");
  // No statement stands for the end of a local, so the fault is to lend it.
  const bool IsReturn = R.Second->Frees && Later.Name.empty();
  FindingBuilder Out = C.warn(
      siteOfOperation(IsReturn ? Earlier : Later),
      What + " while work on " + describe(R.From, Earlier) +
          " can still use it" +
          (IsPoolFree ? "; for memory from a pool, the call does not wait in " +
                            hip::PoolFreeReturnsEarly.str()
                      : ""));
  if (IsReturn)
    noteOperation(Out, Later, Earlier, "it ends when this function returns");
  else
    noteOperation(Out, Earlier, Later,
                  actor(C, Earlier) + " " + deed(*R.First) + " here");
  if (R.Recycled)
    noteOperation(Out, *R.Recycled->Op, Later,
                  "the block goes back to the pool here");
  explainRace(Out, R, Later);
  if (Later.Stack->Function->IsDestructor)
    Out.note(Later.Stack->CallSite, "the destructor runs here");
  const bool IsCallback =
      R.First->Effect && R.First->Effect->Does == Effect::CallHost;
  Out.advise(Second.Queue || IsPoolFree
                 ? "free it on the stream that uses it last, or wait for that "
                   "stream first"
                 : "wait for that work first, or keep the memory until it ends")
      .reproduce({Scenario::Fault::FreedInUse, Later.Name.str(),
                  IsCallback   ? "callback"
                  : R.Recycled ? "recycled"
                               : "pool"});
}

/// Whether \p Later can run after \p End, given a condition.
static bool canFollow(RuleContext &C, Conditions &Tests, const Operation &End,
                      const Operation &Later, const Term *Given) {
  if (End.Within != Later.Within || End.Thread != Later.Thread ||
      C.isSettled(siteOfOperation(Later)) || Tests.followsFailure(Later.Path))
    return false;
  for (const Doubt InDoubt : {Doubt::Fails, Doubt::Holds}) {
    Approach Runs(Tests, Later);
    const Term *Passes = Runs.passes(End, InDoubt);
    const Loss *Missing =
        Runs.Doubted ? Runs.Doubted : Conditions::findDoubt(Given);
    if (Runs.assume(Passes) && Runs.require(End, InDoubt) &&
        Runs.assume(Tests.decide(Given, InDoubt)) &&
        findCase(C.Make, Later, Runs.Assumed)) {
      if (InDoubt == Doubt::Holds)
        C.judge(Later, Verdict::Undecided, Missing);
      return InDoubt == Doubt::Fails;
    }
    if (!Missing)
      break;
  }
  return false;
}

static void noteEnd(FindingBuilder &Out, const Operation &End,
                    const Operation &Later, const Twine &Message) {
  noteOperation(Out, End, Later, Message);
  if (Later.Stack->Function->IsDestructor)
    Out.note(Later.Stack->CallSite, "the destructor runs here");
}

static void reportUseAfterEnd(RuleContext &C, const Access &End,
                              const Access &Use) {
  const Operation &Later = *Use.By->Op;
  FindingBuilder Out =
      C.warn(siteOfOperation(Later),
             Use.Captured ? "the graph " + deed(Use) +
                                " at the address that was captured, after that "
                                "memory is gone"
             : Use.Frees  ? ending(Use) + " a second time"
                          : actor(C, Later) + " " + deed(Use) +
                                " after it has been freed");
  noteEnd(Out, *End.By->Op, Later, ending(End) + " here");
  if (Use.Captured)
    noteOperation(Out, Use.op(), Later, "the graph takes the address here");
  noteAllocation(Out, Use.Base);
  Out.advise(Use.Captured ? "keep the memory for as long as the graph, or "
                            "capture the graph again"
                          : "give the memory one owner, and free it after its "
                            "last use")
      .reproduce({Scenario::Fault::FreedInUse, Later.Name.str(),
                  Use.Captured ? "graph" : "buffer"});
}

/// Unseen code may have set a global variable anew.
static bool staysFreed(const Term *Base) {
  return engine::deviceOfMemory(Base) ||
         (hasOwnIdentity(Base) &&
          (!Base->isUnknown() || Base->K == Term::Symbol));
}

static void checkBuffers(RuleContext &C, const Timeline &Line,
                         Conditions &Tests) {
  DenseMap<const Term *, SmallVector<const Access *, 1>> Ends;
  for (const Step &S : Line.Steps)
    for (const Access &Use : S.Accesses) {
      if (!(Use.Reads || Use.Writes || Use.Frees) || !staysFreed(Use.Base))
        continue;
      auto &Own = Ends[Use.Base];
      // A graph allocates and frees its own memory at each launch, and a local
      // ends once on each path.
      const bool IsGraphs = Use.Captured && any_of(Own, [](const Access *End) {
                              return End->By->Capture;
                            });
      // A buffer that is allocated again unless it is empty stays freed only
      // where the kernel has nothing to do with it.
      const bool IsUnused = !C.Settings.Strict && Use.Parameter &&
                            !Use.Captured && !Use.When->isConstant(1) &&
                            Use.When->HasInput &&
                            !engine::deviceOfMemory(Use.Base);
      if (!IsGraphs && !IsUnused && !(Use.Frees && Use.Base->K == Term::Local))
        for (const Access *End : ArrayRef(Own).take_back(4))
          if (canFollow(C, Tests, *End->By->Op, *S.Op,
                        C.Make.both(End->When, Use.When)))
            reportUseAfterEnd(C, *End, Use);
      if (Use.Frees && !Use.Captured)
        Own.push_back(&Use);
    }
}

/// A graph that outlives the entry point is launched later.
static void checkKeptGraphs(RuleContext &C, const Timeline &Line,
                            Conditions &Tests) {
  DenseMap<const Term *, const Access *> Kept;
  DenseSet<unsigned> Done;
  for (const Step &S : Line.Steps)
    if (S.Queue || S.has(Effect::Destroy))
      for (const Value &Arg : S.Op->Arguments)
        Done.insert(Line.Graphs.lookup(Arg.T));
  for (const Step &S : Line.Steps)
    for (const Access &Use : S.Accesses) {
      if (S.Capture && !Done.contains(S.Capture) &&
          Line.Recorded.contains(S.Capture))
        Kept[Use.Base] = Use.Frees ? nullptr : &Use;
      const Access *Captured = Kept.lookup(Use.Base);
      if (S.Capture || !Use.Frees || !Captured ||
          S.Op->Stack->Function->IsMain || !staysFreed(Use.Base) ||
          (Use.Base->K != Term::Local && !C.Settings.Strict) ||
          !canFollow(C, Tests, Captured->op(), *S.Op,
                     C.Make.both(Captured->When, Use.When)))
        continue;
      FindingBuilder Out =
          C.warn(siteOfOperation(*S.Op),
                 ending(Use) + ", but a graph keeps its address, and uses it "
                               "at each launch");
      noteOperation(Out, Captured->op(), *S.Op,
                    "the graph takes the address here");
      Out.advise("keep the memory for as long as the graph")
          .reproduce({Scenario::Fault::FreedInUse, "hipGraphLaunch", "graph"});
    }
}

static void checkHandles(RuleContext &C, const Timeline &Line,
                         Conditions &Tests) {
  DenseMap<const Term *, std::pair<const Term *, const Operation *>> Destroyed;
  for (const Step &S : Line.Steps) {
    const Operation &Op = *S.Op;
    const Effect *Destroy = Op.Api ? Op.Api->find(Effect::Destroy) : nullptr;
    const auto Check = [&](const Term *Handle, StringRef Noun) {
      for (const auto &[When, One] : alternatives(C.Make, Handle)) {
        const auto [IsGone, End] = Destroyed.lookup(One);
        if (!End || !canFollow(C, Tests, *End, Op, C.Make.both(IsGone, When)))
          continue;
        FindingBuilder Out =
            C.warn(siteOfOperation(Op), actor(C, Op) + " uses the " + Noun +
                                            " after it has been destroyed");
        noteEnd(Out, *End, Op, "it is destroyed here");
        Out.advise("destroy the " + Noun + " after its last use")
            .reproduce(
                {Scenario::Fault::FreedInUse, Op.Name.str(), Noun.str()});
      }
    };
    if (Op.Stream.T && !Destroyed.empty())
      Check(Op.Stream.T, "stream");
    if (Op.TheEvent && !Destroyed.empty())
      Check(Op.TheEvent, "event");
    if (S.Queue && Op.Api && !Op.Arguments.empty() &&
        Op.Arguments.front()->K == Term::Handle &&
        Op.Arguments.front().T != Op.Stream.T && Op.Arguments.size() == 2)
      Check(Op.Arguments.front().T, "graph");
    if (Destroy)
      for (const auto &[When, One] :
           alternatives(C.Make, Op.argument(Destroy->On).T))
        if (One->K != Term::Constant && staysFreed(One))
          Destroyed[One] = {When, &Op};
  }
}

/// Finds memory and handles that end while they are in use, or are used later.
void checkFreedInUse(RuleContext &C) {
  forEachRace(C, Race::Lifetime, [&](const Race &R) { reportRace(C, R); });
  const Timeline &Line = Timeline::of(C);
  Conditions Tests(C.Make);
  checkBuffers(C, Line, Tests);
  checkKeptGraphs(C, Line, Tests);
  checkHandles(C, Line, Tests);
}

} // namespace hiptidy
