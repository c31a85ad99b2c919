#include "tool/lsp/Diagnostics.h"
#include "tool/report/Formats.h"
#include "tool/report/SourceLines.h"
#include "tool/support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/LSP/Protocol.h"

using namespace llvm;
using namespace hiptidy::report;
using json::Array;
using json::Object;

namespace hiptidy::editor {
namespace {

class Translator {
public:
  explicit Translator(const Buffers &Open) : Open(Open) {}

  Object diagnostic(const Finding &F);
  Object diagnostic(const Notice &N);
  std::optional<Object> fix(const Finding &F);
  std::optional<Object> silence(const Finding &F);

private:
  std::string uriOf(const std::string &File) const;
  lsp::Position positionOf(const Location &Where);
  lsp::Range wordAt(const Location &Where);
  Object action(const Finding &F, StringRef Title, ArrayRef<Edit> Edits);

  const Buffers &Open;
  SourceLines Lines;
};

} // namespace

/// The protocol counts columns in UTF-16 code units.
static int widthOf(StringRef Text) {
  SmallVector<UTF16> Units;
  convertUTF8ToUTF16String(Text, Units);
  return Units.size();
}

static Object basicDiagnostic(lsp::Range Where, lsp::DiagnosticSeverity Level,
                              StringRef Message) {
  return Object{{"range", Where},
                {"severity", int(Level)},
                {"source", "hip-tidy"},
                {"message", asUtf8(Message)}};
}

std::string Translator::uriOf(const std::string &File) const {
  if (const auto Known = Open.find(File); Known != Open.end())
    return Known->second.Uri;
  const auto Uri = expectedToOptional(lsp::URIForFile::fromFile(File));
  return Uri ? Uri->uri().str() : "";
}

lsp::Position Translator::positionOf(const Location &Where) {
  return {std::max(int(Where.Line) - 1, 0), widthOf(Lines.around(Where).first)};
}

/// The name or the run of operators that starts at \p Where.
lsp::Range Translator::wordAt(const Location &Where) {
  const std::string Rest = Lines.around(Where).second;
  const auto IsInName = [](char C) { return isAlnum(C) || C == '_'; };
  const StringRef Word = StringRef(Rest).take_while([&](char C) {
    return IsInName(Rest.front()) ? IsInName(C) : isPunct(C) && C == Rest[0];
  });
  const lsp::Position Start = positionOf(Where);
  return {Start, {Start.line, Start.character + int(Word.size())}};
}

Object Translator::diagnostic(const Finding &F) {
  Object Result = basicDiagnostic(wordAt(F.Where),
                                  lsp::DiagnosticSeverity::Warning, F.Message);
  Array Related;
  for (const Note &N : F.Notes) {
    const Location &Where = N.Where.File.empty() ? F.Where : N.Where;
    Related.push_back(Object{{"location", Object{{"uri", uriOf(Where.File)},
                                                 {"range", wordAt(Where)}}},
                             {"message", asUtf8(N.Message)}});
  }
  const std::string Page = driver::canonicalPath(
      driver::dataPath("../doc/hip-tidy/checks/" + F.Check + ".md"));
  Result["code"] = F.Check;
  Result["codeDescription"] = Object{{"href", uriOf(Page)}};
  Result["relatedInformation"] = std::move(Related);
  return Result;
}

/// The compiler's server already marks compile errors, so these are only
/// information: they tell that silence here does not mean safety.
Object Translator::diagnostic(const Notice &N) {
  return basicDiagnostic(wordAt(N.Where), lsp::DiagnosticSeverity::Information,
                         N.Message);
}

Object Translator::action(const Finding &F, StringRef Title,
                          ArrayRef<Edit> Edits) {
  Object Changes;
  for (const Edit &E : Edits) {
    const lsp::Position Start = positionOf(E.Where);
    const lsp::Position End(Start.line, Start.character + widthOf(E.Old));
    Changes.try_emplace(uriOf(E.Where.File), Array())
        .first->second.getAsArray()
        ->push_back(lsp::TextEdit{{Start, End}, asUtf8(E.New)});
  }
  return Object{{"title", asUtf8(Title)},
                {"kind", "quickfix"},
                {"diagnostics", Array{diagnostic(F)}},
                {"edit", Object{{"changes", std::move(Changes)}}}};
}

std::optional<Object> Translator::fix(const Finding &F) {
  const auto Applies = [&](const Edit &E) {
    return StringRef(Lines.around(E.Where).second).starts_with(E.Old);
  };
  if (F.Fix.empty() || !all_of(F.Fix, Applies))
    return std::nullopt;
  const Edit &First = F.Fix.front();
  Object Result = action(F,
                         First.Old.empty() ? "Insert '" + First.New + "'"
                                           : "Replace '" + First.Old +
                                                 "' with '" + First.New + "'",
                         F.Fix);
  Result["isPreferred"] = true;
  return Result;
}

std::optional<Object> Translator::silence(const Finding &F) {
  constexpr StringLiteral Directive = "NOLINT"
                                      "NEXTLINE(";
  const std::string Title = "Silence " + F.Check + " with NOLINT";
  const Location Start{F.Where.File, F.Where.Line, 1};
  Location Above{F.Where.File, F.Where.Line - 1, 1};
  const std::string Previous = Lines.around(Above).second;
  // A second comment would come between the first and its line.
  if (const size_t At = StringRef(Previous).find(Directive);
      At != StringRef::npos) {
    Above.Column += At + Directive.size();
    return action(F, Title, Edit{Above, "", F.Check + ", "});
  }
  // A comment would cut a continued line in two.
  if (StringRef(Previous).ends_with("\\"))
    return std::nullopt;
  const std::string Line = Lines.around(Start).second;
  const StringRef Indent = StringRef(Line).take_while(isSpace);
  return action(
      F, Title,
      Edit{Start, "", (Indent + "// " + Directive + F.Check + ")\n").str()});
}

json::Value describeOutcome(const Outcome &O, StringRef File,
                            const Buffers &Open) {
  Translator Translate(Open);
  Array Diagnostics, Actions;
  for (const Finding &F : O.Findings) {
    if (F.Where.File != File)
      continue;
    Diagnostics.push_back(Translate.diagnostic(F));
    for (const auto &Action : {Translate.fix(F), Translate.silence(F)})
      if (Action)
        Actions.push_back(Object(*Action));
  }
  bool IsErrorShown = false;
  for (const Notice &N : O.Notices)
    if (N.Where.File == File && N.Severity != Notice::Note) {
      Diagnostics.push_back(Translate.diagnostic(N));
      IsErrorShown |= N.Severity == Notice::Error;
    }
  // A header is analysed through its includers, whose errors lie elsewhere.
  if (!IsErrorShown && !O.Complete.contains(File.str()))
    if (const auto First = find_if(
            O.Notices,
            [](const Notice &N) { return N.Severity == Notice::Error; });
        First != O.Notices.end())
      Diagnostics.push_back(basicDiagnostic(
          {}, lsp::DiagnosticSeverity::Information,
          "not analysed in full: " + driver::displayPath(First->Where.File) +
              ": " + First->Message));
  return Object{{"diagnostics", std::move(Diagnostics)},
                {"actions", std::move(Actions)}};
}

json::Value describeFailure(StringRef Cause) {
  return Object{{"diagnostics",
                 Array{basicDiagnostic({}, lsp::DiagnosticSeverity::Information,
                                       ("not analysed: " + Cause).str())}},
                {"actions", Array()}};
}

} // namespace hiptidy::editor
