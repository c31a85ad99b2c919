// The tree of files that an input belongs to.

#ifndef HIP_TIDY_TOOL_PROJECT_PROJECT_H
#define HIP_TIDY_TOOL_PROJECT_PROJECT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace hiptidy::driver {

/// A git work tree or, failing that, an unpacked source tree.
class Project {
public:
  Project(std::string Root, bool InGit) : Root(std::move(Root)), InGit(InGit) {}

  llvm::StringRef root() const { return Root; }
  bool inGit() const { return InGit; }

  /// The files below \p Directory that git tracks or would track, sorted, less
  /// build output. Directories that cannot be read are added to \p Unreadable.
  std::vector<std::string> list(llvm::StringRef Directory,
                                std::vector<std::string> &Unreadable) const;

  /// list() of the root, made on first use.
  llvm::ArrayRef<std::string> files();

  /// The files whose path ends in the components of \p Name.
  std::vector<llvm::StringRef> filesNamed(llvm::StringRef Name);

private:
  std::string Root;
  bool InGit;
  std::optional<std::vector<std::string>> Files;
  llvm::StringMap<std::vector<llvm::StringRef>> ByFileName;
};

/// Whether a build has made one of the directories between \p Root and \p File.
bool isInBuildOutput(llvm::StringRef File, llvm::StringRef Root);

class Projects {
public:
  /// The project of a canonical directory.
  Project &containing(llvm::StringRef Directory);

  /// The same, for a directory that is an input: all below it is one project.
  Project &claim(llvm::StringRef Directory);

private:
  std::map<std::string, Project> ByRoot;
  llvm::StringMap<Project *> ByDirectory;
  llvm::StringMap<Project *> Claimed;
};

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_PROJECT_PROJECT_H
