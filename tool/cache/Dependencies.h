// What a parse saw of the file system: the files that it read, and the places
// where it looked and found none. While all of that holds, so does its result.

#ifndef HIP_TIDY_TOOL_CACHE_DEPENDENCIES_H
#define HIP_TIDY_TOOL_CACHE_DEPENDENCIES_H

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <set>

namespace hiptidy::driver {

/// The real file system, which notes all that it is asked.
class Observer final : public llvm::vfs::ProxyFileSystem {
public:
  Observer() : ProxyFileSystem(llvm::vfs::getRealFileSystem()) {}

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &Path) override;
  bool exists(const llvm::Twine &Path) override { return bool(status(Path)); }
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &Path) override;

  /// Takes on what another has packed.
  void include(llvm::StringRef Packed);
  std::string pack() const;

private:
  std::set<std::pair<std::string, uint64_t>> Seen;
};

/// Looks at each path once, however many results depend on it.
class Validator {
public:
  bool stillHolds(llvm::StringRef Packed);

private:
  llvm::StringMap<uint64_t> Kinds, Contents;
};

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_CACHE_DEPENDENCIES_H
