// Turns Clang's AST into the engine's instructions.

#ifndef HIP_TIDY_CHECKS_LOWER_LOWER_H
#define HIP_TIDY_CHECKS_LOWER_LOWER_H

#include "checks/ir/Program.h"
#include "clang/Basic/SourceLocation.h"
#include <memory>
#include <vector>

namespace clang {
class ASTContext;
class DiagnosticsEngine;
} // namespace clang

namespace hiptidy::lower {

/// Where the compile errors of one file are. Clang drops some broken statements
/// without a trace, so the AST alone cannot tell which bodies are whole.
using ErrorLocations = std::vector<clang::SourceLocation>;

/// Starts noting errors; call it before parsing. The engine's present consumer
/// still gets every diagnostic.
std::shared_ptr<const ErrorLocations>
watchErrors(clang::DiagnosticsEngine &Diagnostics);

/// Lowers the host code of a parsed file. The result does not refer to the AST.
/// Code that compile errors may have changed is left out, and listed as such.
ir::Program lowerTranslationUnit(clang::ASTContext &Context,
                                 const ErrorLocations &Errors);

} // namespace hiptidy::lower

#endif // HIP_TIDY_CHECKS_LOWER_LOWER_H
