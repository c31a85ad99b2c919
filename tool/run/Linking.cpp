#include "tool/run/Linking.h"
#include "checks/ir/Serialize.h"
#include "checks/link/Linker.h"
#include "tool/run/Records.h"
#include "tool/support/Compress.h"
#include <set>

using namespace llvm;

namespace hiptidy::driver {

static std::string keyOf(ArrayRef<EnabledCheck> Checks) {
  std::string Key;
  for (const EnabledCheck &C : Checks)
    Key += ir::encode(C.Which->Name.str(), C.Settings);
  return Key;
}

static std::vector<JobResult>
runJobs(ArrayRef<Job> Jobs, ArrayRef<std::string> Profiles, RunContext &Run) {
  const auto KeyOf = [&](size_t I) {
    return ir::encode(Jobs[I].Identity, Profiles[Jobs[I].Profile]);
  };
  std::vector<JobResult> Results(Jobs.size());
  std::vector<size_t> Stale;
  for (size_t I = 0; I < Jobs.size(); ++I)
    if (std::optional<JobResult> Cached = Run.Results.load<JobResult>(KeyOf(I)))
      Results[I] = std::move(*Cached);
    else
      Stale.push_back(I);
  sort(Stale,
       [&](size_t A, size_t B) { return Jobs[A].Weight > Jobs[B].Weight; });
  runInSharedWorkers(
      Stale.size(), Run.Limits,
      [&](size_t I) { return ir::encode(Jobs[Stale[I]].Run()); },
      [&](size_t I, Expected<std::string> Bytes) {
        JobResult &Result = Results[Stale[I]];
        if (!Bytes) {
          Result.Failure = toString(Bytes.takeError());
          return;
        }
        Run.Results.store(KeyOf(Stale[I]), *Bytes);
        ir::Reader Input(*Bytes);
        Input(Result);
      });
  return Results;
}

namespace {
struct Part {
  const Unit *From;
  StringRef Code;
};
} // namespace

static Report analyseProgram(ArrayRef<Part> Parts,
                             const std::vector<std::string> &PrivateHeaders,
                             RunContext &Run) {
  // Units with the same checks and options share a profile.
  std::vector<std::string> Profiles;
  std::vector<ArrayRef<EnabledCheck>> Checks;
  std::vector<uint32_t> ProfileOf;
  std::string Key = ir::encode(PrivateHeaders);
  for (const auto &[U, Code] : Parts) {
    const std::string Own = keyOf(U->Checks);
    ProfileOf.push_back(find(Profiles, Own) - Profiles.begin());
    if (ProfileOf.back() == Profiles.size()) {
      Profiles.push_back(Own);
      Checks.emplace_back(U->Checks);
      Key += Own;
    }
    Key += ir::encode(U->Source, xxh3_64bits(Code), ProfileOf.back());
  }
  if (std::optional<Report> Cached = Run.Results.load<Report>(Key))
    return std::move(*Cached);

  link::Linker Whole;
  std::vector<Gap> Failures;
  for (const auto &[Piece, Profile] : zip_equal(Parts, ProfileOf))
    if (std::optional<ir::Program> P = ir::deserialize(decompress(Piece.Code)))
      Whole.add(std::move(*P), Piece.From->Source, Profile);
    else
      Failures.push_back({Gap::Cause::Failure,
                          {Piece.From->Source},
                          "not analysed: its lowered code cannot be read"});
  Report Result =
      analyse(std::move(Whole).finish(PrivateHeaders), Checks,
              [&](ArrayRef<Job> Jobs) { return runJobs(Jobs, Profiles, Run); });
  append_range(Result.Gaps, Failures);
  if (none_of(Result.Gaps,
              [](const Gap &G) { return G.Why == Gap::Cause::Failure; }))
    Run.Results.store(Key, ir::encode(Result));
  return Result;
}

Reports analyseUnits(const Plan &P, ArrayRef<UnitResult> Lowered,
                     RunContext &Run) {
  Reports Found;
  std::set<std::pair<StringRef, StringRef>> Configured;
  for (const Unit &U : P.Units) {
    Found[U.VariantName];
    Configured.emplace(U.Source, U.VariantName);
  }
  for (auto &[Name, Result] : Found) {
    std::vector<Part> Parts;
    // A file that a configuration does not apply to takes part as it is.
    for (const auto &[U, R] : zip_equal(P.Units, Lowered))
      if (!R.Program.empty() &&
          U.VariantName == (Configured.contains({U.Source, Name}) ? Name : ""))
        Parts.push_back({&U, R.Program});
    Result = analyseProgram(Parts, P.PrivateHeaders, Run);
  }
  return Found;
}

} // namespace hiptidy::driver
