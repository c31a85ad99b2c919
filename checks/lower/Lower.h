// Turns Clang's AST into the engine's instructions.

#ifndef HIP_TIDY_CHECKS_LOWER_LOWER_H
#define HIP_TIDY_CHECKS_LOWER_LOWER_H

#include "checks/ir/Program.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace hiptidy::lower {

/// Lowers the host code of a parsed file. The result does not refer to the AST.
/// Code that compile errors may have changed is left out, and listed as such.
ir::Program lowerTranslationUnit(clang::ASTContext &Context);

} // namespace hiptidy::lower

#endif // HIP_TIDY_CHECKS_LOWER_LOWER_H
