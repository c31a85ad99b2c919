// SARIF 2.1.0. Clang's writer is not used: it needs a source manager, and has
// no place for fingerprints or for what was not analysed.

#include "tool/report/Fingerprint.h"
#include "tool/report/Formats.h"
#include "tool/report/Pages.h"
#include "tool/report/SourceLines.h"
#include "tool/support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using json::Array;
using json::Object;

namespace hiptidy::report {
namespace {

constexpr StringLiteral RootId = "SRCROOT";

std::string encodeUri(StringRef Path) {
  std::string Uri;
  for (const char Byte : Path)
    if (isAlnum(Byte) || StringRef("/-._~").contains(Byte))
      Uri += Byte;
    else
      Uri += "%" + toHex(StringRef(&Byte, 1));
  return Uri;
}

/// In a message, brackets make a link and braces a placeholder.
Object message(StringRef Text) {
  std::string Escaped;
  for (const char C : asUtf8(Text)) {
    if (C == '[' || C == ']')
      Escaped += '\\';
    else if (C == '{' || C == '}')
      Escaped += C;
    Escaped += C;
  }
  return Object{{"text", Escaped}};
}

class SarifWriter {
public:
  explicit SarifWriter(StringRef Root) : Root(Root) {}

  Object result(const Finding &F, const std::string &Hash);
  Object notification(const Notice &N);
  Object undecided(const Judgement &J);

private:
  Object location(const Location &Where);
  Object step(const Location &Where, StringRef Text);

  StringRef Root;
  SourceLines Lines;
  std::map<std::pair<StringRef, std::string>, unsigned> Occurrences;
};

} // namespace

Object SarifWriter::location(const Location &Where) {
  Object Physical;
  if (driver::isWithin(Where.File, Root))
    Physical["artifactLocation"] =
        Object{{"uri", encodeUri(driver::relativePath(Where.File, Root))},
               {"uriBaseId", RootId}};
  else
    Physical["artifactLocation"] =
        Object{{"uri", "file://" + encodeUri(Where.File)}};
  if (Where.Line)
    Physical["region"] = Object{{"startLine", Where.Line},
                                {"startColumn", Lines.characterColumn(Where)}};
  return Object{{"physicalLocation", std::move(Physical)}};
}

Object SarifWriter::step(const Location &Where, StringRef Text) {
  Object Place = location(Where);
  Place["message"] = message(Text);
  return Object{{"location", std::move(Place)}};
}

Object SarifWriter::result(const Finding &F, const std::string &Hash) {
  Array Steps;
  for (const Note &N : F.Notes)
    Steps.push_back(step(N.Where, N.Message));
  Steps.push_back(step(F.Where, F.Message));
  Object Thread{{"locations", std::move(Steps)}};
  const unsigned Occurrence = ++Occurrences[{F.Where.File, Hash}];
  const auto *Rule =
      find_if(allChecks(), [&](const Check &C) { return C.Name == F.Check; });
  return Object{
      {"ruleId", F.Check},
      {"ruleIndex", Rule - allChecks().begin()},
      {"level", "warning"},
      {"message", message(F.Message)},
      {"locations", Array{location(F.Where)}},
      {"partialFingerprints",
       Object{{"hipTidy/v1", Hash + ":" + utostr(Occurrence)}}},
      {"codeFlows", Array{Object{{"threadFlows", Array{std::move(Thread)}}}}}};
}

Object SarifWriter::notification(const Notice &N) {
  Object Notification{{"level", LevelNames[N.Severity]},
                      {"message", message(N.Message)}};
  if (!N.Where.File.empty())
    Notification["locations"] = Array{location(N.Where)};
  return Notification;
}

/// A notification and not a result, since code hosts show every result as an
/// alert.
Object SarifWriter::undecided(const Judgement &J) {
  Array Places;
  Places.push_back(location(J.Where));
  for (const Note &N : J.Notes) {
    Object Place = location(N.Where);
    Place["message"] = message(N.Message);
    if (!N.Where.File.empty() &&
        !is_contained(Places, json::Value(Object(Place))))
      Places.push_back(std::move(Place));
  }
  return Object{{"level", "note"},
                {"descriptor", Object{{"id", "undecided"}}},
                {"associatedRule", Object{{"id", J.Check}}},
                {"message", message("undecided: " + J.Cause)},
                {"locations", std::move(Places)}};
}

static Object rule(const Check &C) {
  return Object{{"id", C.Name},
                {"shortDescription", Object{{"text", C.Summary}}},
                {"fullDescription", Object{{"text", C.Summary}}},
                {"help", Object{{"text", pageOf(C)}, {"markdown", pageOf(C)}}},
                {"defaultConfiguration", Object{{"level", "warning"}}}};
}

void writeSarif(const Outcome &O, StringRef Root, raw_ostream &OS) {
  SarifWriter Writer(Root);
  Array Rules, Results, Notifications;
  for (const Check &C : allChecks())
    Rules.push_back(rule(C));
  const std::vector<std::string> Hashes = fingerprints(O.Findings);
  for (const auto &[F, Hash] : zip_equal(O.Findings, Hashes))
    Results.push_back(Writer.result(F, Hash));
  for (const Notice &N : O.Notices)
    Notifications.push_back(Writer.notification(N));

  for (const Judgement &J : O.Undecided)
    Notifications.push_back(Writer.undecided(J));

  Object Driver{{"name", "hip-tidy"},
                {"version", HIP_TIDY_VERSION},
                {"rules", std::move(Rules)}};
  Object Invocation{{"executionSuccessful", !O.isIncomplete()},
                    {"toolExecutionNotifications", std::move(Notifications)}};
  Object RootUri{{"uri", "file://" + encodeUri(Root.rtrim('/')) + "/"}};
  Object Run{{"tool", Object{{"driver", std::move(Driver)}}},
             {"invocations", Array{std::move(Invocation)}},
             {"originalUriBaseIds", Object{{RootId, std::move(RootUri)}}},
             {"columnKind", "unicodeCodePoints"},
             {"results", std::move(Results)},
             {"properties", Object{{"launches", O.Launches.inText()},
                                   {"launchesAnalysed", O.Launches.Analysed},
                                   {"undecided", O.undecidedPlaces()}}}};
  const json::Value Log =
      Object{{"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/"
                         "errata01/os/schemas/sarif-schema-2.1.0.json"},
             {"version", "2.1.0"},
             {"runs", Array{std::move(Run)}}};
  OS << formatv("{0:2}\n", Log);
}

} // namespace hiptidy::report
