#include "tool/report/Why.h"
#include "checks/comments/NoLint.h"
#include "tool/report/Formats.h"
#include "tool/run/Linking.h"
#include "tool/support/Files.h"
#include "tool/support/Overlay.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace hiptidy::driver;

namespace hiptidy::report {

static std::set<Location> launchesOf(const Reports &Found) {
  std::set<Location> Launches;
  for (const Report &R : make_second_range(Found))
    Launches.insert(R.Launches.begin(), R.Launches.end());
  return Launches;
}

/// The launch in the text that spans \p Line, if any.
static std::optional<LaunchSite> siteAround(const Location &Line,
                                            Workspace &W) {
  for (const LaunchSite &Site :
       findLaunchSites(Line.File, W.Texts.launchMacros()))
    if (Site.Begin.Line <= Line.Line && Line.Line <= Site.End.Line)
      return Site;
  return std::nullopt;
}

bool hasLaunchOrCall(const Location &Line, Workspace &W) {
  return siteAround(Line, W) || callsRuntimeOn(Line);
}

/// The launch or call that the line holds, is a part of, or has the warning
/// for.
std::optional<Location> Question::findSubject(const Reports &Found) {
  const std::vector<Judgement> Judgements = mergeJudgements(Found);
  std::set<Location> Places = launchesOf(Found);
  for (const Judgement &J : Judgements)
    Places.insert(J.Where);
  if (const auto Next = Places.lower_bound(Asked);
      Next != Places.end() && isOnLine(*Next))
    return *Next;
  if (const std::optional<LaunchSite> Site = siteAround(Asked, W))
    if (const auto Next = Places.lower_bound(Site->Begin);
        Next != Places.end() && *Next <= Site->End)
      return *Next;
  for (const Judgement &J : Judgements)
    if (isOnLine(J.Warning))
      return J.Where;
  return std::nullopt;
}

Expected<Reports> Question::analyse(RunContext &Run) {
  Plan Widened = P;
  for (Unit &U : Widened.Units) {
    Expected<const Settings &> S = Config.settingsFor(U.Source);
    if (!S)
      return S.takeError();
    append_range(U.Checks, S->DisabledChecks);
  }
  const auto Analyse = [&] {
    for (Unit &U : Widened.Units)
      for (EnabledCheck &C : U.Checks)
        C.Settings.Why = Asked;
    return analyseUnits(Widened, Lowered, Run);
  };
  Reports Found = Analyse();
  const std::optional<Location> Subject = findSubject(Found);
  if (!Subject || isOnLine(*Subject))
    return Found;
  Asked = {Subject->File, Subject->Line};
  return Analyse();
}

bool Question::isSwitchedOn(StringRef Check) const {
  return any_of(P.Units, [&](const Unit &U) {
    return is_contained(U.ReachableFiles, Asked.File) &&
           any_of(U.Checks, [&](const EnabledCheck &C) {
             return C.Which->Name == Check;
           });
  });
}

static const Finding *findingOf(const Judgement &J, const Reports &Found) {
  for (const Report &R : make_second_range(Found))
    for (const Finding &F : R.Findings)
      if (F.Where == J.Warning && F.Check == J.Check)
        return &F;
  return nullptr;
}

static StringRef describeSuppression(Suppression How) {
  switch (How) {
  case Suppression::NoLint:
    return "a NOLINT comment applies";
  case Suppression::Baseline:
    return "the baseline accepts the finding";
  case Suppression::Unwanted:
    return "the finding is in a file that is excluded, or is not among the "
           "inputs";
  }
  llvm_unreachable("unknown suppression");
}

Question::Entry Question::describe(Judgement J, const Reports &Found,
                                   const Outcome &O) const {
  if (J.Result == Verdict::Safe)
    return {J, Word::Safe};
  const Finding *F =
      J.Result == Verdict::Reported ? findingOf(J, Found) : nullptr;
  if (F) {
    J.Notes.insert(J.Notes.begin(), F->Notes.begin(), F->Notes.end());
    J.Notes.insert(J.Notes.begin(), {F->Where, F->Message});
  }
  if (!isSwitchedOn(J.Check))
    return {J, Word::Silenced, "the check is switched off"};
  if (const auto Hidden = O.Suppressed.find({J.Warning, J.Check});
      F && Hidden != O.Suppressed.end())
    return {J, Word::Silenced, describeSuppression(Hidden->second).str()};
  if (J.Result == Verdict::Reported)
    return {J, Word::Reported};
  if (J.Result == Verdict::Silenced || J.IsFromHint)
    return {J, Word::Silenced, J.Cause};
  if (NoLint::create(userFiles())->silences(J.Where, J.Check))
    return {J, Word::Silenced, describeSuppression(Suppression::NoLint).str()};
  if (J.Result == Verdict::Undecided)
    return {J, Word::Undecided, J.Cause};
  return {J, Word::Strict,
          J.Cause.empty() ? "only --strict judges it" : J.Cause};
}

/// Empty if the line has nothing that could have been analysed.
std::string Question::whyNotAnalysed(const Outcome &O) {
  const std::optional<LaunchSite> Site = siteAround(Asked, W);
  if (!Site && !callsRuntimeOn(Asked))
    return "";
  Expected<const Settings &> S = Config.settingsFor(Asked.File);
  if (!S)
    return toString(S.takeError());
  if (S->excludes(Asked.File))
    return "the file is excluded";
  if (S->Checks.empty())
    return "every check is switched off for the file";
  if (!P.Requested.contains(Asked.File) && none_of(P.Units, [&](const Unit &U) {
        return is_contained(U.ReachableFiles, Asked.File);
      }))
    return "the file is not among the inputs, and none of them includes it";

  bool IsRead = false, IsCompiled = false;
  for (const UnitResult &Result : Lowered)
    for (const Inclusion &Read : Result.Inclusions) {
      if (Read.File != Asked.File)
        continue;
      IsRead = true;
      IsCompiled |= none_of(Read.Skipped, [&](Inclusion::Lines L) {
        return L.First <= Asked.Line && Asked.Line <= L.Last;
      });
    }
  if (IsRead && !IsCompiled) {
    const std::vector<std::string> Macros =
        macrosDeciding(TokenizedFile(Asked.File), Asked.Line, 0);
    return "it is in an excluded #if block" +
           (Macros.empty() ? ""
                           : ", which depends on " + join(Macros, ", ") +
                                 "; --also-define analyses other settings");
  }
  for (const LostLaunch &L : O.Launches.Lost)
    if (Site && L.Where == Site->Where)
      return ("this launch is " + ReasonNames[L.Why].Phrase).str();
  if (!O.Complete.contains(Asked.File) && O.isIncomplete())
    return "the file has errors";
  return "no check looks at this call, or no entry point reaches it";
}

Question::Answer Question::answer(const Reports &Found, const Outcome &O,
                                  raw_ostream &OS) {
  std::map<std::pair<Location, std::string>, Judgement> Here;
  // A check that says nothing of an analysed launch has no fault to find in it.
  for (const Location &Where : launchesOf(Found))
    if (isOnLine(Where))
      for (const Check &C : allChecks())
        Here[{Where, C.Name.str()}] = {Where, C.Name.str(), Verdict::Safe};
  for (const Judgement &J : mergeJudgements(Found))
    if (isOnLine(J.Where))
      Here[{J.Where, J.Check}] = J;

  const std::string Line =
      printable(displayPath(Asked.File)) + ":" + utostr(Asked.Line);
  if (Here.empty()) {
    const std::string Reason = whyNotAnalysed(O);
    OS << Line << ": "
       << (Reason.empty() ? "there is no launch or HIP call on this line"
                          : "not analysed: " + printable(Reason))
       << '\n';
    return Answer::NotAnalysed;
  }

  std::vector<Entry> Entries;
  Entries.reserve(Here.size());
  for (const Judgement &J : make_second_range(Here))
    Entries.push_back(describe(J, Found, O));
  sort(Entries, [](const Entry &A, const Entry &B) {
    const auto Key = [](const Entry &E) {
      return std::tuple(E.Of.Where.Column, E.Said, E.Of.Notes.empty(),
                        StringRef(E.Of.Check));
    };
    return Key(A) < Key(B);
  });
  constexpr StringRef Words[] = {"reported", "undecided", "silenced", "strict",
                                 "safe"};
  // Several checks rest on the same facts, which are given once.
  std::set<std::tuple<unsigned, Location, StringRef>> Given;
  for (const auto &[J, Said, Reason] : Entries) {
    OS << Line << ':' << J.Where.Column << ": " << J.Check << ": "
       << Words[to_underlying(Said)] << (Reason.empty() ? "" : ": ")
       << printable(Reason) << '\n';
    for (const Note &N : J.Notes)
      if (Given.emplace(J.Where.Column, N.Where, N.Message).second)
        writeDiagnostic(N.Where, Notice::Note, N.Message, OS << "  ");
  }
  return is_contained(map_range(Entries, std::mem_fn(&Entry::Said)),
                      Word::Reported)
             ? Answer::Reported
             : Answer::Quiet;
}

} // namespace hiptidy::report
