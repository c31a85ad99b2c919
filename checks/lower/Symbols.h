// What other files can know of a declaration.

#ifndef HIP_TIDY_CHECKS_LOWER_SYMBOLS_H
#define HIP_TIDY_CHECKS_LOWER_SYMBOLS_H

#include "checks/ir/Program.h"
#include "clang/AST/DeclCXX.h"

namespace hiptidy::lower {

/// 0 if it has no USR.
ir::Digest hashUsr(const clang::Decl *D);
/// Tells apart the copies that source files have of an internal declaration.
ir::Digest hashSource(const clang::Decl *D);

/// Where it, or the template that it is made from, is first declared.
clang::SourceLocation firstDeclared(const clang::Decl *D);

ir::Linkage linkage(const clang::FunctionDecl *D);

/// Whether it has a body, or would have one if it were instantiated.
bool hasDefinition(const clang::FunctionDecl *D);

/// Whether this is the one definition that other files rely on.
bool isStrongDefinition(const clang::FunctionDecl *D);
bool isStrongDefinition(const clang::VarDecl *D);

/// Whether another file may define, use or override it.
bool isLinked(const clang::FunctionDecl *D, bool IsDefined);

/// The USRs of all that a method overrides.
std::vector<ir::Digest> overriddenBy(const clang::CXXMethodDecl *Method);

} // namespace hiptidy::lower

#endif // HIP_TIDY_CHECKS_LOWER_SYMBOLS_H
