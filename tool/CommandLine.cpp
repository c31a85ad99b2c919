#include "tool/CommandLine.h"
#include "tool/support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace hiptidy {
namespace {

using Format = CommandLine::Format;
using Colour = CommandLine::Colour;

constexpr const char *Overview =
    "finds mistakes in the host side of HIP programs\n\n"
    "Exit status: 0 if everything was analysed and is clean, 1 for findings, "
    "2\n"
    "for wrong usage or if something could not be analysed.\n";

struct Switches {
  cl::list<std::string> Paths{cl::Positional,
                              cl::desc("FILE|DIR... [-- compiler flags]")};
  cl::opt<std::string> Database{
      "p", cl::value_desc("dir"),
      cl::desc("Read the compile database in this directory")};
  cl::list<std::string> Checks{
      "checks", cl::value_desc("globs"),
      cl::desc(
          "Select checks, as in clang-tidy: 'hip-grid-*,-hip-grid-empty'")};
  cl::opt<bool> Strict{"strict", cl::desc("Report suspicions too")};
  cl::opt<std::string> HipVersion{
      "hip-version", cl::value_desc("release"),
      cl::desc("Target one release (7.2) or all from one on (7.2+)")};
  cl::list<std::string> Gpu{
      "gpu", cl::value_desc("list"),
      cl::desc("Target only these GPUs: gfx942,gfx1201,nvidia")};
  cl::opt<bool> AssumeCaptured{
      "assume-captured",
      cl::desc("Assume that streams from callers may be capturing")};
  cl::list<std::string> Exclude{"exclude", cl::value_desc("glob"),
                                cl::desc("Leave out these paths")};
  cl::list<std::string> AlsoDefine{
      "also-define", cl::value_desc("macros"),
      cl::desc("Analyse this configuration too: 'A,B=2,!C'")};
  cl::opt<bool> SkipUnrelated{
      "skip-unrelated",
      cl::desc("Pass over named files that hold no HIP code")};
  cl::opt<bool> WholeProject{
      "whole-project",
      cl::desc("Follow calls from and into the project's other files")};
  cl::opt<Format> Output{
      "format", cl::desc("What to write to standard output"),
      cl::values(clEnumValN(Format::Text, "text", "as a compiler (default)"),
                 clEnumValN(Format::Json, "json", "JSON"),
                 clEnumValN(Format::Sarif, "sarif", "SARIF 2.1.0"),
                 clEnumValN(Format::GitHub, "github", "GitHub annotations"),
                 clEnumValN(Format::GitLab, "gitlab", "GitLab's Code Quality"),
                 clEnumValN(Format::Html, "html", "one page to read"))};
  cl::opt<Colour> Colours{
      "color", cl::desc("When to show colour and source excerpts"),
      cl::values(clEnumValN(Colour::Auto, "auto", "on a terminal (default)"),
                 clEnumValN(Colour::Always, "always", "on a pipe too"),
                 clEnumValN(Colour::Never, "never", "not at all"))};
  cl::opt<bool> Fix{"fix", cl::desc("Edit the files where a fix is safe")};
  cl::opt<std::string> Diff{
      "diff", cl::value_desc("revision"),
      cl::desc("Report only what is new since the merge base with this")};
  cl::opt<std::string> Baseline{
      "baseline", cl::value_desc("file"),
      cl::desc("Report only findings that this file does not list")};
  cl::opt<std::string> NewBaseline{
      "write-baseline", cl::value_desc("file"),
      cl::desc("Accept the present findings into this file")};
  cl::opt<std::string> Companions{
      "emit-companions", cl::value_desc("dir"),
      cl::desc("Write a program that reproduces each finding")};
  cl::opt<unsigned> Jobs{
      "j", cl::Prefix, cl::value_desc("n"),
      cl::desc("Parse n files at once (default: all cores)")};
  cl::opt<unsigned> Timeout{
      "timeout", cl::init(600), cl::value_desc("seconds"),
      cl::desc("Give up on a file after this long (default: 600; 0: never)")};
  cl::opt<std::string> CacheDirectory{
      "cache-dir", cl::value_desc("dir"),
      cl::desc("Keep results here (default: $XDG_CACHE_HOME/hip-tidy)")};
  cl::opt<unsigned> CacheSize{
      "cache-size", cl::init(2048), cl::value_desc("MiB"),
      cl::desc("Keep at most this much (default: 2048; 0: any amount)")};
  cl::opt<bool> NoCache{"no-cache",
                        cl::desc("Neither use results nor keep them")};
  cl::opt<bool> NoShortcuts{"no-shortcuts",
                            cl::desc("Parse each file alone and in full")};
  cl::opt<std::string> Share{
      "shard", cl::value_desc("i/n"),
      cl::desc("Only parse share i of n into the cache")};
  cl::opt<bool> Verbose{
      "verbose", cl::desc("Show inferred flags, every error and lost launch")};
  cl::opt<std::string> Why{
      "why", cl::value_desc("file:line"),
      cl::desc("Explain the verdicts on a launch or HIP call")};
  cl::opt<bool> FailOnUndecided{
      "fail-on-undecided",
      cl::desc("Exit with status 2 if anything is undecided")};
  cl::opt<bool> DumpIr{"dump-ir",
                       cl::desc("Print the lowered code, and run no check")};
  cl::opt<bool> Lsp{
      "lsp", cl::desc("Be a language server on standard input and output")};
  cl::opt<bool> ListChecks{"list-checks",
                           cl::desc("List the checks that are switched on")};
  cl::opt<std::string> Explain{"explain", cl::value_desc("check"),
                               cl::desc("Show a check's documentation")};
  cl::opt<bool> Help{"help", cl::desc("Show this help")};
  cl::alias ShortHelp{"h", cl::aliasopt(Help), cl::desc("Same as --help")};
  cl::opt<bool> Version{"version", cl::desc("Show the version")};
};

} // namespace

