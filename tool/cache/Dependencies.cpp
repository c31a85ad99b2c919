#include "tool/cache/Dependencies.h"
#include "checks/ir/Archive.h"
#include "tool/support/Compress.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace hiptidy::driver {
namespace {

/// What is at a path. Any larger number is the hash of a file's contents.
enum Kind : uint64_t {
  Nothing,
  Directory,
  File,
  Unreadable,
  LastKind = Unreadable
};
using Dependencies = std::vector<std::pair<std::string, uint64_t>>;

uint64_t kindOf(const ErrorOr<vfs::Status> &Found) {
  if (!Found)
    return Nothing;
  return Found->isDirectory() ? Directory : File;
}

uint64_t hashOf(const ErrorOr<std::unique_ptr<MemoryBuffer>> &Read) {
  return Read ? std::max<uint64_t>(xxh3_64bits((*Read)->getBuffer()),
                                   LastKind + 1)
              : Unreadable;
}

/// Hashes the very bytes that Clang gets, in case the file is being edited.
class RecordingFile final : public vfs::File {
public:
  RecordingFile(std::unique_ptr<vfs::File> Real,
                std::function<void(uint64_t)> Note)
      : Real(std::move(Real)), Note(std::move(Note)) {}

  ErrorOr<vfs::Status> status() override { return Real->status(); }
  ErrorOr<std::string> getName() override { return Real->getName(); }
  std::error_code close() override { return Real->close(); }
  ErrorOr<std::unique_ptr<MemoryBuffer>>
  getBuffer(const Twine &Name, int64_t Size, bool NeedsNull, bool) override {
    auto Read = Real->getBuffer(Name, Size, NeedsNull, /*IsVolatile=*/true);
    Note(hashOf(Read));
    return Read;
  }

private:
  std::unique_ptr<vfs::File> Real;
  std::function<void(uint64_t)> Note;
};

std::optional<Dependencies> unpack(StringRef Packed) {
  return ir::decode<Dependencies>(decompress(Packed));
}

} // namespace

ErrorOr<vfs::Status> RecordingFileSystem::status(const Twine &Path) {
  ErrorOr<vfs::Status> Found = ProxyFileSystem::status(Path);
  Seen.emplace(Path.str(), kindOf(Found));
  return Found;
}

ErrorOr<std::unique_ptr<vfs::File>>
RecordingFileSystem::openFileForRead(const Twine &Path) {
  auto Opened = ProxyFileSystem::openFileForRead(Path);
  if (!Opened) {
    const uint64_t Found = kindOf(ProxyFileSystem::status(Path));
    Seen.emplace(Path.str(), Found == Kind::File ? Unreadable : Found);
    return Opened;
  }
  Seen.emplace(Path.str(), kindOf((*Opened)->status()));
  return std::make_unique<RecordingFile>(
      std::move(*Opened),
      [this, Name = Path.str()](uint64_t Hash) { Seen.emplace(Name, Hash); });
}

void RecordingFileSystem::include(StringRef Packed) {
  if (const std::optional<Dependencies> Others = unpack(Packed))
    Seen.insert(Others->begin(), Others->end());
}

std::string RecordingFileSystem::pack() const {
  return compress(ir::encode(Dependencies(Seen.begin(), Seen.end())));
}

bool DependencyChecker::isUpToDate(StringRef Packed) {
  const std::optional<Dependencies> Cached = unpack(Packed);
  return Cached && all_of(*Cached, [&](const auto &Dependency) {
           const auto &[Path, Then] = Dependency;
           const bool WasRead = Then >= Unreadable;
           const auto [Now, IsNew] =
               (WasRead ? Contents : Kinds).try_emplace(Path);
           if (IsNew && !WasRead)
             Now->second = kindOf(userFiles()->status(Path));
           // Reading a pipe would wait for ever.
           else if (IsNew && isUserFile(Path))
             Now->second = hashOf(userFiles()->getBufferForFile(Path));
           return Now->second == Then;
         });
}

} // namespace hiptidy::driver
