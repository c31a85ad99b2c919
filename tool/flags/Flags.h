// Reduces any compiler's command line to what decides how host code parses.

#ifndef HIP_TIDY_TOOL_FLAGS_FLAGS_H
#define HIP_TIDY_TOOL_FLAGS_FLAGS_H

#include "tool/flags/Command.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace hiptidy::driver {

/// Compiler flags in Clang's spelling, with absolute paths. Warnings, outputs,
/// architectures and all that is not known to matter are left out, so that a
/// flag meant for another compiler can never stop the parse.
struct Flags {
  std::vector<std::string> QuoteDirectories;
  std::vector<std::string> UserDirectories;
  std::vector<std::string> SystemDirectories;
  /// "-DNAME=VALUE" and "-UNAME", in order.
  std::vector<std::string> Macros;
  std::vector<std::string> ForcedIncludes;
  std::vector<std::string> Others;
  /// The values of -x, -std and --rocm-path.
  std::string Language;
  std::string Standard;
  std::string RocmPath;
  /// About flags that may matter, but are not used as they were meant.
  std::vector<std::string> Warnings;

  bool operator==(const Flags &) const = default;

  /// Reads \p Command as its compiler would. Fails if a response file cannot be
  /// read, or a flag lacks its value.
  llvm::Error add(const CompileCommand &Command);

  /// Whether a -D or -U names \p Macro.
  bool mentions(llvm::StringRef Macro) const;
};

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_FLAGS_FLAGS_H
