#include "tool/report/Outcome.h"
#include "checks/comments/NoLint.h"
#include "tool/support/Files.h"
#include "tool/support/Overlay.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace hiptidy::driver;

namespace hiptidy::report {
namespace {

class Merger {
public:
  Merger(const Plan &P, ArrayRef<UnitResult> Results, const Reports &Found)
      : P(P), Results(Results), Found(Found) {}

  Error collectFiles(Configuration &Config);
  void addErrors(bool All);
  void addGaps();
  void addUnmatchedModels();
  void addFindings();
  void addVerdicts();
  Outcome finish(SourceTexts &Texts);

private:
  void addErrorsOf(const Unit &U, const UnitResult &R, bool All);
  bool isSwitchedOff(StringRef Check, StringRef File) const;
  bool isWanted(const Finding &F) const;
  bool silences(const Location &Where, StringRef Check) {
    return Comments->silences(Where, Check);
  }

  const Plan &P;
  ArrayRef<UnitResult> Results;
  const Reports &Found;
  std::unique_ptr<NoLint> Comments = NoLint::create(userFiles());
  /// The user's files that the run is about, and those that it must leave out.
  std::set<std::string> Files;
  std::set<std::string> Excluded;
  /// The files that were asked for, and the sources that include one.
  std::set<std::string> Affected;
  /// The units that the run is about, by their source.
  StringMap<const Unit *> Sources;
  std::vector<Problem> Errors, CompileErrors;
  Outcome Out;
};

} // namespace

/// Whether \p Header belongs to a library that a machine with no ROCm lacks.
/// Code that parses without such a header does not depend on it.
static bool isOptionalLibrary(StringRef Header) {
  static const Regex Library(
      "^((hip|roc|cu)(blas|blaslt|fft|rand|solver|sparse|tensor|wmma|prim)|"
      "(hip)?cub|thrust|miopen|cudnn|[rn]ccl|roctracer|roctx|rocprofiler|"
      "rocm_smi|amd_smi|nvtx3|nvToolsExt|nvml|mpi|omp)[-_./]",
      Regex::IgnoreCase);
  return Library.match(Header);
}

Error Merger::collectFiles(Configuration &Config) {
  Files = Affected = P.Requested;
  for (const auto &[U, R] : zip_equal(P.Units, Results)) {
    Expected<const Settings &> S = Config.settingsFor(U.Source);
    if (!S)
      return S.takeError();
    const auto Add = [&](const std::string &File) {
      if (Files.contains(File) || Excluded.contains(File))
        return;
      if (S->excludes(File))
        Excluded.insert(File);
      else if (!U.IsContext)
        Files.insert(File);
    };
    if (!U.IsContext)
      Sources[U.Source] = &U;
    if (any_of(U.ReachableFiles, [&](const std::string &File) {
          return P.Requested.contains(File);
        }))
      Affected.insert(U.Source);
    for (const Inclusion &V : R.Inclusions)
      Add(V.File);
    // A worker that died did not say which headers it would have read.
    if (R.Inclusions.empty())
      for_each(U.ReachableFiles, Add);
  }
  return Error::success();
}

void Merger::addErrorsOf(const Unit &U, const UnitResult &R, bool All) {
  constexpr size_t ErrorsShown = 5;
  // A baseline can accept the errors of a file of which a part was analysed.
  std::vector<Problem> &UnitErrors = R.Program.empty() ? Errors : CompileErrors;
  for (const auto &[Where, Name] : R.Missing) {
    const Location Place = Where.File.empty() ? Location{U.Source} : Where;
    if (R.Errors.empty() && isOptionalLibrary(Name)) {
      Out.Notices.push_back({Place, Notice::Note,
                             "'" + Name +
                                 "' was not found; code that needs none of it "
                                 "was analysed without it"});
      continue;
    }
    UnitErrors.push_back({Place, "'" + Name + "' file not found"});
    Out.MissingHeaders.insert(Name);
  }
  const ArrayRef<Problem> Shown =
      ArrayRef(R.Errors).take_front(All ? R.Errors.size() : ErrorsShown);
  append_range(UnitErrors, Shown);
  if (Shown.size() < R.Errors.size())
    UnitErrors.push_back({{U.Source},
                          std::to_string(R.Errors.size()) +
                              " compile errors in all; --verbose shows them"});
  else if (any_of(Shown,
                  [&](const Problem &E) { return E.Where.File != U.Source; }))
    UnitErrors.push_back({{U.Source}, "what it includes has compile errors"});
}

void Merger::addErrors(bool All) {
  Out.Complete = P.Requested;
  for (const Problem &Failure : P.Problems) {
    Errors.push_back(Failure);
    Out.Complete.erase(Failure.Where.File);
  }
  for (const auto &[U, R] : zip_equal(P.Units, Results)) {
    if (U.IsContext) {
      if (R.Errors.empty())
        continue;
      Out.Complete.erase(U.Source);
      Out.Notices.push_back(
          {{U.Source},
           Notice::Note,
           "calls into and out of this file may not have been followed: " +
               R.Errors.front().Message});
      continue;
    }
    const size_t Before = Errors.size() + CompileErrors.size();
    addErrorsOf(U, R, All);
    if (Errors.size() + CompileErrors.size() == Before)
      continue;
    for (const std::string &File : U.ReachableFiles)
      Out.Complete.erase(File);
    if (!U.VariantName.empty())
      Out.Notices.push_back({{U.Source},
                             Notice::Note,
                             "it has errors with '" + U.VariantName + "'"});
    if (!U.Database.empty() && U.Origin != CommandOrigin::Exact)
      Out.Notices.push_back(
          {{U.Source},
           Notice::Note,
           displayPath(U.Database) +
               " has no command for this file, so its flags were guessed"});
  }
}

void Merger::addGaps() {
  std::set<Location> Analysed;
  for (const Report &R : make_second_range(Found))
    Analysed.insert(R.Launches.begin(), R.Launches.end());
  // addErrors() has given one note for each context unit with errors.
  StringSet<> Parsed;
  for (const Unit *U : make_second_range(Sources))
    Parsed.insert(U->ReachableFiles.begin(), U->ReachableFiles.end());
  for (const std::string &File : Files)
    if (!P.Requested.contains(File))
      Parsed.insert(File);
  for (const Report &R : make_second_range(Found))
    for (const Gap &G : R.Gaps) {
      const bool Unused = G.Why == Gap::Cause::NeverInstantiated;
      const bool Waivable = Unused || G.Why == Gap::Cause::Budget;
      const bool InContext = !Parsed.contains(G.Where.File);
      if (Excluded.contains(G.Where.File) ||
          (InContext && (Unused || G.Why == Gap::Cause::CompileError)) ||
          (Unused && Analysed.contains(G.Where)))
        continue;
      // Few sources instantiate every template in the headers they include.
      const bool Harmless =
          ((Unused || InContext) && !P.Requested.contains(G.Where.File)) ||
          (Waivable && any_of(allChecks(), [&](const Check &C) {
             return silences(G.Where, C.Name);
           }));
      Out.Notices.push_back(
          {G.Where, Harmless ? Notice::Note : Notice::Error, G.Message,
           !Harmless && (Waivable || G.Why == Gap::Cause::CompileError)});
    }
}

void Merger::addUnmatchedModels() {
  std::vector<std::string> Matched;
  for (const UnitResult &R : Results)
    append_range(Matched, R.MatchedModels);
  std::set<const models::ModelSet *> Seen;
  for (const Unit &U : P.Units)
    if (!U.IsContext && Seen.insert(U.Models.get()).second)
      for (const std::string &Message : U.Models->describeUnmatched(Matched))
        Out.Notices.push_back({{}, Notice::Note, Message});
}

bool Merger::isSwitchedOff(StringRef Check, StringRef File) const {
  const Unit *Home = Sources.lookup(File);
  return Home && none_of(Home->Checks, [&](const EnabledCheck &C) {
           return C.Which->Name == Check;
         });
}

/// A change to one file can cause a finding in another, which then has a note
/// in the first, or in a source that includes the first.
bool Merger::isWanted(const Finding &F) const {
  if (Excluded.contains(F.Where.File) || isSwitchedOff(F.Check, F.Where.File))
    return false;
  return Files.contains(F.Where.File) || any_of(F.Notes, [&](const Note &N) {
           return Affected.contains(N.Where.File);
         });
}

void Merger::addFindings() {
  struct Merged {
    Finding First;
    SmallSetVector<StringRef, 2> Variants;
  };
  std::map<std::pair<Location, StringRef>, Merged> Unique;
  for (const auto &[VariantName, R] : Found)
    for (const Finding &F : R.Findings) {
      if (!isWanted(F)) {
        Out.Suppressed[{F.Where, F.Check}] = Suppression::Unwanted;
        continue;
      }
      auto &[First, Variants] =
          Unique.try_emplace({F.Where, F.Check}, Merged{F}).first->second;
      Variants.insert(VariantName);
      // A fix must be right for every configuration.
      if (First.Fix != F.Fix)
        First.Fix.clear();
    }
  for (auto &Entry : Unique) {
    Finding &F = Entry.second.First;
    const auto &Variants = Entry.second.Variants;
    if (Comments->silences(F)) {
      ++Out.Silenced;
      Out.Suppressed[{F.Where, F.Check}] = Suppression::NoLint;
      continue;
    }
    if (!Variants.contains(""))
      F.Notes.push_back(
          {F.Where, "found only with '" + join(Variants, "' or '") + "'"});
    erase_if(Out.Findings.emplace_back(F).Notes,
             [&](const Note &N) { return silences(N.Where, F.Check); });
  }
}

std::vector<Judgement> mergeJudgements(const Reports &Found) {
  std::vector<Judgement> All;
  for (const Report &R : make_second_range(Found))
    append_range(All, R.Judgements);
  sort(All, [](const Judgement &A, const Judgement &B) {
    return std::tie(A.Where, A.Check, B.Result, A.Cause) <
           std::tie(B.Where, B.Check, A.Result, B.Cause);
  });
  All.erase(unique(All,
                   [](const Judgement &A, const Judgement &B) {
                     return A.Where == B.Where && A.Check == B.Check;
                   }),
            All.end());
  return All;
}

void Merger::addVerdicts() {
  std::vector<Judgement> All = mergeJudgements(Found);
  // Code whose fault the target rules out is safe on that target.
  erase_if(All, [&](const Judgement &J) {
    return !Files.contains(J.Where.File) ||
           isSwitchedOff(J.Check, J.Where.File) ||
           J.Result == Verdict::Silenced;
  });
  std::map<Location, Verdict> Worst;
  for (const Judgement &J : All)
    Worst[J.Where] = std::max(Worst[J.Where], J.Result);
  for (Judgement &J : All)
    if (J.Result == Verdict::Undecided &&
        Worst[J.Where] == Verdict::Undecided && !silences(J.Where, J.Check))
      Out.Undecided.push_back(std::move(J));

  std::set<Location> Launches;
  for (const Report &R : make_second_range(Found))
    Launches.insert(R.Launches.begin(), R.Launches.end());
  for (const Location &Where : Launches) {
    if (!Files.contains(Where.File))
      continue;
    const Verdict Result = Worst[Where];
    Out.LaunchVerdicts[Where] = Result;
    Out.Verdicts.Safe += Result == Verdict::Safe;
    Out.Verdicts.Strict += Result == Verdict::Strict;
    Out.Verdicts.Undecided += Result == Verdict::Undecided;
    Out.Verdicts.Reported += Result == Verdict::Reported;
  }
}

Outcome Merger::finish(SourceTexts &Texts) {
  for (const auto &[Where, Message] : Comments->Errors)
    Errors.push_back({Where, Message});
  for (const auto &[Where, Message] : Errors)
    Out.Notices.push_back({Where, Notice::Error, Message});
  for (const auto &[Where, Message] : CompileErrors)
    Out.Notices.push_back({Where, Notice::Error, Message, /*Waivable=*/true});
  for (const auto &[Where, Message] : P.Warnings)
    Out.Notices.push_back({Where, Notice::Warning, Message});
  sort(Out.Notices);
  Out.Notices.erase(unique(Out.Notices), Out.Notices.end());
  Out.Launches = countLaunches(Files, P.Units, Results, Found, Texts);
  StringSet<> Context;
  for (const Unit &U : P.Units)
    if (U.IsContext)
      Context.insert(U.Source);
  Out.Parsed = Sources.size();
  Out.Context = Context.size();
  Out.Excluded = P.Excluded;
  Out.Unrelated = P.Unrelated;
  return std::move(Out);
}

Expected<Outcome> merge(const Plan &P, ArrayRef<UnitResult> Results,
                        const Reports &Found, Configuration &Config,
                        Workspace &W, bool AllErrors) {
  Merger M(P, Results, Found);
  if (Error E = M.collectFiles(Config))
    return E;
  M.addErrors(AllErrors);
  M.addGaps();
  M.addUnmatchedModels();
  M.addFindings();
  M.addVerdicts();
  return M.finish(W.Texts);
}

std::string DiffCounts::describe() const {
  constexpr size_t ShortHash = 10;
  std::string Text =
      "since " + (Base.empty() ? "the start" : Base.substr(0, ShortHash)) +
      ", " + utostr(Fixed) + " fixed and " + utostr(Old) + " old and not shown";
  if (OldErrors)
    Text += "; old errors given as notes: " + utostr(OldErrors);
  return Text;
}

size_t Outcome::undecidedPlaces() const {
  const auto Places = map_range(Undecided, std::mem_fn(&Judgement::Where));
  return std::set<Location>(Places.begin(), Places.end()).size();
}

bool Outcome::isIncomplete() const {
  return any_of(Notices,
                [](const Notice &N) { return N.Severity == Notice::Error; });
}

} // namespace hiptidy::report
