// The options that every check takes, from .clang-tidy or the command line.

#ifndef HIP_TIDY_CHECKS_DIAGNOSTICS_OPTIONS_H
#define HIP_TIDY_CHECKS_DIAGNOSTICS_OPTIONS_H

#include "checks/diagnostics/Report.h"
#include "checks/hip/Target.h"
#include "checks/ir/Hints.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace hiptidy {

/// A key under CheckOptions, written alone or after the name of one check.
struct OptionKey {
  llvm::StringRef Name;
  llvm::StringRef Default;
};

struct Options {
  bool Strict = false;
  bool AssumeCaptured = false;
  hip::Target Target;
  ir::Hints Hints;

  /// The line whose verdicts are explained, if any. It is no key of
  /// .clang-tidy, and its column is not used.
  std::optional<Location> Why;

  /// Gives every option its default.
  Options();

  /// Strict, HipVersion, Gpu, AssumeCaptured, and one for each list of hints.
  static llvm::ArrayRef<OptionKey> keys();

  /// Sets one of keys(). The error describes the value, not the key.
  llvm::Error set(llvm::StringRef Key, llvm::StringRef Value,
                  WarningHandler Warn = ignoreWarning);
};

} // namespace hiptidy

#endif // HIP_TIDY_CHECKS_DIAGNOSTICS_OPTIONS_H
