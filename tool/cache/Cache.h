// A directory of results, each named by a hash of its inputs.

#ifndef HIP_TIDY_TOOL_CACHE_CACHE_H
#define HIP_TIDY_TOOL_CACHE_CACHE_H

#include "checks/ir/Archive.h"
#include "llvm/Support/MemoryBuffer.h"

namespace hiptidy::driver {

struct CacheSettings {
  /// Empty for no cache.
  std::string Directory;
  uint64_t MaxBytes;
};

/// Identifies this executable and its Clang. The first call reads the file.
llvm::StringRef thisBuild();

/// An entry that is damaged, or from another build, counts as a miss. Any
/// number of processes can share a directory.
class Cache {
public:
  explicit Cache(CacheSettings Settings) : Settings(std::move(Settings)) {}

  /// For precompiled headers, which must not push the small entries out.
  Cache forPrefixes() const;

  template <typename T> std::optional<T> load(llvm::StringRef Key) const {
    llvm::StringRef Bytes;
    const auto Buffer = read(Key, Bytes);
    return Buffer ? ir::decode<T>(Bytes) : std::nullopt;
  }
  void store(llvm::StringRef Key, llvm::StringRef Encoded);

  /// Removes the least recently used entries, if any were added.
  void prune() const;

  /// Why an entry could not be stored, if one could not.
  const std::string &failure() const { return Failure; }

private:
  std::string pathOf(llvm::StringRef Key) const;
  /// \p Contents lives as long as the buffer.
  std::unique_ptr<llvm::MemoryBuffer> read(llvm::StringRef Key,
                                           llvm::StringRef &Contents) const;

  CacheSettings Settings;
  bool HasGrown = false;
  std::string Failure;
};

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_CACHE_CACHE_H
