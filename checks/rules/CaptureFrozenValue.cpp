// A kernel node keeps the bytes that its arguments had at the capture. See
// GraphKernelNode::copyParams in hip_graph_internal.hpp.

#include "checks/analyses/Captures.h"
#include "checks/analyses/KernelThread.h"
#include "checks/analyses/Replays.h"
#include "checks/domain/State.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace hiptidy {

using domain::rootOf;
using engine::Assignment;

namespace {
/// The evidence that a captured value is meant to change.
struct Change {
  /// "'step'", "the result of 'rand'".
  std::string Subject;
  ir::Position Where;
  std::string Note;
};

/// Tells which earlier values a value is computed from.
class Ancestry {
public:
  Ancestry(Value V, ArrayRef<Assignment> Assignments) {
    for (const Term *Variable : variables(V.T))
      Variables.insert(Variable);
    add(V);
    // Floating-point arithmetic leaves no story of its own.
    for (const Assignment &A : reverse(Assignments))
      if (Steps.contains(A.New.O))
        for (const Value &Operand : A.Loaded)
          add(Operand);
  }

  /// What an object holds before it is first written has a new story each time
  /// that it is read.
  bool contains(Value Earlier) const {
    return Steps.contains(Earlier.O) ||
           (Earlier.T && !(Earlier->K == Term::Symbol && Earlier->isInput()) &&
            Variables.contains(Earlier.T));
  }

private:
  void add(Value V) {
    story(V.O, [&](const Origin *Step) {
      Steps.insert(Step);
      return false;
    });
  }

  SmallPtrSet<const Origin *, 16> Steps;
  SmallPtrSet<const Term *, 8> Variables;
};
} // namespace

/// Whether a variable's new value is computed from its old one.
static bool advances(const Assignment &A) {
  return A.Old.T && A.New.T != A.Old.T;
}

/// Whether a function of the C or C++ library reads a clock or draws a random
/// number.
static bool givesFreshValue(StringRef Name) {
  if (Name.starts_with("std::"))
    return Name.ends_with("clock::now") ||
           Name.ends_with("random_device::operator()") ||
           Name.ends_with("_engine::operator()") ||
           Name.ends_with("_distribution::operator()");
  return is_contained({"rand", "rand_r", "random", "drand48", "lrand48",
                       "mrand48", "time", "clock"},
                      Name);
}

/// A clock reading or a random number within \p T, or null.
static const Term *findFreshValue(const Term *T) {
  const Term *Found = nullptr;
  walk(T, [&](const Term *Part) {
    if (Part->isUnknown() && Part->Cause->Why == Loss::UnseenFunction &&
        givesFreshValue(Part->Cause->Subject))
      Found = Part;
    return !Found;
  });
  return Found;
}

static bool isSameCall(const engine::Event &A, const engine::Event &B) {
  const engine::Frame *One = A.Stack, *Other = B.Stack;
  for (; One && Other && One->CallSite == Other->CallSite; One = One->Caller)
    Other = Other->Caller;
  return A.Where == B.Where && !One && !Other;
}

namespace {
class ArgumentChecker {
public:
  ArgumentChecker(RuleContext &C, const Launch &L, const GraphLife &Life,
                  Value Arg)
      : C(C), L(L), Life(Life), Arg(Arg), Sources(Arg, C.Events.Assignments) {}

  std::optional<Change> findChange() {
    for (const Assignment &A : C.Events.Assignments) {
      if (!Sources.contains(A.Old) &&
          !(Sources.contains(A.New) && findFreshValue(A.New.T)))
        continue;
      if (const Assignment *Between = changesBetweenReplays(A))
        return Change{quote(A.Address), Between->Where,
                      "it changes here, between two launches of the graph"};
      if (countsCalls(A))
        return Change{quote(A.Address), A.Where,
                      "it advances here with each call, but not when the "
                      "graph is launched"};
    }
    if (const Term *Fresh = findFreshValue(Arg.T);
        Fresh && Life.mayRepeat() && (Life.Reuse || isMadeInCapture(Fresh)))
      return Change{("the result of '" + Fresh->Cause->Subject + "'").str(),
                    Fresh->Cause->Where,
                    "it is called here, but not when the graph is launched"};
    return C.Settings.Strict ? findIgnoredParameter() : std::nullopt;
  }

private:
  bool isInCapture(const Assignment &A) const {
    return (!Life.Begin || A.Sequence >= Life.Begin->Sequence) &&
           (!Life.End || A.Sequence < Life.End->Sequence);
  }

  bool isMadeInCapture(const Term *T) const {
    const Range State = L.Path->range(L.Capture.T);
    return State.Hi < engine::FirstCapture ||
           T->Id > C.Events.Captures[State.Hi - engine::FirstCapture].TermsMade;
  }

  auto assignmentsTo(const Term *Address) const {
    return make_filter_range(C.Events.Assignments, [=](const Assignment &A) {
      return A.Address == Address;
    });
  }

