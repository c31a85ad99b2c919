// hip-tidy's own JSON. Members may be added; none is renamed or removed.

#include "tool/report/Fingerprint.h"
#include "tool/report/Formats.h"
#include "tool/support/Files.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace hiptidy::report {

static json::Object at(const Location &Where, json::Object Rest) {
  Rest["file"] = asUtf8(driver::displayPath(Where.File));
  Rest["line"] = Where.Line;
  Rest["column"] = Where.Column;
  return Rest;
}

static json::Array notesOf(ArrayRef<Note> Notes) {
  json::Array List;
  for (const Note &N : Notes)
    List.push_back(at(N.Where, json::Object{{"message", asUtf8(N.Message)}}));
  return List;
}

void writeJson(const Outcome &O, raw_ostream &OS) {
  json::Array Findings, Undecided, Notices, Lost;
  const std::vector<std::string> Hashes = fingerprints(O.Findings);
  for (const auto &[F, Hash] : zip_equal(O.Findings, Hashes)) {
    Findings.push_back(
        at(F.Where, json::Object{{"check", F.Check},
                                 {"message", asUtf8(F.Message)},
                                 {"function", asUtf8(F.Function)},
                                 {"fingerprint", Hash},
                                 {"notes", notesOf(F.Notes)}}));
  }
  for (const Judgement &J : O.Undecided)
    Undecided.push_back(at(J.Where, json::Object{{"check", J.Check},
                                                 {"cause", asUtf8(J.Cause)},
                                                 {"notes", notesOf(J.Notes)}}));
  for (const Notice &N : O.Notices)
    Notices.push_back(
        at(N.Where, json::Object{{"level", LevelNames[N.Severity]},
                                 {"message", asUtf8(N.Message)}}));
  for (const LostLaunch &L : O.Launches.Lost)
    Lost.push_back(
        at(L.Where, json::Object{{"reason", ReasonNames[L.Why].Key}}));

  json::Object Document{
      {"version", 1},
      {"complete", !O.isIncomplete()},
      {"findings", std::move(Findings)},
      {"undecided", std::move(Undecided)},
      {"notices", std::move(Notices)},
      {"suppressed",
       json::Object{{"nolint", O.Silenced}, {"baseline", O.InBaseline}}},
      {"files", json::Object{{"parsed", O.Parsed},
                             {"excluded", O.Excluded},
                             {"unrelated", O.Unrelated}}},
      {"launches", json::Object{{"total", O.Launches.inText()},
                                {"analysed", O.Launches.Analysed},
                                {"safe", O.Verdicts.Safe},
                                {"reported", O.Verdicts.Reported},
                                {"strict", O.Verdicts.Strict},
                                {"undecided", O.Verdicts.Undecided},
                                {"lost", std::move(Lost)}}}};
  if (O.Diff)
    Document["diff"] = json::Object{
        {"base", O.Diff->Base}, {"old", O.Diff->Old}, {"fixed", O.Diff->Fixed}};
  OS << formatv("{0:2}\n", json::Value(std::move(Document)));
}

} // namespace hiptidy::report
