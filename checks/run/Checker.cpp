#include "checks/run/Checker.h"
#include "checks/diagnostics/RuleContext.h"
#include "checks/engine/Engine.h"
#include "checks/run/Records.h"
#include <set>

using namespace llvm;

namespace hiptidy {

namespace {
/// A list of checks, with what they have found and remember.
class Checker {
public:
  Checker(const engine::ProgramInfo &Facts, std::vector<EnabledCheck> Enabled)
      : Facts(Facts), Checks(std::move(Enabled)), Own(Checks.size()),
        Out(Facts.Program) {
    std::vector<std::string> Distinct;
    for (const EnabledCheck &Check : Checks) {
      const std::string Settings = ir::encode(Check.Settings);
      GroupOf.push_back(find(Distinct, Settings) - Distinct.begin());
      if (GroupOf.back() == Distinct.size())
        Distinct.push_back(Settings);
    }
  }

  void check(engine::Trace &T) {
    std::vector<SharedMemory> Shared(Checks.size());
    for (auto [Check, Memory, Group] : zip_equal(Checks, Own, GroupOf)) {
      RuleContext Context(T, Check, Out, {Memory, Shared[Group]});
      Check.Which->Run(Context);
    }
    // The launches that a skipped call would have made are judged by no check.
    for (const auto &[Function, Cause] : T.Skipped) {
      if (!Skipped.emplace(Facts.Program.Functions[Function].Where, Cause->Why)
               .second)
        continue;
      const bool Launches = Facts[Function].has(engine::FunctionInfo::Launches);
      leaveUndecided(Cause->Where, Launches ? "hip-grid-" : "hip-stream-",
                     Cause);
      if (Cause->Why != Loss::Instantiation)
        for (const ir::Position Where : Facts.launchesIn(Function))
          for (const StringRef Family :
               {"hip-grid-", "hip-order-", "hip-memory-"})
            leaveUndecided(Where, Family, Cause);
    }
    for (const auto &[Where, Function] : T.DroppedUses) {
      const Loss Cause{Loss::Budget, Where, Function};
      leaveUndecided(Where, "hip-order-", &Cause);
      leaveUndecided(Where, "hip-memory-", &Cause);
    }
  }

  JobResult finish() && {
    JobResult Result;
    for (Finding &F : make_second_range(Out.Found))
      Result.Findings.push_back(std::move(F));
    Result.Judgements = std::move(Out.Judged).take();
    return Result;
  }

private:
  void leaveUndecided(ir::Position Where, StringRef Family, const Loss *Cause) {
    for (const EnabledCheck &Check : Checks)
      if (Where && Check.Which->Name.starts_with(Family))
        Out.Judged.add(Where, Check.Which->Name, Verdict::Undecided, Cause);
  }

  const engine::ProgramInfo &Facts;
  const std::vector<EnabledCheck> Checks;
  /// Checks that have the same options have the same number.
  std::vector<size_t> GroupOf;
  std::vector<std::any> Own;
  Results Out;
  /// The definitions whose launches have been marked as skipped.
  std::set<std::pair<ir::Position, Loss::Cause>> Skipped;
};
} // namespace

static bool isAt(const Judgement &J, const Location &Line) {
  return J.Where.Line == Line.Line && J.Where.File == Line.File;
}

/// Gives the verdict \p Instead to what is only reported in \p Wider, which is
/// a run with more generous options.
static void compare(JobResult &Actual, const JobResult &Wider,
                    const Location &Line, Verdict Instead, StringRef Cause) {
  for (const Judgement &Other : Wider.Judgements) {
    if (!isAt(Other, Line))
      continue;
    auto Own = find_if(Actual.Judgements, [&](const Judgement &J) {
      return J.Where == Other.Where && J.Check == Other.Check;
    });
    if (Other.Result != Verdict::Reported) {
      // What was left to the strict tier has that tier's verdict.
      if (Instead == Verdict::Strict && Own != Actual.Judgements.end() &&
          Own->Result == Verdict::Strict)
        *Own = Other;
      continue;
    }
    if (Own == Actual.Judgements.end())
      Own = Actual.Judgements.insert(Own,
                                     {Other.Where, Other.Check, Verdict::Safe});
    if (Own->Result == Verdict::Reported || Own->IsFromHint ||
        (Instead == Verdict::Silenced && Own->Result == Verdict::Strict))
      continue;
    Own->Result = Instead;
    Own->Cause = Cause;
    for (const Finding &F : Wider.Findings)
      if (F.Where == Other.Warning && F.Check == Other.Check) {
        Own->Notes.push_back({F.Where, F.Message});
        append_range(Own->Notes, F.Notes);
      }
  }
}

JobResult runChecks(engine::Summaries &Known, const engine::Task &Work,
                    ArrayRef<EnabledCheck> Checks) {
  const engine::ProgramInfo &Facts = Known.Facts;
  std::deque<Checker> Runs;
  Runs.emplace_back(Facts, Checks.vec());
  // --why also says what the strict tier and the default target would report.
  const std::optional<Location> Why =
      Checks.empty() ? std::nullopt : Checks.front().Settings.Why;
  if (Why) {
    std::vector<EnabledCheck> Strict = Checks, Portable = Checks;
    for (auto [InStrict, InPortable] : zip_equal(Strict, Portable)) {
      InStrict.Settings.Strict = true;
      InPortable.Settings.Target = {};
    }
    Runs.emplace_back(Facts, std::move(Strict));
    Runs.emplace_back(Facts, std::move(Portable));
  }

  engine::Coverage Covered =
      engine::interpret(Known, Work, [&](engine::Trace &T) {
        for (Checker &Run : Runs)
          Run.check(T);
      });
  JobResult Result = std::move(Runs[0]).finish();
  Result.Covered = std::move(Covered);
  if (Why) {
    compare(Result, std::move(Runs[1]).finish(), *Why, Verdict::Strict, "");
    compare(
        Result, std::move(Runs[2]).finish(), *Why, Verdict::Silenced,
        "it cannot fail on the GPUs and HIP releases that the options name");
  }
  return Result;
}

} // namespace hiptidy
