#include "tool/cache/Cache.h"
#include "tool/support/Files.h"
#include "clang/Basic/Version.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace hiptidy::driver {

StringRef thisBuild() {
  static const std::string Identity = [] {
    const auto Self = MemoryBuffer::getFile("/proc/self/exe");
    return ir::encode(Self ? xxh3_64bits((*Self)->getBuffer()) : 0,
                      clang::getClangFullVersion());
  }();
  return Identity;
}

/// Ties the contents to the name of their entry.
static std::string checksum(StringRef Path, StringRef Contents) {
  constexpr unsigned Digits = 16;
  return utohexstr(xxh3_64bits(Contents) ^ xxh3_64bits(Path.take_back(Digits)),
                   /*LowerCase=*/true, Digits);
}

Cache Cache::forPrefixes() const {
  if (Settings.Directory.empty())
    return *this;
  return Cache({joinPath(Settings.Directory, "prefixes"), Settings.MaxBytes});
}

std::string Cache::pathOf(StringRef Key) const {
  BLAKE3 Name;
  Name.update(thisBuild());
  Name.update(Key);
  // pruneCache touches only files that are named like this.
  return joinPath(Settings.Directory,
                  "llvmcache-" + toHex(Name.final<16>(), /*LowerCase=*/true));
}

std::unique_ptr<MemoryBuffer> Cache::read(StringRef Key,
                                          StringRef &Contents) const {
  if (Settings.Directory.empty())
    return nullptr;
  const std::string Path = pathOf(Key);
  auto Buffer = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                      /*RequiresNullTerminator=*/false);
  if (!Buffer)
    return nullptr;
  const auto [Expected, Rest] = (*Buffer)->getBuffer().split('\n');
  Contents = Rest;
  return Expected == checksum(Path, Rest) ? std::move(*Buffer) : nullptr;
}

void Cache::store(StringRef Key, StringRef Encoded) {
  if (Settings.Directory.empty())
    return;
  const std::string Path = pathOf(Key);
  HasGrown = true;
  std::ignore = sys::fs::create_directories(Settings.Directory);
  if (Error E = replaceFile(Path, {checksum(Path, Encoded), "\n", Encoded}))
    Failure = toString(std::move(E));
}

void Cache::prune() const {
  // Results and precompiled headers each get half of the size limit.
  if (HasGrown)
    pruneCache(Settings.Directory, {.Interval = std::chrono::seconds(0),
                                    .Expiration = std::chrono::days(30),
                                    .MaxSizePercentageOfAvailableSpace = 0,
                                    .MaxSizeBytes = Settings.MaxBytes / 2});
}

} // namespace hiptidy::driver
