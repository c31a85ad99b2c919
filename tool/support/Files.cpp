#include "tool/support/Files.h"
#include "tool/support/Overlay.h"
#include "tool/support/Signals.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include <list>

using namespace llvm;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace hiptidy::driver {

FileKind kindOf(StringRef Path) {
  const StringRef Extension = path::extension(Path);
  const auto Among = [&](std::initializer_list<StringRef> Extensions) {
    return is_contained(Extensions, Extension.lower());
  };
  if (Extension == ".c")
    return FileKind::C;
  if (Among({".hip", ".cu"}))
    return FileKind::Gpu;
  if (Among({".cpp", ".cc", ".cxx", ".c++", ".c"}))
    return FileKind::Cxx;
  if (Among({".h", ".hpp", ".hh", ".hxx", ".cuh", ".inl", ".ipp", ".tpp"}))
    return FileKind::Header;
  return FileKind::Other;
}

std::string joinPath(StringRef Directory, const Twine &Path) {
  SmallString<256> Joined(path::is_absolute(Path) ? "" : Directory);
  path::append(Joined, Path);
  path::remove_dots(Joined);
  return Joined.str().str();
}

std::string canonicalPath(StringRef Path) {
  std::string Absolute = joinPath(currentDirectory(), Path);
  const bool IsDirectory = fs::is_directory(Absolute);
  SmallString<256> Real;
  if (fs::real_path(IsDirectory ? Absolute : path::parent_path(Absolute), Real))
    path::remove_dots(Real = Absolute, /*remove_dot_dot=*/true);
  else if (!IsDirectory)
    path::append(Real, path::filename(Absolute));
  return Real.str().str();
}

std::string realPath(StringRef Path) {
  SmallString<256> Real;
  return (fs::real_path(Path, Real) ? Path : Real.str()).str();
}

bool isWithin(StringRef Path, StringRef Directory) {
  return Path.consume_front(Directory.rtrim('/')) &&
         (Path.empty() || Path.front() == '/');
}

StringRef relativePath(StringRef Path, StringRef Directory) {
  if (!isWithin(Path, Directory))
    return Path;
  return Path == Directory ? "." : Path.substr(Directory.size()).ltrim('/');
}

SmallVector<StringRef> ancestors(StringRef Directory, StringRef Root) {
  SmallVector<StringRef> Result;
  for (; !Directory.empty() && isWithin(Directory, Root);
       Directory = path::parent_path(Directory))
    Result.push_back(Directory);
  return Result;
}

StringRef currentDirectory() {
  static const SmallString<256> Current = [] {
    SmallString<256> Real;
    return fs::real_path(".", Real) ? SmallString<256>("/") : Real;
  }();
  return Current;
}

std::string dataPath(StringRef Name) {
  static const std::string Data = canonicalPath(
      joinPath(path::parent_path(fs::getMainExecutable(nullptr, nullptr)),
               "../share/hip-tidy"));
  return joinPath(Data, Name);
}

std::string decodeText(StringRef Bytes) {
  const ArrayRef<char> Raw(Bytes.data(), Bytes.size());
  std::string Text;
  if (hasUTF16ByteOrderMark(Raw) && convertUTF16ToUTF8String(Raw, Text))
    return Text;
  Bytes.consume_front("\xEF\xBB\xBF");
  return Bytes.str();
}

Expected<std::string> readText(StringRef Path) {
  const auto Buffer = userFiles()->getBufferForFile(Path);
  if (!Buffer)
    return fileError(Path, Buffer.getError().message());
  std::string Text = decodeText((*Buffer)->getBuffer());
  if (StringRef(Text).contains('\0'))
    return fileError(Path, "it is binary, or text that is not UTF-8");
  return Text;
}

/// Writes what is to replace \p File to the new file \p Draft.
static std::error_code writeDraft(const NewFile &File, StringRef Draft) {
  fs::file_status Old;
  const bool Exists = !fs::status(File.Path, Old);
  int Descriptor = -1;
  std::error_code EC = fs::openFileForWrite(
      Draft, Descriptor, fs::CD_CreateNew, fs::OF_None,
      Exists ? fs::owner_read | fs::owner_write : fs::all_read | fs::all_write);
  if (EC)
    return EC;
  raw_fd_ostream OS(Descriptor, /*shouldClose=*/true);
  if (Exists) {
    // Only root can change the owner. For other users the write goes ahead.
    std::ignore =
        fs::changeFileOwnership(Descriptor, Old.getUser(), Old.getGroup());
    EC = fs::setPermissions(Descriptor, Old.permissions());
  }
  for (const StringRef Piece : File.Pieces)
    OS << Piece;
  OS.close();
  if (OS.has_error())
    EC = OS.error();
  OS.clear_error();
  return EC;
}

Error replaceFiles(ArrayRef<NewFile> Files) {
  const DeferredInterrupts Later;
  // writeToOutput would take any '%' in the path for a placeholder.
  const std::string Suffix = "." + utohexstr(sys::Process::GetRandomNumber());
  std::list<FileRemover> Drafts;
  for (const NewFile &File : Files) {
    const std::string Draft = File.Path + Suffix;
    const std::error_code EC = writeDraft(File, Draft);
    Drafts.emplace_back(Draft, /*deleteIt=*/EC != std::errc::file_exists);
    if (EC)
      return fileError(File.Path, EC.message());
  }
  for (const NewFile &File : Files)
    if (const std::error_code EC = fs::rename(File.Path + Suffix, File.Path))
      return fileError(File.Path, EC.message());
  return Error::success();
}

Error replaceFile(StringRef Path, ArrayRef<StringRef> Pieces) {
  return replaceFiles(NewFile{Path.str(), to_vector<1>(Pieces)});
}

Error fileError(StringRef Path, const Twine &Message) {
  return createStringError(displayPath(Path) + ": " + Message);
}

} // namespace hiptidy::driver
