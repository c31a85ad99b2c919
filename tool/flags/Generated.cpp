#include "tool/flags/Generated.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace hiptidy::driver {

static std::string substitute(StringRef Line, const BuildHints &Hints) {
  static const Regex Reference("@([A-Za-z0-9_]+)@|\\$\\{([A-Za-z0-9_]+)}");
  std::string Out;
  for (SmallVector<StringRef, 3> Match; Reference.match(Line, &Match);) {
    const StringRef Name = Match[1].empty() ? Match[2] : Match[1];
    Out.append(Line.begin(), Match[0].begin());
    if (Hints.Variables.contains(Name))
      Out += Hints.Variables.lookup(Name);
    else if (Name.contains_insensitive("version"))
      Out += "0";
    else
      Out += ("unconfigured_" + Name).str();
    Line = Line.substr(Match[0].end() - Line.begin());
  }
  return Out + Line.str();
}

std::string configureTemplate(StringRef Text, const BuildHints &Hints) {
  static const Regex Switch(
      "^[ \t]*#[ \t]*cmakedefine(01)?[ \t]+([A-Za-z0-9_]+)(.*)");
  std::string Out;
  for (const StringRef Line : split(Text, '\n')) {
    SmallVector<StringRef, 4> Match;
    if (!Switch.match(Line, &Match))
      Out += substitute(Line, Hints);
    else if (!Match[1].empty())
      Out += formatv("#define {0} {1}", Match[2], int(Hints.isOn(Match[2])));
    else if (Hints.isOn(Match[2]))
      Out += "#define " + Match[2].str() + substitute(Match[3], Hints);
    Out += '\n';
  }
  return Out;
}

std::optional<std::string> exportHeader(StringRef Name) {
  std::string Prefix = sys::path::stem(Name).upper();
  // LIBRARY/export.h is named after its directory.
  if (Prefix == "EXPORT")
    Prefix = sys::path::filename(sys::path::parent_path(Name)).upper() + "_" +
             Prefix;
  std::replace_if(Prefix.begin(), Prefix.end(), std::not_fn(isAlnum), '_');
  StringRef Library = Prefix;
  if (!Library.consume_back("_EXPORT") || Library.empty())
    return std::nullopt;
  std::string Out;
  for (const StringRef Macro : {"EXPORT", "NO_EXPORT", "DEPRECATED",
                                "DEPRECATED_EXPORT", "DEPRECATED_NO_EXPORT"})
    Out += formatv("#define {0}_{1}\n", Library, Macro);
  return Out;
}

} // namespace hiptidy::driver
