#include "tool/flags/SetupScript.h"
#include "tool/support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace hiptidy::driver {
namespace {

/// A statement, with its continuation lines and without its comments.
struct Statement {
  size_t Indent = 0;
  std::string Text;
};

/// A branch of an if statement, whose body is indented further than Indent.
struct Branch {
  size_t Indent;
  bool IsTaken;
  /// Whether every branch before this one is known not to be taken.
  bool MayGoOn;
};

} // namespace

static std::vector<Statement> splitStatements(StringRef Text) {
  std::vector<Statement> Statements;
  while (!Text.empty()) {
    Statement &S = Statements.emplace_back();
    S.Indent = Text.size() - Text.ltrim(" \t").size();
    for (unsigned Depth = 0; !Text.empty() && (Depth || Text[0] != '\n');) {
      const char First = Text[0];
      size_t Length = First == '\\' ? 2 : 1;
      if (First == '#') {
        Text = Text.drop_until([](char C) { return C == '\n'; });
        continue;
      }
      if (First == '"' || First == '\'') {
        const std::string Quote(Text.starts_with(std::string(3, First)) ? 3 : 1,
                                First);
        for (Length = Quote.size();
             Length < Text.size() && !Text.substr(Length).starts_with(Quote);)
          Length += Text[Length] == '\\' ? 2 : 1;
        Length += Quote.size();
      }
      Depth += StringRef("([{").contains(First);
      Depth -= Depth && StringRef(")]}").contains(First);
      S.Text += Text.take_front(Length);
      Text = Text.substr(Length);
    }
    Text = Text.substr(1);
  }
  return Statements;
}

/// Whether a condition holds in a build for ROCm on Linux, if its words say.
static std::optional<bool> holds(StringRef Condition) {
  static const Regex Other("win32|windows|darwin|'nt'|\"nt\"|version\\.cuda|"
                           "is_cuda|cuda_version|nvcc_version",
                           Regex::IgnoreCase);
  static const Regex Own(
      "(^|[^a-z])(hip|rocm|cuda|gpu|linux|__main__)([^a-z]|$)",
      Regex::IgnoreCase);
  static const Regex Negation("^ *not |!=| is None");
  const bool IsOther = Other.match(Condition);
  if (!IsOther && !Own.match(Condition))
    return std::nullopt;
  return IsOther == Negation.match(Condition);
}

static void forEachMatch(const Regex &Pattern, StringRef Text,
                         function_ref<void(ArrayRef<StringRef>)> Visit) {
  for (SmallVector<StringRef> Groups; Pattern.match(Text, &Groups);
       Text = Text.substr(Groups[0].end() - Text.begin()))
    Visit(Groups);
}

static void readStatement(StringRef Text, StringRef Directory,
                          BuildHints &Hints) {
  static const Regex Literal("[\"']([^\"'{}]*)[\"']");
  static const Regex Macro("\\([[:space:]]*[\"']([A-Za-z_0-9]+)[\"'], *"
                           "(None|([0-9]+)|[\"']([^\"']*)[\"'])\\)");
  // The parts of a path may be joined by a call or by slashes.
  static const Regex Path("[\"'][^\"']*[\"']( *[,/] *[\"'][^\"']*[\"'])*");
  const auto AddDirectory = [&](StringRef Name) {
    const std::string Whole = canonicalPath(joinPath(Directory, Name));
    if (sys::fs::is_directory(Whole))
      Hints.IncludeDirectories.push_back(Whole);
  };
  forEachMatch(Literal, Text, [&](ArrayRef<StringRef> Groups) {
    StringRef Word = Groups[1];
    if (Word.consume_front("-D") && !Word.ends_with("="))
      Hints.Definitions.push_back({Word.str()});
    else if (Word.consume_front("-I"))
      AddDirectory(Word);
    else if (Word.consume_front("-std="))
      to_integer(Word.take_back(2), Hints.Standard);
  });
  if (Text.contains_insensitive("macros"))
    forEachMatch(Macro, Text, [&](ArrayRef<StringRef> Groups) {
      Hints.Definitions.push_back(
          {Groups[2] == "None"
               ? Groups[1].str()
               : (Groups[1] + "=" + Groups[3] + Groups[4]).str()});
    });
  if (const size_t At = Text.find_insensitive("include"); At != StringRef::npos)
    forEachMatch(Path, Text.substr(At), [&](ArrayRef<StringRef> Whole) {
      std::string Joined = ".";
      forEachMatch(Literal, Whole[0], [&](ArrayRef<StringRef> Part) {
        AddDirectory(Part[1]);
        (Joined += '/') += Part[1];
      });
      AddDirectory(Joined);
    });
  // PyTorch's build helper defines this for every GPU extension on ROCm.
  if (Text.contains("CUDAExtension"))
    Hints.Definitions.push_back({"USE_ROCM=1"});
}

void readSetupScript(StringRef Text, StringRef Directory, BuildHints &Hints) {
  std::vector<Branch> Open;
  for (const Statement &S : splitStatements(Text)) {
    const StringRef Code = StringRef(S.Text).trim();
    if (Code.empty())
      continue;
    bool MayGoOn = false;
    for (; !Open.empty() && Open.back().Indent >= S.Indent; Open.pop_back())
      MayGoOn = Open.back().MayGoOn;
    const auto [Keyword, Rest] = getToken(Code, " (:");
    if (Keyword == "if" || Keyword == "elif" || Keyword == "else") {
      const std::optional<bool> Holds = Keyword == "else" ? true : holds(Rest);
      MayGoOn |= Keyword == "if";
      Open.push_back(
          {S.Indent, MayGoOn && Holds == true, MayGoOn && Holds == false});
    } else if (all_of(Open, std::mem_fn(&Branch::IsTaken))) {
      readStatement(Code, Directory, Hints);
    }
  }
}

} // namespace hiptidy::driver
