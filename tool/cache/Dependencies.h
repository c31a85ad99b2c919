// The dependencies of a parse: the files that it read, and the paths at which
// it found none. A cached result is valid until one of them changes.

#ifndef HIP_TIDY_TOOL_CACHE_DEPENDENCIES_H
#define HIP_TIDY_TOOL_CACHE_DEPENDENCIES_H

#include "tool/support/Overlay.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <set>

namespace hiptidy::driver {

/// The user's files. This records every path that it is asked about.
class RecordingFileSystem final : public llvm::vfs::ProxyFileSystem {
public:
  RecordingFileSystem() : ProxyFileSystem(userFiles()) {}

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &Path) override;
  bool exists(const llvm::Twine &Path) override { return bool(status(Path)); }
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &Path) override;

  /// Adds the dependencies from another file system's pack().
  void include(llvm::StringRef Packed);
  std::string pack() const;

private:
  std::set<std::pair<std::string, uint64_t>> Seen;
};

/// Looks at each path once, however many results depend on it.
class DependencyChecker {
public:
  bool isUpToDate(llvm::StringRef Packed);

private:
  llvm::StringMap<uint64_t> Kinds, Contents;
};

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_CACHE_DEPENDENCIES_H
