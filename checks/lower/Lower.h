// Turns Clang's AST into the engine's instructions.

#ifndef HIP_TIDY_CHECKS_LOWER_LOWER_H
#define HIP_TIDY_CHECKS_LOWER_LOWER_H

#include "checks/ir/Program.h"
#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <memory>
#include <vector>

namespace clang {
class ASTContext;
class Decl;
class DiagnosticsEngine;
class FunctionDecl;
class NamedDecl;
} // namespace clang

namespace hiptidy::models {
class ModelSet;
} // namespace hiptidy::models

namespace hiptidy::lower {

/// Where the compile errors of one file are. Clang drops some broken statements
/// without a trace, so the AST alone cannot tell which bodies are whole.
using ErrorLocations = std::vector<clang::SourceLocation>;

/// Starts noting errors; call it before parsing. The engine's present consumer
/// still gets every diagnostic.
std::shared_ptr<const ErrorLocations>
watchErrors(clang::DiagnosticsEngine &Diagnostics);

/// Whether lowering gives the same if the parser skips this function's body.
bool ignoresBody(const clang::FunctionDecl *D);

/// Whether this is the user's host code, all of which must be instantiated.
bool isOwnHostCode(const clang::FunctionDecl *D);

/// Defines a function or a class, if the parser has put that off.
using Instantiator = llvm::function_ref<void(const clang::NamedDecl *)>;

/// Lowers the host code of a parsed file. The result does not refer to the AST.
/// Code that compile errors may have changed is left out, and listed as such.
/// \p TopLevel stands for the file's declarations, and may lack the libraries'.
ir::Program lowerTranslationUnit(
    clang::ASTContext &Context, const ErrorLocations &Errors,
    const models::ModelSet &Models,
    Instantiator Instantiate = [](const clang::NamedDecl *) {},
    std::optional<llvm::ArrayRef<const clang::Decl *>> TopLevel = {});

} // namespace hiptidy::lower

#endif // HIP_TIDY_CHECKS_LOWER_LOWER_H