static std::nullopt_t usageError(const Twine &Message) {
  WithColor::error(errs(), "hip-tidy") << Message << '\n';
  return std::nullopt;
}

static CommandLine::Action chooseAction(const Switches &S) {
  using enum CommandLine::Action;
  if (S.Help)
    return Help;
  if (S.Version)
    return Version;
  if (!S.Explain.empty())
    return Explain;
  if (S.ListChecks)
    return ListChecks;
  return S.Lsp ? Serve : Analyse;
}

static std::string chooseCacheDirectory(const Switches &S) {
  if (S.NoCache || !S.CacheDirectory.empty())
    return S.NoCache ? "" : driver::canonicalPath(S.CacheDirectory);
  SmallString<128> Home;
  return sys::path::cache_directory(Home) && sys::path::is_absolute(Home)
             ? driver::joinPath(Home, "hip-tidy")
             : "";
}

/// Parses "FILE:LINE". A column may follow, as in a position copied from a
/// message.
static Expected<Location> parseLine(StringRef Text) {
  auto [File, Number] = Text.rtrim(':').rsplit(':');
  if (const auto [Before, Line] = File.rsplit(':');
      !sys::fs::exists(File) && !Line.empty() && all_of(Line, isDigit))
    std::tie(File, Number) = std::pair(Before, Line);
  Location Where{driver::canonicalPath(File)};
  if (Number.getAsInteger(10, Where.Line) || !Where.Line)
    return createStringError("'" + Text +
                             "' is not FILE:LINE, as in src/scale.hip:42");
  if (!sys::fs::is_regular_file(File))
    return createStringError("there is no file '" + File + "'");
  return Where;
}

/// These modes replace the list of findings, which the other options act on.
static Error checkCombination(const Switches &S) {
  const cl::Option *const Modes[] = {&S.Why, &S.DumpIr, &S.Lsp};
  const cl::Option *const Others[] = {&S.Lsp,         &S.DumpIr,     &S.Fix,
                                      &S.NewBaseline, &S.Companions, &S.Share,
                                      &S.Output,      &S.Diff};
  for (const cl::Option *Mode : Modes)
    for (const cl::Option *Other : Others)
      if (Mode != Other && Mode->getNumOccurrences() &&
          Other->getNumOccurrences() &&
          (Other != &S.Output || S.Output != Format::Text))
        return createStringError("--" + Mode->ArgStr +
                                 " cannot be used with --" + Other->ArgStr);
  if (S.Lsp && !S.Paths.empty())
    return createStringError(
        "--lsp takes no input; the editor names the files");
  if (!S.Diff.empty() && !S.NewBaseline.empty())
    return createStringError("--diff cannot be used with --write-baseline");
  return Error::success();
}

