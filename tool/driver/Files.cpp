#include "tool/driver/Files.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Signals.h"

using namespace llvm;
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
  const bool IsDirectory = sys::fs::is_directory(Absolute);
  SmallString<256> Real;
  if (sys::fs::real_path(IsDirectory ? Absolute : path::parent_path(Absolute),
                         Real))
    return Absolute;
  if (!IsDirectory)
    path::append(Real, path::filename(Absolute));
  return Real.str().str();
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
    return sys::fs::real_path(".", Real) ? SmallString<256>("/") : Real;
  }();
  return Current;
}

std::string dataPath(StringRef Name) {
  static const std::string Data = canonicalPath(
      joinPath(path::parent_path(sys::fs::getMainExecutable(nullptr, nullptr)),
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
  const auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return fileError(Path, Buffer.getError().message());
  return decodeText((*Buffer)->getBuffer());
}

Error replaceFile(StringRef Path, ArrayRef<StringRef> Pieces) {
  // writeToOutput would take any '%' in the path for a placeholder.
  const std::string Draft =
      (Path + "." + utohexstr(sys::Process::GetRandomNumber())).str();
  sys::RemoveFileOnSignal(Draft);
  std::error_code EC;
  raw_fd_ostream OS(Draft, EC, sys::fs::CD_CreateNew);
  if (!EC) {
    for (const StringRef Piece : Pieces)
      OS << Piece;
    OS.close();
    EC = OS.has_error() ? OS.error() : sys::fs::rename(Draft, Path);
    OS.clear_error();
    std::ignore = sys::fs::remove(Draft);
  }
  sys::DontRemoveFileOnSignal(Draft);
  return EC ? fileError(Path, EC.message()) : Error::success();
}

Error fileError(StringRef Path, const Twine &Message) {
  return createStringError(displayPath(Path) + ": " + Message);
}

} // namespace hiptidy::driver
