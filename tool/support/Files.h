// Paths, kinds of file, and reading text.

#ifndef HIP_TIDY_TOOL_SUPPORT_FILES_H
#define HIP_TIDY_TOOL_SUPPORT_FILES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>

namespace hiptidy::driver {

enum class FileKind {
  Gpu, ///< .hip or .cu
  Cxx,
  C,
  Header,
  Other,
};

FileKind kindOf(llvm::StringRef Path);
inline bool isSource(FileKind K) { return K < FileKind::Header; }

/// \p Path if it is absolute, else \p Path below \p Directory.
std::string joinPath(llvm::StringRef Directory, const llvm::Twine &Path);

/// The one absolute name by which a file is known. Links to directories are
/// resolved; a link to a file is not, since includes are relative to the link.
std::string canonicalPath(llvm::StringRef Path);

/// \p Path with every link resolved, or as it is if it leads nowhere.
std::string realPath(llvm::StringRef Path);

/// Whether \p Path is \p Directory or lies below it.
bool isWithin(llvm::StringRef Path, llvm::StringRef Directory);

/// \p Path without \p Directory, or all of it if it lies elsewhere.
llvm::StringRef relativePath(llvm::StringRef Path, llvm::StringRef Directory);

/// \p Directory and those above it, innermost first, as far as \p Root.
llvm::SmallVector<llvm::StringRef> ancestors(llvm::StringRef Directory,
                                             llvm::StringRef Root = "/");

llvm::StringRef currentDirectory();

/// A path in share/hip-tidy, which moves with the executable.
std::string dataPath(llvm::StringRef Name);

/// How a path is shown to the user.
inline std::string displayPath(llvm::StringRef Path) {
  return relativePath(Path, currentDirectory()).str();
}

/// \p Bytes as UTF-8 with no byte-order mark.
std::string decodeText(llvm::StringRef Bytes);
llvm::Expected<std::string> readText(llvm::StringRef Path);

struct NewFile {
  std::string Path;
  llvm::SmallVector<llvm::StringRef, 1> Pieces;
};

/// Replaces no file until all are written, and puts interrupts off until all
/// are replaced. A file that exists keeps its mode and, if allowed, its owner.
llvm::Error replaceFiles(llvm::ArrayRef<NewFile> Files);
llvm::Error replaceFile(llvm::StringRef Path,
                        llvm::ArrayRef<llvm::StringRef> Pieces);

/// An error that reads "PATH: MESSAGE".
llvm::Error fileError(llvm::StringRef Path, const llvm::Twine &Message);

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_SUPPORT_FILES_H
