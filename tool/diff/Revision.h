// The revision that --diff compares the work tree with. It is read from git's
// objects; the work tree, the index and the stash are never written.

#ifndef HIP_TIDY_TOOL_DIFF_REVISION_H
#define HIP_TIDY_TOOL_DIFF_REVISION_H

#include "tool/project/Project.h"
#include "tool/support/Overlay.h"

namespace hiptidy::diff {

struct Revision {
  /// The commit's hash, or nothing before a repository's first commit.
  std::string Commit;
  /// What turns the work tree, with its submodules, into the revision.
  driver::OverlaidFiles Files;
};

/// The merge base of HEAD and \p Name. An error says what the user can do.
llvm::Expected<Revision> findMergeBase(const driver::Project &Tree,
                                       llvm::StringRef Name);

} // namespace hiptidy::diff

#endif // HIP_TIDY_TOOL_DIFF_REVISION_H
