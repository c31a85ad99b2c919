#include "tool/diff/Change.h"
#include "tool/diff/Matching.h"
#include "tool/run/Linking.h"
#include "tool/support/Files.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace hiptidy::driver;
using namespace hiptidy::report;

namespace hiptidy::diff {
namespace {

struct BaseRun {
  Outcome O;
  std::vector<Specimen> Findings;
};

} // namespace

/// The files that a plan's findings can be in.
static std::set<std::string> filesOf(const Plan &P) {
  std::set<std::string> Files = P.Requested;
  for (const Unit &U : P.Units)
    if (!U.IsContext)
      Files.insert(U.ReachableFiles.begin(), U.ReachableFiles.end());
  return Files;
}

/// The files that the plan for the base leaves out, although the work tree's
/// findings may have been in them.
static std::set<std::string> findOmitted(const Plan &P, const Revision &Base,
                                         const Outcome &Now) {
  std::set<std::string> Files;
  for (const Finding &F : Now.Findings)
    Files.insert(F.Where.File);
  // A file that is new may be one of the deleted ones under another name.
  const auto IsNew = [](const auto &At) { return !isUserFile(At.Where.File); };
  if (any_of(Now.Findings, IsNew) || any_of(Now.Notices, IsNew))
    for (const std::string &File : make_first_range(Base.Files))
      if (kindOf(File) != FileKind::Other && !sys::fs::exists(File))
        Files.insert(File);
  const std::set<std::string> Planned = filesOf(P);
  std::erase_if(Files, [&](const std::string &File) {
    return Planned.contains(File) || !isUserFile(File);
  });
  return Files;
}

static Expected<BaseRun> analyse(const Revision &Base, const WorkTreeRun &Now,
                                 RunContext &Run) {
  const ScopedOverlay Older(Base.Files);
  const auto Config = cantFail(Configuration::create(Now.Overrides));
  Inputs Given = Now.Inputs;
  erase_if(Given.Paths,
           [](StringRef Path) { return !userFiles()->exists(Path); });
  Workspace W;
  Plan P;
  if (Error E = makePlan(Given, *Config, W).moveInto(P))
    return E;
  if (const auto Omitted = findOmitted(P, Base, Now.O); !Omitted.empty()) {
    append_range(Given.Paths, Omitted);
    if (Error E = makePlan(Given, *Config, W).moveInto(P))
      return E;
  }
  const std::vector<UnitResult> Results = lowerUnits(P.Units, W, Run, [] {});
  BaseRun Then;
  if (Error E = merge(P, Results, analyseUnits(P, Results, Run), *Config, W,
                      Now.AllErrors)
                    .moveInto(Then.O))
    return E;
  Then.Findings = collectSpecimens(Then.O.Findings);
  return Then;
}

/// The findings that are shown, then those under NOLINT, which are not fixed.
static std::vector<Finding> withSilenced(const WorkTreeRun &Now) {
  std::vector<Finding> All = Now.O.Findings;
  auto Hidden = Now.O.Suppressed;
  for (const Report &R : make_second_range(Now.Found))
    for (const Finding &F : R.Findings)
      if (const auto Entry = Hidden.extract({F.Where, F.Check});
          Entry && Entry.mapped() == Suppression::NoLint)
        All.push_back(F);
  return All;
}

/// Whether a finding in \p File would have been reported, were it still there.
static bool wasSearched(const std::string &File, const WorkTreeRun &Now,
                        const std::set<std::string> &Searched) {
  if (!sys::fs::exists(File))
    return any_of(Now.Inputs.Paths, [&](StringRef Path) {
      return isWithin(File, canonicalPath(Path));
    });
  return Searched.contains(File);
}

static void compareGaps(const Outcome &Then, const WorkTreeRun &Now,
                        FileNamer NameOf, Change &C) {
  std::map<std::array<StringRef, 3>, int> Left;
  for (const Judgement &J : Then.Undecided)
    ++Left[{NameOf(J.Where.File), J.Check, J.Cause}];
  for (const Judgement &J : Now.O.Undecided)
    if (Left[{NameOf(J.Where.File), J.Check, J.Cause}]-- > 0)
      C.OldUndecided.emplace(J.Where, J.Check);

  // With nothing to parse, the errors are about the command, not the code.
  if (Now.P.Units.empty())
    return;
  // An old gap is new again if it hides a launch that it did not hide before.
  StringMap<int> NewlyLost;
  for (const auto &[O, Sign] : {std::pair(&Then, -1), std::pair(&Now.O, 1)})
    for (const LostLaunch &L : O->Launches.Lost)
      if (L.Why != LostLaunch::ExcludedBlock &&
          L.Why != LostLaunch::NotHostCode)
        NewlyLost[NameOf(L.Where.File)] += Sign;
  for (const Notice &N : Then.Notices)
    if (N.Severity == Notice::Error)
      ++Left[{NameOf(N.Where.File), N.Message}];
  for (const Notice &N : Now.O.Notices)
    if (const StringRef File = NameOf(N.Where.File);
        N.Severity == Notice::Error && NewlyLost[File] <= 0 &&
        Left[{File, N.Message}]-- > 0)
      C.OldErrors.insert(N);
}

Change Change::between(const Revision &Base, const WorkTreeRun &Now,
                       RunContext &Run) {
  Change C{.Counts = {Base.Commit}};
  Expected<BaseRun> Then = analyse(Base, Now, Run);
  if (!Then) {
    C.Failure = toString(Then.takeError());
    return C;
  }
  const auto NameOf = [&](const std::string &File) {
    const auto Changed = Base.Files.find(File);
    const bool IsInBoth = Changed == Base.Files.end() ||
                          (Changed->second && sys::fs::exists(File));
    return IsInBoth ? StringRef(File) : "";
  };
  compareGaps(Then->O, Now, NameOf, C);

  std::vector<Specimen> Findings = collectSpecimens(withSilenced(Now));
  match(Then->Findings, Findings, NameOf);
  for (const Specimen &S : Findings)
    if (S.IsOld)
      C.OldFindings.emplace(S.Of.Where, S.Of.Check);
  // A finding that a new error hides is not fixed.
  std::set<std::string> Searched = filesOf(Now.P);
  for (const Notice &N : Now.O.Notices)
    if (N.Severity == Notice::Error && !C.OldErrors.contains(N))
      Searched.erase(N.Where.File);
  C.Counts.Fixed = count_if(Then->Findings, [&](const Specimen &S) {
    return !S.IsMatched && wasSearched(S.Of.Where.File, Now, Searched);
  });
  return C;
}

void Change::apply(Outcome &O) const {
  O.Diff = Counts;
  O.Diff->Old = std::erase_if(O.Findings, [&](const Finding &F) {
    return OldFindings.contains({F.Where, F.Check});
  });
  std::erase_if(O.Undecided, [&](const Judgement &J) {
    return OldUndecided.contains({J.Where, J.Check});
  });
  for (Notice &N : O.Notices)
    if (OldErrors.contains(N)) {
      N.Severity = Notice::Note;
      N.Waivable = false;
      ++O.Diff->OldErrors;
    }
  if (!Failure.empty())
    O.Notices.push_back(
        {{},
         Notice::Warning,
         "the base cannot be analysed, so every finding counts as new: " +
             Failure});
}

} // namespace hiptidy::diff
