// Reads what a default build would pass to the compiler from the text of its
// CMakeLists.txt, Makefile and setup.py. Nothing in them is run.

#ifndef HIP_TIDY_TOOL_FLAGS_BUILDFILES_H
#define HIP_TIDY_TOOL_FLAGS_BUILDFILES_H

#include "llvm/ADT/StringMap.h"
#include <string>
#include <vector>

namespace hiptidy::driver {

struct BuildHints {
  struct Definition {
    /// "NAME" or "NAME=VALUE".
    std::string Text;
    /// Empty if it applies to the whole directory.
    std::string Target;
  };

  std::vector<Definition> Definitions;
  std::vector<std::string> IncludeDirectories;
  /// The variables whose value is certain.
  llvm::StringMap<std::string> Variables;
  /// The sources of the targets that spell all of them out.
  llvm::StringMap<std::vector<std::string>> TargetSources;
  /// As in 20, or 0 if none is set.
  unsigned Standard = 0;

  std::vector<std::string> definitionsFor(llvm::StringRef Source) const;

  /// Whether CMake takes \p Variable for true.
  bool isOn(llvm::StringRef Variable) const;
};

class BuildFiles {
public:
  /// The hints in force in \p Directory, inherited from as far up as \p Root.
  const BuildHints &hintsFor(llvm::StringRef Directory, llvm::StringRef Root);

private:
  llvm::StringMap<BuildHints> ByDirectory;
};

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_FLAGS_BUILDFILES_H
