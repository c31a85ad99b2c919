// Stands in for the headers that a build would generate.

#ifndef HIP_TIDY_TOOL_FLAGS_GENERATED_H
#define HIP_TIDY_TOOL_FLAGS_GENERATED_H

#include "tool/flags/BuildFiles.h"
#include <optional>

namespace hiptidy::driver {

/// What a template's name adds to the name of the header made from it.
inline constexpr llvm::StringLiteral TemplateSuffixes[] = {
    ".in", ".cmake", ".cmake.in", ".cmakein"};

/// Does what CMake's configure_file does. A value that is not known becomes an
/// undeclared name, so that code which depends on it is never misjudged.
std::string configureTemplate(llvm::StringRef Text, const BuildHints &Hints);

/// What CMake's generate_export_header writes, if \p Name is such a header's.
std::optional<std::string> exportHeader(llvm::StringRef Name);

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_FLAGS_GENERATED_H