  /// The assignment with which the variable that \p First overwrites goes on to
  /// change, in a loop that launches the graph.
  const Assignment *changesBetweenReplays(const Assignment &First) const {
    if (!Life.End ||
        (First.Sequence < L.Sequence && !Sources.contains(First.New)))
      return nullptr;
    unsigned InCapture = 0;
    for (const Assignment &A : assignmentsTo(First.Address)) {
      if (&A < &First)
        continue;
      // A variable that starts again, or that the capture has looped over, is
      // being used for something else.
      InCapture += isInCapture(A);
      if (InCapture > 1 || !(advances(A) || findFreshValue(A.New.T)))
        return nullptr;
      for (const engine::ApiCall *Before : Life.Replays)
        for (const engine::ApiCall *After : Life.Replays)
          if (Before->Sequence <= A.Sequence && A.Sequence < After->Sequence &&
              isSameCall(*Before, *After) && !startsAgain(A, *After))
            return &A;
    }
    return nullptr;
  }

  bool startsAgain(const Assignment &From, const engine::Event &Until) const {
    return any_of(assignmentsTo(From.Address), [&](const Assignment &A) {
      return &A > &From && A.Sequence < Until.Sequence && !advances(A) &&
             !findFreshValue(A.New.T);
    });
  }

  /// Whether \p A advances a number that outlives the captured code.
  bool countsCalls(const Assignment &A) const {
    const Term *Root = rootOf(A.Address);
    if (!Life.mayRepeat() || A.New->K >= Term::Handle ||
        !(isInCapture(A) || Life.Reuse) || !advances(A))
      return false;
    // A local is more likely to step through the pieces of one pass.
    if (Root->K == Term::Local &&
        (A.Address == Root ||
         any_of(sizeArguments(C, L, /*OrAddresses=*/true),
                [&](Value Size) { return Size.T == Arg.T; })))
      return false;
    // A variable that is set anew for each pass has the same values in each.
    const bool IsMain = outermost()->Function->IsMain;
    return none_of(assignmentsTo(A.Address), [&](const Assignment &Other) {
      const bool Initialises =
          Root->K == Term::Static && Root->Number >= 0
              ? C.Events.Program.Globals[Root->Number].Where.Line ==
                    Other.Where.Line
              : Root->K != Term::Pointee && !isInCapture(Other);
      return !Initialises && (!IsMain || isInCapture(Other)) &&
             !advances(Other);
    });
  }

  const engine::Frame *outermost() const {
    const engine::Frame *Call = L.Stack;
    while (Call->Caller)
      Call = Call->Caller;
    return Call;
  }

  /// An integer parameter that only the first call of a function captures.
  std::optional<Change> findIgnoredParameter() const {
    const Term *Input = domain::uncast(Arg.T);
    if (!Life.Reuse || Input->K != Term::Symbol || !Input->isInput() ||
        !Input->Ty.isInteger() || !Input->Cause ||
        shareVariable(Input, Life.Reuse->argument(0).T))
      return std::nullopt;
    // The size of a problem often is the same in every call.
    const auto IsSize = [&](Value Size) {
      return shareVariable(Size.T, Input);
    };
    if (any_of(L.Grid, IsSize) ||
        any_of(sizeArguments(C, L, /*OrAddresses=*/false), IsSize))
      return std::nullopt;
    return Change{quote(Input), Input->Cause->Where,
                  "each call passes its own, but only the first is captured"};
  }

  RuleContext &C;
  const Launch &L;
  const GraphLife &Life;
  const Value Arg;
  const Ancestry Sources;
};
} // namespace

/// Finds host values that change with each call, and that a graph repeats.
void checkFrozenValue(RuleContext &C) {
  for (const Launch &L : C.Events.Launches) {
    const Term *IsCaptured = isCapturing(C, L, L.Capture);
    if (C.isSettled(siteOf(L)) || L.Path->range(IsCaptured).Hi == 0)
      continue;
    const GraphLife Life = followGraph(C, L);
    if (Life.IsUpdated)
      continue;
    std::optional<Change> Found;
    for (const Value &Whole : L.KernelArguments)
      forEachScalar(Whole, [&](Value Arg) {
        if (!Found)
          Found = ArgumentChecker(C, L, Life, Arg).findChange();
      });
    std::optional<engine::Witness> Example =
        Found ? findCase(C.Make, L, IsCaptured) : std::nullopt;
    if (!Example)
      continue;
    FindingBuilder Out = C.warn(
        siteOf(L), formatv("{0} is passed by value to a captured launch, so "
                           "every launch of the graph repeats the value that "
                           "it had at the capture, with any HIP release on any "
                           "GPU",
                           Found->Subject));
    Out.note(Found->Where, Found->Note);
    explainCapture(Out, L.Capture, L.Stream, *Example);
    if (!Life.Replays.empty())
      Out.note(Life.Replays.back()->Where, "the graph is launched here");
    Out.advise("keep the value in device memory and pass its address, or "
               "update the graph before each launch")
        .reproduce({Scenario::Fault::FrozenValue});
  }
}

} // namespace hiptidy
