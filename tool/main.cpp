// The hip-tidy command: plans, analyses, reports, and chooses the exit status.

#include "checks/diagnostics/Grouping.h"
#include "checks/ir/Print.h"
#include "checks/ir/Serialize.h"
#include "tool/CommandLine.h"
#include "tool/companions/Companions.h"
#include "tool/diff/Change.h"
#include "tool/report/Baseline.h"
#include "tool/report/Fixer.h"
#include "tool/report/Formats.h"
#include "tool/report/Pages.h"
#include "tool/report/Summary.h"
#include "tool/report/Why.h"
#include "tool/run/Linking.h"
#include "tool/support/Compress.h"
#include "tool/support/Files.h"
#include "tool/support/Signals.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/WithColor.h"

#ifdef HIP_TIDY_HAS_LSP
#include "tool/lsp/Server.h"
#endif

using namespace llvm;
using namespace hiptidy;
using namespace hiptidy::driver;
using namespace hiptidy::report;

namespace {

enum ExitStatus { Clean = 0, HasFindings = 1, Incomplete = 2 };

/// Ends the run on an error that no later step can work around.
const ExitOnError OrExit("hip-tidy: error: ", Incomplete);

} // namespace

static void listChecks(Configuration &Config) {
  const Settings &Here =
      OrExit(Config.settingsFor(joinPath(currentDirectory(), "any")));
  size_t Width = 0;
  for (const Check &C : allChecks())
    Width = std::max(Width, C.Name.size());
  for (const EnabledCheck &C : Here.Checks)
    outs() << left_justify(C.Which->Name, Width + 2) << C.Which->Summary
           << '\n';
}

static void explain(StringRef Name) {
  const auto *Found =
      find_if(allChecks(), [&](const Check &C) { return C.Name == Name; });
  if (Found == allChecks().end())
    OrExit(createStringError(
        "--explain: there is no check '" + Name + "'" +
        didYouMean(nearestName(
            Name, to_vector(map_range(allChecks(), [](const Check &C) {
              return StringRef(C.Name);
            }))))));
  outs() << pageOf(*Found).rtrim() << '\n';
}

/// Returns whether text is decorated with source excerpts.
static bool setUpColours(CommandLine::Colour When) {
  using enum CommandLine::Colour;
  const bool Declined = !sys::Process::GetEnv("NO_COLOR").value_or("").empty();
  for (raw_fd_ostream *OS : {&outs(), &errs()})
    OS->enable_colors(When == Always ||
                      (When == Auto && !Declined && OS->has_colors()));
  return When == Always || (When == Auto && outs().is_displayed());
}

static void writeFindings(const Outcome &O, const CommandLine &Line,
                          StringRef Root) {
  const bool Excerpts = setUpColours(Line.Colours);
  switch (Line.Output) {
  case CommandLine::Format::Text:
    return writeText(O, Excerpts, outs());
  case CommandLine::Format::Json:
    return writeJson(O, outs());
  case CommandLine::Format::Sarif:
    return writeSarif(O, Root, outs());
  case CommandLine::Format::GitHub:
    return writeGitHub(O, Root, outs());
  case CommandLine::Format::GitLab:
    return writeGitLab(O, Root, outs());
  case CommandLine::Format::Html:
    return writeHtml(O, Root, outs());
  }
}

static std::vector<UnitResult> lower(ArrayRef<Unit> Units, Workspace &W,
                                     RunContext &Run) {
  Progress Bar(Units.size(), errs());
  return lowerUnits(Units, W, Run, [&] { Bar.advance(); });
}

/// Parses one shard's files into the cache. Their errors are not shown, since
/// the final run reports them.
static ExitStatus lowerShare(const CommandLine &Line, Configuration &Config,
                             RunContext &Run) {
  Workspace W;
  const Plan P = OrExit(makePlan(Line.Inputs, Config, W));
  const std::vector<Unit> Share = Line.Share->shareOf(P.Units);
  lower(Share, W, Run);
  errs() << "hip-tidy: shard " << Line.Share->Index << '/' << Line.Share->Count
         << " has " << Share.size() << " of " << P.Units.size() << " files\n";
  return Run.Results.failure().empty() ? Clean : Incomplete;
}

static ExitStatus dumpIr(const CommandLine &Line, Configuration &Config,
                         RunContext &Run) {
  Workspace W;
  const Plan P = OrExit(makePlan(Line.Inputs, Config, W));
  const std::vector<UnitResult> Results = lower(P.Units, W, Run);
  for (const auto &[U, Result] : zip_equal(P.Units, Results)) {
    if (P.Units.size() > 1)
      outs() << "; " << displayPath(U.Source) << '\n';
    if (const auto Program = ir::deserialize(decompress(Result.Program)))
      ir::print(*Program, outs());
  }
  outs().flush();
  const Outcome O = OrExit(merge(P, Results, {}, Config, W, Line.Verbose));
  writeNotices(O, errs());
  return O.isIncomplete() ? Incomplete : Clean;
}

static ExitStatus answer(Question &Why, const Reports &Found, const Outcome &O,
                         const CommandLine &Line) {
  setUpColours(Line.Colours);
  const Question::Answer Said = Why.answer(Found, O, outs());
  outs().flush();
  writeNotices(O, errs());
  if (Said == Question::Answer::NotAnalysed || O.isIncomplete())
    return Incomplete;
  return Said == Question::Answer::Reported ? HasFindings : Clean;
}

