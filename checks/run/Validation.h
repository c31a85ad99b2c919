// Finds the mistakes in a .clang-tidy that would otherwise be ignored. The file
// is shared with other checks, so a name that is surely meant for ours is an
// error, and one that only resembles ours is a warning.

#ifndef HIP_TIDY_CHECKS_RUN_VALIDATION_H
#define HIP_TIDY_CHECKS_RUN_VALIDATION_H

#include "checks/hip/Spelling.h"
#include "llvm/Support/Error.h"

namespace hiptidy {

/// The keys under CheckOptions that only the command reads.
inline constexpr llvm::StringLiteral ExcludeKey = "hip-tidy.Exclude";
inline constexpr llvm::StringLiteral AlsoDefineKey = "hip-tidy.AlsoDefine";

/// Fails unless \p Glob, with or without a leading '-', matches a check.
llvm::Error requireCheck(llvm::StringRef Glob);

/// Validates the value of Checks.
llvm::Error validateChecks(llvm::StringRef Globs, WarningHandler Warn);

/// Validates one entry of CheckOptions.
llvm::Error validateOption(llvm::StringRef Key, llvm::StringRef Value,
                           WarningHandler Warn);

} // namespace hiptidy

#endif // HIP_TIDY_CHECKS_RUN_VALIDATION_H
