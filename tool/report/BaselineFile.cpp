#include "tool/report/BaselineFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace hiptidy::report {

static constexpr int FormatVersion = 1;
static constexpr int MaxDepth = 256;

/// LLVM's parser recurses without a bound.
static bool nestsTooDeeply(StringRef Json) {
  int Depth = 0;
  bool InString = false;
  for (size_t I = 0; I < Json.size() && Depth <= MaxDepth; ++I) {
    const char C = Json[I];
    InString ^= C == '"';
    if (InString)
      I += C == '\\';
    else
      Depth += (C == '[' || C == '{') - (C == ']' || C == '}');
  }
  return Depth > MaxDepth;
}

Expected<BaselineCounts> parseBaseline(StringRef Text) {
  if (nestsTooDeeply(Text))
    return createStringError("it is nested more deeply than the limit of " +
                             Twine(MaxDepth));
  Expected<json::Value> Document = json::parse(Text);
  if (!Document)
    return Document.takeError();
  json::Path::Root Errors("the file");
  json::ObjectMapper Top(*Document, Errors);
  int64_t Version = 0;
  if (!Top || !Top.map("version", Version))
    return Errors.getError();
  if (Version > FormatVersion)
    return createStringError(
        formatv("its version {0} is newer than this hip-tidy reads ({1})",
                Version, FormatVersion));
  const json::Array *List = Document->getAsObject()->getArray("findings");
  if (Version < 1 || !List)
    return createStringError("it is not a baseline of hip-tidy's");
  BaselineCounts Entries;
  for (const auto [Index, Item] : enumerate(*List)) {
    json::Path Whole(Errors), InList = Whole.field("findings");
    json::ObjectMapper Fields(Item, InList.index(Index));
    BaselineEntry E;
    int64_t Count = 0;
    if (!Fields || !Fields.map("file", E.File) ||
        !Fields.map("check", E.Check) || !Fields.map("function", E.Function) ||
        !Fields.map("fingerprint", E.Fingerprint) ||
        !Fields.map("count", Count))
      return Errors.getError();
    if (Count < 1 || !isUInt<32>(Count))
      return createStringError(Twine("a count is ") +
                               (Count < 1 ? "below 1" : "too large"));
    // A merge can leave one entry twice.
    Entries[E] = std::max<unsigned>(Entries[E], Count);
  }
  return Entries;
}

std::string printBaseline(const BaselineCounts &Entries) {
  std::string Text;
  raw_string_ostream OS(Text);
  OS << "{\n  \"version\": " << FormatVersion << ",\n  \"findings\": [";
  ListSeparator Comma(",");
  for (const auto &[E, Count] : Entries)
    OS << Comma << "\n    {\"file\": " << json::Value(E.File)
       << ", \"check\": " << json::Value(E.Check)
       << ", \"function\": " << json::Value(E.Function)
       << ", \"fingerprint\": " << json::Value(E.Fingerprint)
       << ", \"count\": " << Count << "}";
  OS << "\n  ]\n}\n";
  return Text;
}

} // namespace hiptidy::report
