// Finds and reads compile databases.

#ifndef HIP_TIDY_TOOL_FLAGS_DATABASE_H
#define HIP_TIDY_TOOL_FLAGS_DATABASE_H

#include "tool/flags/Command.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include <optional>

namespace hiptidy::driver {

class Database {
public:
  /// Reads a compile_commands.json or compile_flags.txt, or the one that a
  /// directory holds.
  static llvm::Expected<Database> load(llvm::StringRef Path);

  /// Where a build of a file in \p Directory usually leaves its database, or
  /// an empty string.
  static std::string find(llvm::StringRef Directory, llvm::StringRef Root);

  llvm::StringRef path() const { return Path; }

  /// The commands that compile \p File.
  llvm::ArrayRef<CompileCommand> commandsFor(llvm::StringRef File) const;

  /// A command to borrow for a file that has none: that of a file beside it.
  const CompileCommand *commandNear(llvm::StringRef File) const;

  /// One of the database's files if none of them exists here, as when it was
  /// made on another machine. Otherwise an empty string.
  llvm::StringRef foreignFile() const;

private:
  std::string Path;
  llvm::StringMap<std::vector<CompileCommand>> ByFile;
  llvm::StringMap<CompileCommand> ByDirectory;
  /// The contents of a compile_flags.txt.
  std::optional<CompileCommand> ForAll;
};

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_FLAGS_DATABASE_H