std::optional<CommandLine> parseCommandLine(ArrayRef<const char *> Words) {
  // The LLVM library registers thousands of options, some under our names. It
  // adds the last of them on first use.
  cl::getRegisteredOptions();
  cl::ResetCommandLineParser();
  Switches S;
  const ArrayRef<const char *> Ours =
      Words.take_until([](StringRef Word) { return Word == "--"; });
  if (!cl::ParseCommandLineOptions(Ours.size(), Ours.data(), Overview, &errs()))
    return std::nullopt;
  // An unset shell variable must not pass for an option that was left out.
  for (const cl::opt<std::string> *Option :
       {&S.Database, &S.HipVersion, &S.Baseline, &S.NewBaseline, &S.Companions,
        &S.Explain, &S.CacheDirectory, &S.Share, &S.Why, &S.Diff})
    if (Option->getNumOccurrences() && Option->empty())
      return usageError("the option '" + Option->ArgStr + "' needs a value");

  if (is_contained(S.Gpu, ""))
    return usageError("the option 'gpu' needs a value");

  CommandLine Line{
      .Do = chooseAction(S),
      .Inputs = {.Paths = S.Paths,
                 .Database = S.Database,
                 .SkipUnrelated = S.SkipUnrelated,
                 .WholeProject = S.WholeProject},
      .Overrides = {.Checks = join(S.Checks, ","), .Exclude = S.Exclude},
      .Limits = {hardware_concurrency(S.Jobs).compute_thread_count(),
                 S.Timeout},
      .Cache = {chooseCacheDirectory(S), uint64_t(S.CacheSize) << 20},
      .TakesShortcuts = !S.NoShortcuts,
      .Output = S.Output,
      .Colours = S.Colours,
      .Verbose = S.Verbose,
      .Fix = S.Fix,
      .DumpIr = S.DumpIr,
      .FailOnUndecided = S.FailOnUndecided,
      .Explain = S.Explain,
      .Diff = S.Diff,
      .Baseline = S.Baseline,
      .NewBaseline = S.NewBaseline,
      .Companions = S.Companions};
  if (Ours.size() < Words.size())
    append_range(Line.Inputs.CompilerFlags, Words.drop_front(Ours.size() + 1));

  if (Error E = checkCombination(S))
    return usageError(toString(std::move(E)));
  if (!S.Why.empty()) {
    if (Error E = parseLine(S.Why).moveInto(Line.Why.emplace()))
      return usageError("--why: " + toString(std::move(E)));
    if (Line.Inputs.Paths.empty())
      Line.Inputs.Paths.push_back(Line.Why->File);
  }
  if (!S.Diff.empty() && Line.Inputs.Paths.empty())
    Line.Inputs.Paths.emplace_back(".");
  if (!S.Share.empty()) {
    if (Error E = driver::Shard::parse(S.Share).moveInto(Line.Share.emplace()))
      return usageError("--shard: " + toString(std::move(E)));
    if (Line.Cache.Directory.empty())
      return usageError("--shard needs a cache to work into; see --cache-dir");
  }
  for (const StringRef Set : S.AlsoDefine)
    if (Error E = driver::Variant::parse(Set).moveInto(
            Line.Overrides.Variants.emplace_back()))
      return usageError("--also-define: " + toString(std::move(E)));

  const std::tuple<const cl::Option &, std::string, std::string> Analysis[] = {
      {S.Strict, "Strict", toStringRef(S.Strict.getValue()).str()},
      {S.HipVersion, "HipVersion", S.HipVersion},
      {S.Gpu, "Gpu", join(S.Gpu, ",")},
      {S.AssumeCaptured, "AssumeCaptured",
       toStringRef(S.AssumeCaptured.getValue()).str()}};
  for (const auto &[Option, Key, Value] : Analysis) {
    if (!Option.getNumOccurrences())
      continue;
    const StringRef Name = Option.ArgStr;
    const auto Warn = [&](const Twine &Text) {
      WithColor::warning(errs(), "hip-tidy")
          << "--" << Name << ": " << Text << '\n';
    };
    if (Error E = Options().set(Key, Value, Warn))
      return usageError("--" + Option.ArgStr + ": " + toString(std::move(E)));
    Line.Overrides.Options.emplace_back(Key, Value);
  }

  if (Line.Do == CommandLine::Action::Help)
    cl::PrintHelpMessage();
  if (Line.Do == CommandLine::Action::Analyse && Line.Inputs.Paths.empty())
    return usageError(
        "no input; name files or directories, as in 'hip-tidy .'");
  return Line;
}

} // namespace hiptidy
