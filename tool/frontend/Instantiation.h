// Instantiates the templates that lowering reads, and no others. Device code
// and the standard library make up most of what a compiler instantiates.

#ifndef HIP_TIDY_TOOL_FRONTEND_INSTANTIATION_H
#define HIP_TIDY_TOOL_FRONTEND_INSTANTIATION_H

namespace clang {
class NamedDecl;
class Sema;
} // namespace clang

namespace hiptidy::driver {

/// Instantiates the user's host templates. Parsing a file as TU_Prefix leaves
/// every instantiation pending.
void instantiateHostCode(clang::Sema &S);

/// Defines a function or a class whose definition is up to the compiler, if it
/// has none.
void instantiate(clang::Sema &S, const clang::NamedDecl *Wanted);

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_FRONTEND_INSTANTIATION_H
