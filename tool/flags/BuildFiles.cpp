#include "tool/flags/BuildFiles.h"
#include "tool/flags/SetupScript.h"
#include "tool/support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include <optional>

using namespace llvm;

namespace hiptidy::driver {
namespace {

struct Command {
  std::string Name;
  std::vector<std::string> Arguments;
};

/// Follows one CMakeLists.txt through the branches that are certain.
class CMakeReader {
public:
  CMakeReader(StringRef Directory, BuildHints &Hints)
      : Directory(Directory), Hints(Hints) {
    Hints.Variables["CMAKE_CURRENT_SOURCE_DIR"] = Directory;
    Hints.Variables["CMAKE_CURRENT_LIST_DIR"] = Directory;
    Hints.Variables.try_emplace("CMAKE_SOURCE_DIR", Directory);
  }

  void read(StringRef Text);

private:
  enum class Branch { Taken, NotYet, Over, Uncertain };

  Branch enter(ArrayRef<std::string> Condition) const;
  std::string expand(std::string Argument) const;
  void run(StringRef Name, ArrayRef<std::string> Arguments);
  void addFlags(StringRef Kind, ArrayRef<std::string> Words, StringRef Target);

  StringRef Directory;
  BuildHints &Hints;
};

} // namespace

static bool isLiteral(StringRef Word) { return !Word.contains('$'); }

static StringRef skipComment(StringRef Text) {
  return Text.split(Text.starts_with("#[[") ? "]]" : "\n").second;
}

/// Takes one argument, with its quotes and escapes, off \p Text.
static std::string takeArgument(StringRef &Text) {
  std::string Word;
  const bool WhollyQuoted = Text.starts_with("\"");
  for (bool Quoted = false; !Text.empty(); Text = Text.drop_front()) {
    if (!Quoted && (isSpace(Text[0]) || is_contained({'(', ')'}, Text[0])))
      break;
    const bool Escaped = Text.size() > 1 && Text.consume_front("\\");
    const bool IsQuote = !Escaped && Text[0] == '"';
    Quoted ^= IsQuote;
    if (!IsQuote || !WhollyQuoted)
      Word += Text[0];
  }
  return Word;
}

static std::vector<Command> splitCommands(StringRef Text) {
  std::vector<Command> Commands;
  unsigned Depth = 0;
  while (!(Text = Text.ltrim()).empty()) {
    if (Text.starts_with("#"))
      Text = skipComment(Text);
    else if (Text.consume_front("("))
      ++Depth;
    else if (Text.consume_front(")"))
      Depth -= Depth > 0;
    else if (Depth && !Commands.empty())
      Commands.back().Arguments.push_back(takeArgument(Text));
    else
      Commands.push_back({StringRef(takeArgument(Text)).lower()});
  }
  return Commands;
}

CMakeReader::Branch CMakeReader::enter(ArrayRef<std::string> Condition) const {
  const bool Negated = Condition.size() == 2 && Condition[0] == "NOT";
  if (Condition.size() != 1u + Negated ||
      !Hints.Variables.contains(Condition.back()))
    return Branch::Uncertain;
  return Hints.isOn(Condition.back()) != Negated ? Branch::Taken
                                                 : Branch::NotYet;
}

std::string CMakeReader::expand(std::string Argument) const {
  for (size_t At = Argument.size();
       At && (At = Argument.rfind("${", At - 1)) != std::string::npos;) {
    const StringRef Name = StringRef(Argument).substr(At + 2).split('}').first;
    if (const auto Found = Hints.Variables.find(Name);
        Found != Hints.Variables.end())
      Argument.replace(At, Name.size() + 3, Found->second);
  }
  return Argument;
}

void CMakeReader::run(StringRef Name, ArrayRef<std::string> Arguments) {
  const std::string &First = Arguments.front();
  const ArrayRef<std::string> Rest = Arguments.drop_front();
  if (Name == "project") {
    Hints.Variables["PROJECT_NAME"] = First;
    Hints.Variables["PROJECT_SOURCE_DIR"] = Directory;
  } else if (Name == "option") {
    Hints.Variables.try_emplace(First, Rest.size() > 1 ? Rest[1] : "OFF");
  } else if (Name == "set" || Name == "list") {
    if (Name == "set" && !Rest.empty() && isLiteral(Rest[0]) &&
        (Rest.size() == 1 || Rest[1] == "CACHE"))
      Hints.Variables[First] = Rest[0];
    else
      Hints.Variables.erase(Name == "set" || Rest.empty() ? First : Rest[0]);
  } else if (Name == "add_executable" || Name == "add_library") {
    if (all_of(Rest, isLiteral) &&
        any_of(Rest, [](StringRef File) { return isSource(kindOf(File)); }))
      for (const StringRef File : Rest)
        Hints.TargetSources[First].push_back(joinPath(Directory, File));
  } else if (Name == "target_sources") {
    Hints.TargetSources.erase(First);
  } else if (Name.consume_front("target_")) {
    addFlags(Name, Rest, First);
  } else {
    Name.consume_front("add_");
    addFlags(Name, Arguments, "");
  }
}

/// \p Kind is the command's name without "add_" or "target_".
void CMakeReader::addFlags(StringRef Kind, ArrayRef<std::string> Words,
                           StringRef Target) {
  if (!is_contained({"definitions", "compile_definitions", "compile_options",
                     "include_directories"},
                    Kind))
    return;
  bool IsPrivate = false;
  for (StringRef Word : Words) {
    if (is_contained({"PRIVATE", "PUBLIC", "INTERFACE"}, Word)) {
      IsPrivate = Word == "PRIVATE";
      continue;
    }
    if (Word.consume_front("$<BUILD_INTERFACE:"))
      Word.consume_back(">");
    if (!isLiteral(Word) || Word.empty())
      continue;
    if (Kind == "include_directories")
      Hints.IncludeDirectories.push_back(
          canonicalPath(joinPath(Directory, Word)));
    else if (Word.consume_front("-D") || Kind == "compile_definitions")
      Hints.Definitions.push_back({Word.str(), IsPrivate ? Target.str() : ""});
  }
}

void CMakeReader::read(StringRef Text) {
  std::vector<Branch> Open;
  for (auto &[Name, Arguments] : splitCommands(Text)) {
    for (std::string &Argument : Arguments)
      Argument = expand(Argument);
    if (Name == "if") {
      Open.push_back(enter(Arguments));
    } else if (is_contained({"function", "macro", "foreach", "while"}, Name)) {
      Open.push_back(Branch::Over);
    } else if (Name.starts_with("else") && !Open.empty()) {
      if (Open.back() == Branch::NotYet)
        Open.back() = Name == "else" ? Branch::Taken : enter(Arguments);
      else if (Open.back() == Branch::Taken)
        Open.back() = Branch::Over;
    } else if (Name.starts_with("end") && Name != "endblock" && !Open.empty()) {
      Open.pop_back();
    } else if (!Arguments.empty() &&
               all_of(Open, [](Branch B) { return B == Branch::Taken; })) {
      run(Name, Arguments);
    }
  }
  for (const StringRef Key : {"CMAKE_CXX_STANDARD", "CMAKE_HIP_STANDARD"})
    if (unsigned Year; to_integer(Hints.Variables.lookup(Key), Year))
      Hints.Standard = Year;
}

/// Takes the literal flags from the unconditional assignments of a Makefile.
static void readMakefile(StringRef Text, StringRef Directory,
                         BuildHints &Hints) {
  static const Regex Assignment("^[A-Za-z_ ]+[:+?]?=");
  unsigned Depth = 0;
  bool Continued = false;
  for (StringRef Line : split(Text, '\n')) {
    Line = Line.split('#').first.rtrim();
    const StringRef Keyword = getToken(Line, " \t(").first;
    Depth += is_contained({"ifeq", "ifneq", "ifdef", "ifndef"}, Keyword);
    Depth -= Depth && Keyword == "endif";
    if (Depth || !(Continued || Assignment.match(Line)))
      continue;
    SmallVector<StringRef> Words;
    SplitString(Continued ? Line : Line.split('=').second, Words);
    Continued = Line.ends_with("\\");
    for (StringRef Word : Words) {
      if (Word.find_first_of("$\\\"'`") != StringRef::npos)
        continue;
      if (Word.consume_front("-D"))
        Hints.Definitions.push_back({Word.str()});
      else if (Word.consume_front("-I"))
        Hints.IncludeDirectories.push_back(
            canonicalPath(joinPath(Directory, Word)));
      else if (Word.consume_front("-std="))
        to_integer(Word.take_back(2), Hints.Standard);
    }
  }
}

std::vector<std::string> BuildHints::definitionsFor(StringRef Source) const {
  static const Regex WellFormed("^[A-Za-z_][A-Za-z0-9_]*(=|$)");
  std::vector<std::string> Result;
  for (const Definition &D : Definitions) {
    const auto Listed = TargetSources.find(D.Target);
    if (WellFormed.match(D.Text) &&
        (Listed == TargetSources.end() || is_contained(Listed->second, Source)))
      Result.push_back(D.Text);
  }
  return Result;
}

bool BuildHints::isOn(StringRef Variable) const {
  const std::string Value = StringRef(Variables.lookup(Variable)).upper();
  return !is_contained({"", "0", "OFF", "NO", "N", "FALSE", "IGNORE"}, Value) &&
         !Value.ends_with("NOTFOUND");
}

const BuildHints &BuildFiles::hintsFor(StringRef Directory, StringRef Root) {
  if (const auto Known = ByDirectory.find(Directory);
      Known != ByDirectory.end())
    return Known->second;
  BuildHints Hints;
  if (Directory != Root && isWithin(Directory, Root))
    Hints = hintsFor(sys::path::parent_path(Directory), Root);
  const auto Read = [&](StringRef Name) {
    return expectedToOptional(readText(joinPath(Directory, Name)));
  };
  if (const std::optional<std::string> Text = Read("CMakeLists.txt"))
    CMakeReader(Directory, Hints).read(*Text);
  else if (const std::optional<std::string> Text = Read("Makefile"))
    readMakefile(*Text, Directory, Hints);
  if (const std::optional<std::string> Text = Read("setup.py"))
    readSetupScript(*Text, Directory, Hints);
  return ByDirectory[Directory] = std::move(Hints);
}

} // namespace hiptidy::driver
