// The differences between LLVM 19 and 22 that show in diagnostics.

#ifndef HIP_TIDY_CHECKS_COMMENTS_COMPAT_H
#define HIP_TIDY_CHECKS_COMMENTS_COMPAT_H

#include "clang/Basic/Diagnostic.h"
#include "clang/Basic/DiagnosticOptions.h"
#include "llvm/Config/llvm-config.h"

namespace hiptidy {

/// An engine that hands every diagnostic to \p Consumer.
inline llvm::IntrusiveRefCntPtr<clang::DiagnosticsEngine>
makeDiagnostics(clang::DiagnosticConsumer &Consumer) {
#if LLVM_VERSION_MAJOR >= 21
  static clang::DiagnosticOptions Options;
#else
  auto *Options = new clang::DiagnosticOptions;
#endif
  return llvm::makeIntrusiveRefCnt<clang::DiagnosticsEngine>(
      llvm::makeIntrusiveRefCnt<clang::DiagnosticIDs>(), Options, &Consumer,
      /*ShouldOwnClient=*/false);
}

} // namespace hiptidy

#endif // HIP_TIDY_CHECKS_COMMENTS_COMPAT_H
