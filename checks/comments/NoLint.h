// NOLINT comments, judged by clang-tidy's own code.

#ifndef HIP_TIDY_CHECKS_COMMENTS_NOLINT_H
#define HIP_TIDY_CHECKS_COMMENTS_NOLINT_H

#include "checks/diagnostics/Report.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <memory>

namespace hiptidy {

class NoLint {
public:
  static std::unique_ptr<NoLint>
  create(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files);
  virtual ~NoLint() = default;

  /// Whether a comment silences \p Check at \p Where.
  virtual bool silences(const Location &Where, llvm::StringRef Check) = 0;

  /// Whether one silences a finding, at its own place or at its grid.
  bool silences(const Finding &F) {
    return silences(F.Where, F.Check) || silences(F.Grid, F.Check);
  }

  /// Each NOLINTBEGIN or NOLINTEND without its partner that has been met.
  std::vector<Note> Errors;
};

} // namespace hiptidy

#endif // HIP_TIDY_CHECKS_COMMENTS_NOLINT_H
