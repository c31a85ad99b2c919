// Tells what a declaration is: HIP's, the standard library's, or the user's.

#ifndef HIP_TIDY_CHECKS_LOWER_RECOGNISE_H
#define HIP_TIDY_CHECKS_LOWER_RECOGNISE_H

#include "checks/lower/Lower.h"
#include "clang/AST/DeclCXX.h"

namespace hiptidy::lower {

/// The identifier, or nothing for an operator or a constructor.
inline llvm::StringRef identifier(const clang::NamedDecl *D) {
  return D->getIdentifier() ? D->getName() : "";
}

/// Qualified, without template arguments and anonymous namespaces.
std::string qualifiedName(const clang::NamedDecl *D);

/// Whether this is in a system header, or in no file at all.
bool isSystem(const clang::Decl *D);

/// A kernel, or a function that only kernels call.
bool isDeviceOnly(const clang::FunctionDecl *D);

/// Whether the engine runs this function's body, if it has one.
bool isLowerable(const clang::FunctionDecl *D);

/// Whether HIP's headers declare this at global scope.
bool isHipDecl(const clang::Decl *D);

/// The name of a HIP or RCCL entry point in the API tables, or nothing.
llvm::StringRef hipFunctionName(const clang::FunctionDecl *D);

/// Whether no exception can leave a function.
bool isNoexcept(const clang::FunctionDecl *D);

/// The members of a parameter that, by their names, hold its device's ordinal.
std::vector<ir::DeviceMember> deviceMembers(clang::QualType T,
                                            llvm::StringRef Name,
                                            class ProgramBuilder &Builder);

} // namespace hiptidy::lower

#endif // HIP_TIDY_CHECKS_LOWER_RECOGNISE_H
