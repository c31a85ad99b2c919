// A command as a build records it: which compiler it runs, behind which
// wrappers.

#ifndef HIP_TIDY_TOOL_FLAGS_COMMAND_H
#define HIP_TIDY_TOOL_FLAGS_COMMAND_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace hiptidy::driver {

/// The family of a compiler, which decides how its flags are spelt.
enum class Dialect {
  Clang, ///< Also hipcc, and any compiler that is not recognised.
  Gcc,
  Nvcc,
  Cl, ///< MSVC and clang-cl.
};

struct CompileCommand {
  std::string Directory;
  /// The flags. Names of programs and input files among them are ignored.
  std::vector<std::string> Arguments;
  Dialect Compiler = Dialect::Clang;
  /// Whether backslashes separate directories rather than escape characters.
  bool IsFromWindows = false;
  /// The file that it compiles, if it is a database's command for one file.
  std::string Source;

  /// The canonical form of a path that the command names.
  std::string resolve(llvm::StringRef Path) const;
};

/// Recognises the compiler in \p Words, and follows what a shell would do
/// before it runs: `sh -c`, `cd`, and variables that add flags.
CompileCommand readCommand(std::string Directory,
                           std::vector<std::string> Words);

/// Splits \p Text at spaces, with the quoting of Windows or of a POSIX shell.
std::vector<std::string> splitWords(llvm::StringRef Text, bool IsFromWindows);

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_FLAGS_COMMAND_H
