// Headers of our own that stand in for libraries which are not installed.

#ifndef HIP_TIDY_TOOL_FLAGS_STANDINS_H
#define HIP_TIDY_TOOL_FLAGS_STANDINS_H

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace hiptidy::driver {

/// The text of a header that includes the stand-in for \p Name, if there is
/// one.
std::optional<std::string> standInHeader(llvm::StringRef Name);

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_FLAGS_STANDINS_H
