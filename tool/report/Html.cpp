// One page to read, with no script and nothing to fetch.

#include "tool/report/Formats.h"
#include "tool/report/SourceLines.h"
#include "tool/support/Files.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace hiptidy::report {
namespace {

constexpr StringLiteral Head = R"html(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; style-src 'unsafe-inline'">
<title>hip-tidy report</title>
<style>
:root { color-scheme: light dark; --faint: #8882; }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 70rem; margin: 2rem auto;
       padding: 0 1rem; overflow-wrap: anywhere; }
summary { cursor: pointer; padding: .3rem 0; }
details { border-top: 1px solid var(--faint); }
article { margin: .5rem 0 1.5rem 1rem; padding-left: 1rem; border-left: 3px solid #d55; }
h3 { font-size: 1rem; margin: 0; }
p { margin: .3rem 0; }
pre { background: var(--faint); margin: .3rem 0; padding: .4rem .6rem; overflow-x: auto; }
pre span { opacity: .6; user-select: none; }
mark { background: #fc05; color: inherit; }
table { border-collapse: collapse; margin: 0 0 1rem 1rem; }
td { padding: .15rem 1rem .15rem 0; vertical-align: top; }
td:nth-child(-n+2) { white-space: nowrap; }
.tag { border-radius: .3rem; padding: 0 .4rem; background: var(--faint); white-space: nowrap; }
.reported, .error { background: #d554; }
.undecided, .warning { background: #fa04; }
.safe { background: #3a54; }
</style>
<h1>hip-tidy report</h1>
)html";

std::string escape(StringRef Text) {
  std::string Escaped;
  raw_string_ostream OS(Escaped);
  printHTMLEscaped(printable(asUtf8(Text)), OS);
  return Escaped;
}

/// \p Word must be ours, since it also names the style.
std::string tag(StringRef Word, size_t Count = 0) {
  return ("<span class=\"tag " + Word + "\">" +
          (Count ? utostr(Count) + " " : "") + Word + "</span> ")
      .str();
}

StringRef wordFor(Verdict Result) {
  switch (Result) {
  case Verdict::Safe:
  case Verdict::Silenced:
    return "safe";
  case Verdict::Strict:
    return "strict";
  case Verdict::Undecided:
    return "undecided";
  case Verdict::Reported:
    return "reported";
  }
  llvm_unreachable("unknown verdict");
}

class Page {
public:
  Page(const Outcome &O, StringRef Root, raw_ostream &OS)
      : O(O), Root(Root), OS(OS) {}

  void writeTotals();
  void writeFindings();
  void writeNotices();
  void writeLaunches();

private:
  std::string place(const Location &Where) const;
  void writeSource(const Location &Where, unsigned Context);
  void writeFinding(const Finding &F);

  const Outcome &O;
  StringRef Root;
  raw_ostream &OS;
  SourceLines Lines;
};

} // namespace

std::string Page::place(const Location &Where) const {
  return "<code>" + escape(driver::relativePath(Where.File, Root)) +
         (Where.Line ? ":" + utostr(Where.Line) : "") + "</code>";
}

/// The line of \p Where, after \p Context lines that come before it.
void Page::writeSource(const Location &Where, unsigned Context) {
  const auto [Before, After] = Lines.around(Where);
  if (After.empty())
    return;
  const auto Number = [&](unsigned Line) -> raw_ostream & {
    return OS << "<span>" << right_justify(utostr(Line), 5) << "  </span>";
  };
  OS << "<pre>";
  for (unsigned Line = Where.Line - std::min(Context, Where.Line - 1);
       Line < Where.Line; ++Line)
    Number(Line) << escape(Lines.around({Where.File, Line, 1}).second) << '\n';
  Number(Where.Line) << escape(Before) << "<mark>" << escape(After)
                     << "</mark></pre>\n";
}

void Page::writeTotals() {
  OS << "<p>Findings: " << O.Findings.size() << ". Files: " << O.Parsed
     << ". Launches: " << O.Launches.inText() << ", of which "
     << O.Launches.Analysed << " were analysed.</p>\n";
  if (O.Diff)
    OS << "<p>Only what the change adds is shown: " << O.Diff->describe()
       << ".</p>\n";
  if (O.Silenced || O.InBaseline)
    OS << "<p>Not shown: " << O.Silenced << " under NOLINT, " << O.InBaseline
       << " in the baseline.</p>\n";
  if (O.isIncomplete())
    OS << "<p>" << tag("error")
       << "<a href=\"#notices\">Not everything was analysed.</a></p>\n";
}

void Page::writeFinding(const Finding &F) {
  OS << "<article><h3>" << place(F.Where) << "</h3>\n<p>" << escape(F.Message)
     << "</p>\n";
  writeSource(F.Where, /*Context=*/2);
  OS << "<ol>\n";
  for (const Note &N : F.Notes) {
    OS << "<li>" << place(N.Where) << ' ' << escape(N.Message);
    if (N.Where != F.Where)
      writeSource(N.Where, /*Context=*/0);
    OS << "</li>\n";
  }
  OS << "</ol></article>\n";
}

void Page::writeFindings() {
  MapVector<std::pair<StringRef, StringRef>, std::vector<const Finding *>> All;
  for (const Finding &F : O.Findings)
    All[{F.Check, F.Cause}].push_back(&F);
  auto Groups = All.takeVector();
  // The cause whose cure removes the most findings comes first.
  sort(Groups, [](const auto &A, const auto &B) {
    return std::pair(B.second.size(), A.first) <
           std::pair(A.second.size(), B.first);
  });
  if (!Groups.empty())
    OS << "<h2>Findings by cause</h2>\n";
  for (const auto &[Key, Findings] : Groups) {
    OS << "<details open><summary>" << tag("reported", Findings.size()) << "<b>"
       << Key.first << "</b>";
    if (!Key.second.empty())
      OS << ", caused by <code>" << escape(Key.second) << "</code>";
    OS << "</summary>\n";
    for (const Finding *F : Findings)
      writeFinding(*F);
    OS << "</details>\n";
  }
}

void Page::writeNotices() {
  if (O.Notices.empty())
    return;
  OS << "<h2 id=\"notices\">Errors and notes</h2>\n";
  for (const Notice &N : O.Notices)
    OS << "<p>" << tag(LevelNames[N.Severity]) << place(N.Where) << ' '
       << escape(N.Message) << "</p>\n";
}

void Page::writeLaunches() {
  struct Row {
    StringRef Word;
    std::string Reason;
  };
  std::map<std::string, std::map<Location, Row>> Files;
  for (const auto &[Where, Result] : O.LaunchVerdicts)
    Files[Where.File][Where] = {wordFor(Result)};
  for (const Judgement &J : O.Undecided)
    if (O.LaunchVerdicts.contains(J.Where))
      Files[J.Where.File][J.Where].Reason = J.Cause;
  for (const LostLaunch &L : O.Launches.Lost)
    Files[L.Where.File][L.Where] = {"not analysed",
                                    ReasonNames[L.Why].Phrase.str()};
  if (!Files.empty())
    OS << "<h2>Launches by file</h2>\n";
  for (const auto &[File, Rows] : Files) {
    std::map<StringRef, size_t> Counts;
    for (const Row &R : make_second_range(Rows))
      ++Counts[R.Word];
    OS << "<details><summary>" << place({File}) << ' ';
    for (const auto &[Word, Count] : Counts)
      OS << tag(Word, Count);
    OS << "</summary><table>\n";
    for (const auto &[Where, R] : Rows) {
      const auto [Before, After] = Lines.around(Where);
      OS << "<tr><td>" << Where.Line << "<td>" << tag(R.Word) << "<td><code>"
         << escape(Before + After) << "</code>";
      if (!R.Reason.empty())
        OS << "<br>" << escape(R.Reason);
      OS << '\n';
    }
    OS << "</table></details>\n";
  }
}

void writeHtml(const Outcome &O, StringRef Root, raw_ostream &OS) {
  OS << Head;
  Page Report(O, Root, OS);
  Report.writeTotals();
  Report.writeFindings();
  Report.writeNotices();
  Report.writeLaunches();
  OS << "</html>\n";
}

} // namespace hiptidy::report
