#include "checks/rules/Analysis.h"
#include "checks/engine/Engine.h"
#include "checks/rules/RuleContext.h"

using namespace llvm;

namespace hiptidy {

#define CHECK(Name, Function, Summary) void Function(RuleContext &);
#include "checks/rules/Checks.def"

ArrayRef<Check> allChecks() {
  static constexpr Check Checks[] = {
#define CHECK(Name, Function, Summary) {Name, Summary, Function},
#include "checks/rules/Checks.def"
  };
  return Checks;
}

static std::vector<Gap> listGaps(const ir::Program &P,
                                 const engine::Coverage &Covered) {
  std::vector<Gap> Gaps;
  Gaps.reserve(P.Omissions.size() + Covered.Exhausted.size());
  for (const ir::Omission &Omitted : P.Omissions)
    Gaps.push_back({Omitted.Why == ir::Omission::CompileError
                        ? Gap::Cause::CompileError
                        : Gap::Cause::NeverInstantiated,
                    locate(P, Omitted.Where), Omitted.Message});
  for (const ir::FunctionId Id : Covered.Exhausted)
    Gaps.push_back({Gap::Cause::Budget, locate(P, P.Functions[Id].Where),
                    "'" + P.Functions[Id].Name +
                        "' was not analysed in full: it ran out of budget, and "
                        "some of its calls were skipped"});
  auto Key = [](const Gap &G) { return std::tie(G.Where, G.Message); };
  sort(Gaps, [&](const Gap &A, const Gap &B) { return Key(A) < Key(B); });
  Gaps.erase(unique(Gaps, [&](const Gap &A,
                              const Gap &B) { return Key(A) == Key(B); }),
             Gaps.end());
  return Gaps;
}

Report analyse(const ir::Program &P, ArrayRef<EnabledCheck> Checks) {
  FindingMap Found;
  std::vector<std::any> Memories(Checks.size());
  const engine::Coverage Covered = engine::interpret(P, [&](engine::Trace &T) {
    for (auto [Check, Memory] : zip(Checks, Memories)) {
      RuleContext Context(T, Check, Found, Memory);
      Check.Which->Run(Context);
    }
  });

  Report Result;
  for (Finding &F : make_second_range(Found))
    Result.Findings.push_back(std::move(F));
  sort(Result.Findings, [](const Finding &A, const Finding &B) {
    return std::tie(A.Where, A.Check) < std::tie(B.Where, B.Check);
  });
  Result.Gaps = listGaps(P, Covered);
  for (const ir::Position Where : Covered.Launches)
    Result.Launches.push_back(locate(P, Where));
  sort(Result.Launches);
  Result.Launches.erase(unique(Result.Launches), Result.Launches.end());
  return Result;
}

} // namespace hiptidy