static ExitStatus analyseInputs(const CommandLine &Line, Configuration &Config,
                                RunContext &Run) {
  Workspace W;
  const std::string First = canonicalPath(Line.Inputs.Paths.front());
  const Project &Tree = sys::fs::is_directory(First) ? W.Trees.containing(First)
                                                     : W.projectOf(First);
  // A damaged baseline is found before the work, not after it.
  const bool Writing = !Line.NewBaseline.empty();
  std::optional<Baseline> Accepted;
  if (Writing || !Line.Baseline.empty())
    Accepted = OrExit(Baseline::read(Writing ? Line.NewBaseline : Line.Baseline,
                                     Tree, /*MayBeNew=*/Writing));
  std::optional<diff::Revision> Base;
  if (!Line.Diff.empty())
    Base = ExitOnError("hip-tidy: error: --diff: ",
                       Incomplete)(diff::findMergeBase(Tree, Line.Diff));

  const Plan P = OrExit(makePlan(Line.Inputs, Config, W));
  std::optional<Fixer> Fixes;
  if (Line.Fix)
    Fixes = OrExit(Fixer::watch(P, Config));
  const std::vector<UnitResult> Results = lower(P.Units, W, Run);
  if (Line.Verbose)
    for (const auto &[U, Result] : zip_equal(P.Units, Results))
      writeInference(U, Result, W.projectOf(U.Source).root(), errs());

  std::optional<Question> Why;
  if (Line.Why)
    Why.emplace(*Line.Why, P, Results, Config, W);
  const Reports Found =
      Why ? OrExit(Why->analyse(Run)) : analyseUnits(P, Results, Run);
  // A baseline accepts errors one by one, so that it does not hide a new one.
  const bool AllErrors = Line.Verbose || Accepted;
  Outcome O = OrExit(merge(P, Results, Found, Config, W, AllErrors));
  if (Writing)
    OrExit(Accepted->update(O, P));
  // The comparison and the baseline must each see all findings, or they would
  // take the missing ones for fixed.
  std::optional<diff::Change> Changed;
  if (Base)
    Changed = diff::Change::between(
        *Base, {Line.Inputs, Line.Overrides, P, Found, O, Line.Verbose}, Run);
  if (Accepted)
    Accepted->apply(O, P);
  if (Changed)
    Changed->apply(O);
  if (Why)
    return answer(*Why, Found, O, Line);
  O.Findings = groupByGrid(std::move(O.Findings));
  if (Line.FailOnUndecided && !O.Undecided.empty())
    O.Notices.push_back(
        {{},
         Notice::Error,
         "not everything was decided, and --fail-on-undecided is given"});
  writeFindings(O, Line, Tree.root());
  outs().flush();
  // Excerpts and fingerprints are of the text that was analysed.
  if (Fixes)
    Fixes->apply(O, [&](const EditedFiles &Edited) {
      return tryEdits(Edited, P, Results, W, Run);
    });
  if (Line.Verbose || Line.FailOnUndecided)
    writeUndecided(O, errs());
  writeSummary(O, Line.Verbose, errs());
  if (O.Diff)
    errs() << "hip-tidy: " << O.Diff->describe() << '\n';
  if (!Line.Companions.empty())
    OrExit(companions::emitCompanions(O.Findings, Line.Companions, errs()));
  if (O.isIncomplete())
    return Incomplete;
  return O.Findings.empty() ? Clean : HasFindings;
}

static RunContext contextFor(const CommandLine &Line) {
  return {.Limits = Line.Limits,
          .Results = Cache(Line.Cache),
          .TakesShortcuts = Line.TakesShortcuts};
}

static ExitStatus serve([[maybe_unused]] const CommandLine &Line) {
#ifdef HIP_TIDY_HAS_LSP
  // The protocol prescribes status 1 for a client that skips the shutdown.
  ExitOnError("hip-tidy: error: ", 1)(editor::serve(
      {Line.Inputs, Line.Overrides, contextFor(Line), Line.Baseline}));
#else
  OrExit(createStringError("--lsp: this build has no language server, which "
                           "needs LLVM 22 or later"));
#endif
  return Clean;
}

static ExitStatus run(const CommandLine &Line, Configuration &Config) {
  RunContext Run = contextFor(Line);
  const ExitStatus Status = Line.Share    ? lowerShare(Line, Config, Run)
                            : Line.DumpIr ? dumpIr(Line, Config, Run)
                                          : analyseInputs(Line, Config, Run);
  Run.Results.prune();
  Run.Prefixes.prune();
  if (!Run.Results.failure().empty())
    (Line.Share ? WithColor::error(errs(), "hip-tidy")
                : WithColor::warning(errs(), "hip-tidy"))
        << "cannot write to the cache: " << Run.Results.failure() << '\n';
  return Status;
}

int main(int Count, const char **Words) {
  setUpProcess(Incomplete);
  const std::optional<CommandLine> Line =
      parseCommandLine({Words, Words + Count});
  if (!Line)
    return Incomplete;
  const std::unique_ptr<Configuration> Config =
      OrExit(Configuration::create(Line->Overrides));

  ExitStatus Status = Clean;
  switch (Line->Do) {
  case CommandLine::Action::Analyse:
    Status = run(*Line, *Config);
    break;
  case CommandLine::Action::Serve:
    Status = serve(*Line);
    break;
  case CommandLine::Action::ListChecks:
    listChecks(*Config);
    break;
  case CommandLine::Action::Explain:
    explain(Line->Explain);
    break;
  case CommandLine::Action::Version:
    outs() << "hip-tidy " HIP_TIDY_VERSION " (LLVM " LLVM_VERSION_STRING ")\n";
    break;
  case CommandLine::Action::Help:
    break;
  }

  outs().flush();
  if (const std::error_code EC = outs().error())
    OrExit(createStringError("cannot write the output: " + EC.message()));
  return Status;
}
