// Runs git.

#ifndef HIP_TIDY_TOOL_SUPPORT_GIT_H
#define HIP_TIDY_TOOL_SUPPORT_GIT_H

#include "tool/support/Workers.h"
#include "llvm/ADT/ArrayRef.h"
#include <optional>

namespace hiptidy::driver {

/// What git prints when it is run in \p Directory, or nothing if it is absent
/// or fails.
std::optional<Printed> git(llvm::StringRef Directory,
                           llvm::ArrayRef<llvm::StringRef> Arguments);

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_SUPPORT_GIT_H
