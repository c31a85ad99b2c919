// Lets a run see other text than the disk holds: an editor's unsaved buffers,
// or an older revision. Paths stay the same, so such a run shares the cache.

#ifndef HIP_TIDY_TOOL_SUPPORT_OVERLAY_H
#define HIP_TIDY_TOOL_SUPPORT_OVERLAY_H

#include "llvm/Support/VirtualFileSystem.h"
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace hiptidy::driver {

/// Gives a file's text when it is first needed. Null if the file is to be
/// absent.
using TextLoader = std::function<llvm::ErrorOr<std::string>()>;

/// By canonical path.
using OverlaidFiles = std::map<std::string, TextLoader>;

/// While this exists, userFiles() shows \p Files in place of the disk's.
class ScopedOverlay {
public:
  explicit ScopedOverlay(const OverlaidFiles &Files);
  ScopedOverlay(const ScopedOverlay &) = delete;
  ScopedOverlay &operator=(const ScopedOverlay &) = delete;
  ~ScopedOverlay();
};

/// The file system from which sources and their settings are read. Its
/// directory iterators show the disk.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> userFiles();

bool isUserFile(const llvm::Twine &Path);

/// Corrects a list of the disk's files below \p Directory for the overlay.
void applyOverlay(llvm::StringRef Directory, std::vector<std::string> &Files);

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_SUPPORT_OVERLAY_H
