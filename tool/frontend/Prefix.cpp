#include "tool/frontend/Prefix.h"
#include "tool/cache/Dependencies.h"
#include "tool/support/Files.h"

using namespace llvm;

namespace hiptidy::driver {

/// What a name leads to among the things that were inferred.
static std::string lookUp(const std::string &Name, const Inference &Inferred,
                          RecordingFileSystem &Files) {
  for (const StringRef Directory : Inferred.IncludeDirectories)
    if (std::string Path = joinPath(Directory, Name); Files.exists(Path))
      return Path;
  const auto Generated = Inferred.Generated.find(Name);
  return Generated == Inferred.Generated.end() ? ""
                                               : "\n" + Generated->second.Text;
}

bool Prefix::isValidFor(const Unit &U, RecordingFileSystem &Files) const {
  const auto IsInPreamble = [&](StringRef Line) {
    return any_of(U.Preamble,
                  [&](const PreambleHeader &H) { return H.Line == Line; });
  };
  const auto LeadsToSame = [&](const std::string &Name) {
    return lookUp(Name, U.Inferred, Files) ==
           lookUp(Name, Parsed.Inferred, Files);
  };
  return !Precompiled.empty() && all_of(Lines, IsInPreamble) &&
         ((U.Inferred.IncludeDirectories ==
               Parsed.Inferred.IncludeDirectories &&
           U.Inferred.Generated == Parsed.Inferred.Generated) ||
          all_of(SearchedNames, LeadsToSame));
}

} // namespace hiptidy::driver
