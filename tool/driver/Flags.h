// Reduces any compiler's command line to what decides how host code parses.

#ifndef HIP_TIDY_TOOL_DRIVER_FLAGS_H
#define HIP_TIDY_TOOL_DRIVER_FLAGS_H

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

  bool operator==(const Flags &) const = default;

  /// Adds the flags among \p Arguments, whose paths are relative to
  /// \p Directory. Fails if a response file cannot be read.
  llvm::Error add(llvm::ArrayRef<std::string> Arguments,
                  llvm::StringRef Directory);

  /// Whether a -D or -U names \p Macro.
  bool mentions(llvm::StringRef Macro) const;
};

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_DRIVER_FLAGS_H
