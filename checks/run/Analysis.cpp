#include "checks/run/Analysis.h"
#include "checks/diagnostics/Judgements.h"
#include "checks/link/Identity.h"
#include "checks/link/Linker.h"
#include "checks/run/Checker.h"

using namespace llvm;

namespace hiptidy {

static void addGaps(const ir::Program &P, ArrayRef<ir::FunctionId> Exhausted,
                    std::vector<Gap> &Gaps) {
  for (const ir::Omission &Omitted : P.Omissions)
    Gaps.push_back({Omitted.Why == ir::Omission::CompileError
                        ? Gap::Cause::CompileError
                        : Gap::Cause::NeverInstantiated,
                    locate(P, Omitted.Where), Omitted.Message});
  for (const ir::FunctionId Id : Exhausted)
    Gaps.push_back({Gap::Cause::Budget, locate(P, P.Functions[Id].Where),
                    "'" + P.Functions[Id].Name +
                        "' was not analysed in full: it ran out of budget, and "
                        "some of its calls were skipped"});
  auto Key = [](const Gap &G) { return std::tie(G.Where, G.Message); };
  sort(Gaps, [&](const Gap &A, const Gap &B) { return Key(A) < Key(B); });
  Gaps.erase(unique(Gaps, [&](const Gap &A,
                              const Gap &B) { return Key(A) == Key(B); }),
             Gaps.end());
}

/// Keeps the worst judgement for each place and check.
static void merge(std::vector<Judgement> &All) {
  std::map<std::pair<Location, std::string>, Judgement> Worst;
  for (Judgement &J : All)
    if (const auto [Kept, IsFirst] = Worst.try_emplace({J.Where, J.Check}, J);
        J.Result > Kept->second.Result)
      Kept->second = std::move(J);
  All.clear();
  append_range(All, make_second_range(Worst));
}

namespace {

/// Keeps one finding for each place and check: the first, or the first that
/// starts in its own file, whose story is the shorter.
class FindingSet {
public:
  void add(Finding New, bool IsLocal) {
    const auto [Entry, IsFirst] = Kept.try_emplace({New.Where, New.Check});
    auto &[Old, WasLocal] = Entry->second;
    // A fix must be right for every caller.
    const bool FixesAgree = IsFirst || Old.Fix == New.Fix;
    if (IsFirst || (IsLocal && !WasLocal))
      Entry->second = {std::move(New), IsLocal};
    if (!FixesAgree)
      Old.Fix.clear();
  }

  std::vector<Finding> take() {
    std::vector<Finding> Sorted;
    for (auto &[F, IsLocal] : make_second_range(Kept))
      Sorted.push_back(std::move(F));
    return Sorted;
  }

private:
  std::map<std::pair<Location, std::string>, std::pair<Finding, bool>> Kept;
};

} // namespace

Report analyse(const ir::Program &P, ArrayRef<ArrayRef<EnabledCheck>> Profiles,
               JobRunner Run) {
  const engine::ProgramInfo Facts(P);
  engine::Schedule Plan(Facts);
  // The checks of a profile share one run of the engine, and so its hints.
  std::deque<engine::Summaries> Known;
  for (const ArrayRef<EnabledCheck> Checks : Profiles)
    Known.emplace_back(Facts, Checks.empty() ? ir::Hints::defaults()
                                             : Checks.front().Settings.Hints);
  FindingSet Found;
  Report Result;
  while (const std::optional<std::vector<engine::Task>> Tasks =
             Plan.nextRound()) {
    std::vector<Job> Jobs;
    for (const engine::Task &T : *Tasks)
      Jobs.push_back({T.Identity, T.File, T.Profile, T.Weight, [&] {
                        return runChecks(Known[T.Profile], T,
                                         Profiles[T.Profile]);
                      }});
    std::vector<JobResult> Results = Run(Jobs);
    for (auto [T, Done] : zip_equal(*Tasks, Results)) {
      Plan.record(Done.Covered);
      append_range(Result.Judgements, Done.Judgements);
      for (Finding &F : Done.Findings) {
        const bool IsLocal = F.Where.File == T.File;
        Found.add(std::move(F), IsLocal);
      }
      if (!Done.Failure.empty())
        Result.Gaps.push_back({Gap::Cause::Failure,
                               {T.File.str()},
                               "not analysed: " + Done.Failure});
    }
  }

  Result.Findings = Found.take();
  merge(Result.Judgements);
  addGaps(P, Plan.exhausted(), Result.Gaps);
  for (const ir::Position Where : Plan.launches())
    Result.Launches.push_back(locate(P, Where));
  sort(Result.Launches);
  Result.Launches.erase(unique(Result.Launches), Result.Launches.end());
  return Result;
}

Report analyse(ir::Program Unit, ArrayRef<EnabledCheck> Checks) {
  link::identify(Unit);
  link::Linker Alone;
  Alone.add(std::move(Unit), "/unit");
  return analyse(std::move(Alone).finish(), Checks, [](ArrayRef<Job> Jobs) {
    std::vector<JobResult> Results;
    for (const Job &J : Jobs)
      Results.push_back(J.Run());
    return Results;
  });
}

} // namespace hiptidy
