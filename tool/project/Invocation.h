// Runs Clang's driver, which turns a unit's command into the parser's options.

#ifndef HIP_TIDY_TOOL_PROJECT_INVOCATION_H
#define HIP_TIDY_TOOL_PROJECT_INVOCATION_H

#include "tool/project/Unit.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace clang {
class CompilerInvocation;
class DiagnosticConsumer;
} // namespace clang

namespace hiptidy::driver {

/// Null if the driver rejects the flags, and reports why to \p Consumer.
std::shared_ptr<clang::CompilerInvocation>
makeInvocation(const Unit &U, clang::DiagnosticConsumer &Consumer,
               llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files = nullptr);

/// The directories in which Clang finds the C and C++ libraries.
llvm::ArrayRef<std::string> standardDirectories();

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_PROJECT_INVOCATION_H
