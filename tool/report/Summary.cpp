#include "tool/report/Summary.h"
#include "tool/flags/StandIns.h"
#include "tool/project/Toolchain.h"
#include "tool/report/Formats.h"
#include "tool/support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Program.h"

using namespace llvm;
using namespace hiptidy::driver;

namespace hiptidy::report {

static constexpr StringLiteral ClearLine = "\r\033[K";

void Progress::advance() {
  constexpr size_t Width = 30;
  if (++Done == Total || !OS.is_displayed() ||
      std::chrono::steady_clock::now() - Start < std::chrono::seconds(1))
    return;
  const size_t Filled = Width * Done / Total;
  OS << ClearLine << '[' << std::string(Filled, '=');
  OS.indent(Width - Filled) << "] " << Done << '/' << Total << " files";
  Drawn = true;
}

Progress::~Progress() {
  if (Drawn)
    OS << ClearLine;
}

static std::string counted(size_t Count, StringRef Noun,
                           StringRef Plural = "s") {
  return utostr(Count) + " " + Noun.str() + (Count == 1 ? "" : Plural.str());
}

/// Writes the counts that are not zero, if there are any.
static void writeCounts(StringRef Heading,
                        ArrayRef<std::pair<unsigned, StringRef>> Counts,
                        raw_ostream &OS) {
  std::vector<std::string> Parts;
  for (const auto &[Count, Phrase] : Counts)
    if (Count)
      Parts.push_back(utostr(Count) + " " + Phrase.str());
  if (!Parts.empty())
    OS << "hip-tidy: " << Heading << ": " << join(Parts, ", ") << '\n';
}

/// Names each input that causes many findings, since one change may fix them
/// all.
static void writeSharedCauses(ArrayRef<Finding> Findings, raw_ostream &OS) {
  constexpr size_t Many = 10;
  std::map<std::pair<StringRef, StringRef>, std::vector<StringRef>> Groups;
  for (const Finding &F : Findings)
    if (!F.Cause.empty())
      Groups[{F.Check, F.Cause}].push_back(F.Where.File);
  for (auto &[Key, Files] : Groups)
    if (const size_t Count = Files.size(); Count >= Many)
      OS << "hip-tidy: " << Count << " of them, in "
         << counted(unique(Files) - Files.begin(), "file")
         << ", have one cause: '" << Key.second << "' [" << Key.first << "]\n";
}

/// Shows which header, model or body would decide the most places.
static void writeUndecidedCauses(ArrayRef<Judgement> Undecided,
                                 raw_ostream &OS) {
  constexpr size_t Shown = 3;
  std::map<StringRef, std::set<Location>> Places;
  for (const Judgement &J : Undecided)
    Places[J.Cause].insert(J.Where);
  std::vector<std::pair<size_t, StringRef>> Causes;
  Causes.reserve(Places.size());
  for (const auto &[Cause, Where] : Places)
    Causes.emplace_back(Where.size(), Cause);
  sort(Causes, [](const auto &A, const auto &B) {
    return std::tie(B.first, A.second) < std::tie(A.first, B.second);
  });
  if (Causes.empty())
    return;
  OS << "hip-tidy: commonest causes: ";
  for (const auto &[Count, Cause] : ArrayRef(Causes).take_front(Shown))
    OS << printable(Cause.str()) << " (" << Count << "); ";
  const Location &First = *Places[Causes.front().second].begin();
  OS << "see --why=" << printable(displayPath(First.File)) << ':' << First.Line
     << '\n';
}

void writeNotices(const Outcome &O, raw_ostream &OS) {
  for (const Notice &N : O.Notices)
    writeDiagnostic(N.Where, N.Severity, N.Message, OS);
}

void writeUndecided(const Outcome &O, raw_ostream &OS) {
  for (const Judgement &J : O.Undecided)
    writeDiagnostic(J.Where, Notice::Note,
                    J.Check + " is undecided: " + J.Cause, OS);
}

void writeSummary(const Outcome &O, bool Verbose, raw_ostream &OS) {
  // With a baseline, a run that has nothing new leaves out its notes.
  const bool IsBrief =
      O.HasBaseline && !Verbose && O.Findings.empty() && !O.isIncomplete();
  for (const Notice &N : O.Notices)
    if (Verbose || N.Severity != Notice::Note || !(IsBrief || N.Waivable))
      writeDiagnostic(N.Where, N.Severity, N.Message, OS);
  if (!IsBrief && !O.MissingHeaders.empty())
    writeDiagnostic({}, Notice::Note,
                    "missing headers: " + join(O.MissingHeaders, ", ") +
                        "; install them, pass their directories as in '-- -I "
                        "DIR', or accept the gaps with --write-baseline",
                    OS);
  if (Verbose)
    for (const LostLaunch &L : O.Launches.Lost)
      writeDiagnostic(L.Where, Notice::Note,
                      "this launch is " + ReasonNames[L.Why].Phrase, OS);

  OS << "hip-tidy: " << counted(O.Findings.size(), "finding") << " in "
     << counted(O.Parsed, "file") << "; "
     << counted(O.Launches.inText(), "launch", "es") << " in the text, "
     << O.Launches.Analysed << " analysed";
  if (!O.Undecided.empty())
    OS << "; " << O.undecidedPlaces() << " undecided";
  OS << '\n';
  const auto WriteHidden = [&] {
    writeCounts(
        "findings not shown",
        {{O.Silenced, "under NOLINT"}, {O.InBaseline, "in the baseline"}}, OS);
    writeCounts("gaps in the analysis", {{O.AcceptedGaps, "in the baseline"}},
                OS);
  };
  if (IsBrief)
    return WriteHidden();
  writeSharedCauses(O.Findings, OS);
  writeUndecidedCauses(O.Undecided, OS);
  if (O.Context)
    OS << "hip-tidy: calls were followed through "
       << counted(O.Context, "more file") << '\n';
  std::vector<std::pair<unsigned, StringRef>> Lost;
  for (const auto [Why, Name] : enumerate(ReasonNames))
    Lost.emplace_back(O.Launches.count(LostLaunch::Reason(Why)), Name.Phrase);
  writeCounts("launches not analysed", Lost, OS);
  if (!O.Launches.HidingMacros.empty())
    writeDiagnostic(
        {}, Notice::Note,
        "macros that hide launches: " + join(O.Launches.HidingMacros, ", ") +
            "; --also-define analyses other settings of them",
        OS);
  if (O.Fixed)
    OS << "hip-tidy: " << *O.Fixed << " of "
       << counted(O.Findings.size(), "finding") << " fixed\n";
  WriteHidden();
  writeCounts("files passed over",
              {{O.Excluded, "excluded"}, {O.Unrelated, "with no HIP code"}},
              OS);
}

void writeInference(Unit U, const UnitResult &Result, StringRef Root,
                    raw_ostream &OS) {
  U.Inferred = Result.Inferred;
  OS << displayPath(U.Source) << ":\n";
  if (U.Origin != CommandOrigin::None)
    OS << "  # flags "
       << (U.Origin == CommandOrigin::Borrowed ? "borrowed from " : "from ")
       << displayPath(U.Database) << '\n';
  for (const auto &[Name, Header] : U.Inferred.Generated)
    OS << "  # generated " << Name
       << (!Header.Template.empty() ? " from " + displayPath(Header.Template)
           : standInHeader(Name) == Header.Text ? " as a stand-in"
                                                : " as CMake's export header")
       << '\n';

  std::vector<std::string> Arguments;
  if (!U.Inferred.Standard.empty())
    Arguments.push_back("-std=" + U.Inferred.Standard);
  for (const std::string &Definition : U.Inferred.Definitions)
    Arguments.push_back("-D" + Definition);
  for (const std::string &Directory : U.Inferred.IncludeDirectories)
    Arguments.push_back(("-I" + relativePath(Directory, Root)).str());
  for (const std::string &Header : U.Inferred.ForcedIncludes)
    Arguments.insert(Arguments.end(), {"-include", Header});
  if (!Arguments.empty()) {
    // A JSON string is a YAML string too.
    OS << "  ExtraArgs: [";
    interleaveComma(Arguments, OS,
                    [&](StringRef Flag) { OS << json::Value(asUtf8(Flag)); });
    OS << "]\n";
  }

  OS << "  # parsed as:";
  for (const std::string &Argument : clangCommand(U))
    sys::printArg(OS << ' ', Argument, /*Quote=*/false);
  OS << '\n';
}

} // namespace hiptidy::report
