// Overload resolution for the calls that a model makes on the library's behalf,
// such as the constructor that emplace_back runs. The plugin has no Sema to
// ask.

#ifndef HIP_TIDY_CHECKS_LOWER_OVERLOADS_H
#define HIP_TIDY_CHECKS_LOWER_OVERLOADS_H

#include "clang/AST/DeclCXX.h"

namespace hiptidy::lower {

struct ArgumentType {
  clang::QualType T;
  /// Whether it is an rvalue.
  bool IsMovable = false;
};

/// The methods of \p Class with a name, or else those of its bases. A template
/// counts with the specializations that it has.
llvm::SmallVector<const clang::CXXMethodDecl *>
methodsNamed(const clang::CXXRecordDecl *Class, clang::DeclarationName Name);

/// The candidate that fits best. Null if none fits, or if the choice depends on
/// conversions that are not ranked here.
const clang::CXXMethodDecl *
bestOverload(llvm::ArrayRef<const clang::CXXMethodDecl *> Candidates,
             llvm::ArrayRef<ArgumentType> Args);

/// Whether \p T is the class \p Base or is derived from it.
bool isKindOf(clang::QualType T, clang::QualType Base);

} // namespace hiptidy::lower

#endif // HIP_TIDY_CHECKS_LOWER_OVERLOADS_H
