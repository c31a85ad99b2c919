// Follows a unit's #include lines through the text, and finds in the project
// the headers that its flags do not lead to.

#ifndef HIP_TIDY_TOOL_PROJECT_INCLUDES_H
#define HIP_TIDY_TOOL_PROJECT_INCLUDES_H

#include "tool/flags/BuildFiles.h"
#include "tool/project/Project.h"
#include "tool/project/Unit.h"
#include "tool/text/SourceText.h"

namespace hiptidy::driver {

/// What is known about the user's files. Each is read once for all units.
struct Workspace {
  Projects Trees;
  SourceTexts Texts;
  BuildFiles Builds;

  Project &projectOf(llvm::StringRef File);
  const BuildHints &hintsFor(llvm::StringRef File);

  /// The canonical path of the file \p Name in \p Directory, or an empty
  /// string.
  llvm::StringRef findFile(llvm::StringRef Directory, llvm::StringRef Name);

private:
  llvm::StringMap<std::string> Found;
};

/// What the included text says about how the unit is meant to be built.
struct IncludeFacts {
  /// Whether a header of the HIP runtime is included.
  bool IncludesHip = false;
  /// Macros such as USE_HIP, which the build defines to select HIP's headers.
  std::vector<std::string> HipSwitches;
};

/// Fills in the unit's ReachableFiles, UsesHip, Size, Preamble, include
/// directories and generated headers.
IncludeFacts followIncludes(Unit &U, Workspace &W);

/// Looks for a header that the text did not reveal, as in `#include MACRO`.
/// Returns whether that changed the unit.
bool supplyHeader(Unit &U, const MissingHeader &Missing, Workspace &W);

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_PROJECT_INCLUDES_H
