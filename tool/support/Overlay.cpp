#include "tool/support/Overlay.h"
#include "tool/support/Files.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace hiptidy::driver {
namespace {

class TextFile final : public vfs::File {
public:
  TextFile(vfs::Status Status, StringRef Text)
      : Status(std::move(Status)), Text(Text) {}

  ErrorOr<vfs::Status> status() override { return Status; }
  std::error_code close() override { return {}; }
  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &Name, int64_t,
                                                   bool, bool) override {
    return MemoryBuffer::getMemBufferCopy(Text, Name);
  }

private:
  vfs::Status Status;
  StringRef Text;
};

class Overlay final : public vfs::ProxyFileSystem {
public:
  explicit Overlay(const OverlaidFiles &Files);

  ErrorOr<vfs::Status> status(const Twine &Path) override;
  bool exists(const Twine &Path) override { return bool(status(Path)); }
  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override;
  void correct(StringRef Directory, std::vector<std::string> &Files) const;

private:
  struct Entry {
    TextLoader Load;
    std::optional<ErrorOr<std::string>> Text;
  };

  ErrorOr<vfs::Status> locate(const Twine &Path);
  ErrorOr<StringRef> textOf(Entry &E);

  /// Files are looked up by identity, since many paths can lead to one.
  std::map<fs::UniqueID, Entry> Entries;
  /// The files and directories that the disk lacks.
  std::map<std::string, vfs::Status> Added;
  std::map<std::string, bool> IsPresent;
};

IntrusiveRefCntPtr<Overlay> Current;

} // namespace

Overlay::Overlay(const OverlaidFiles &Files)
    : ProxyFileSystem(vfs::getRealFileSystem()) {
  const auto Add = [&](StringRef Path, fs::file_type Type) {
    return Added
        .try_emplace(Path.str(), Path, vfs::getNextVirtualUniqueID(),
                     sys::TimePoint<>(), 0, 0, 0, Type, fs::all_all)
        .first->second.getUniqueID();
  };
  for (const auto &[Path, Load] : Files) {
    IsPresent[Path] = bool(Load);
    if (fs::UniqueID ID; !fs::getUniqueID(Path, ID)) {
      if (fs::is_regular_file(Path))
        Entries[ID] = {Load};
    } else if (Load) {
      Entries[Add(Path, fs::file_type::regular_file)] = {Load};
      for (const StringRef Above : ancestors(path::parent_path(Path)))
        if (!fs::exists(Above))
          Add(Above, fs::file_type::directory_file);
    }
  }
}

/// What is at \p Path on the disk or among the added files, under the name by
/// which it was found.
ErrorOr<vfs::Status> Overlay::locate(const Twine &Path) {
  ErrorOr<vfs::Status> Found = ProxyFileSystem::status(Path);
  if (Found || Added.empty())
    return Found;
  const std::string Written = Path.str();
  const std::string Canonical = canonicalPath(Written);
  if (const auto Known = Added.find(Canonical); Known != Added.end())
    return Known->second;
  // A path can lead through an added directory and back onto the disk.
  if (const size_t Up = (Written + "/").find("/../");
      Up != std::string::npos &&
      Added.contains(canonicalPath(Written.substr(0, Up))))
    return ProxyFileSystem::status(Canonical);
  return Found;
}

ErrorOr<StringRef> Overlay::textOf(Entry &E) {
  if (!E.Load)
    return std::errc::no_such_file_or_directory;
  if (!E.Text)
    E.Text = E.Load();
  if (!*E.Text)
    return E.Text->getError();
  return StringRef(**E.Text);
}

ErrorOr<vfs::Status> Overlay::status(const Twine &Path) {
  const ErrorOr<vfs::Status> Found = locate(Path);
  if (!Found)
    return Found.getError();
  const vfs::Status Named = vfs::Status::copyWithNewName(*Found, Path);
  const auto Known = Entries.find(Found->getUniqueID());
  if (Known == Entries.end())
    return Named;
  const ErrorOr<StringRef> Text = textOf(Known->second);
  if (!Text)
    return Text.getError();
  return vfs::Status::copyWithNewSize(Named, Text->size());
}

ErrorOr<std::unique_ptr<vfs::File>>
Overlay::openFileForRead(const Twine &Path) {
  const ErrorOr<vfs::Status> Found = locate(Path);
  if (!Found)
    return Found.getError();
  const auto Known = Entries.find(Found->getUniqueID());
  if (Known == Entries.end())
    return ProxyFileSystem::openFileForRead(Found->getName());
  const ErrorOr<StringRef> Text = textOf(Known->second);
  if (!Text)
    return Text.getError();
  return std::make_unique<TextFile>(*status(Path), *Text);
}

void Overlay::correct(StringRef Directory,
                      std::vector<std::string> &Files) const {
  erase_if(Files, [&](const std::string &File) {
    const auto Known = IsPresent.find(File);
    return Known != IsPresent.end() && !Known->second;
  });
  for (const auto &[Path, Status] : Added)
    if (Status.isRegularFile() && isWithin(Path, Directory))
      Files.push_back(Path);
}

ScopedOverlay::ScopedOverlay(const OverlaidFiles &Files) {
  Current = makeIntrusiveRefCnt<Overlay>(Files);
}

ScopedOverlay::~ScopedOverlay() { Current = nullptr; }

IntrusiveRefCntPtr<vfs::FileSystem> userFiles() {
  if (Current)
    return Current;
  return vfs::getRealFileSystem();
}

bool isUserFile(const Twine &Path) {
  const ErrorOr<vfs::Status> Found = userFiles()->status(Path);
  return Found && Found->isRegularFile();
}

void applyOverlay(StringRef Directory, std::vector<std::string> &Files) {
  if (Current)
    Current->correct(Directory, Files);
}

} // namespace hiptidy::driver
