// The differences between LLVM 19 and 22 that lowering meets.

#ifndef HIP_TIDY_CHECKS_LOWER_COMPAT_H
#define HIP_TIDY_CHECKS_LOWER_COMPAT_H

#include "clang/Basic/Diagnostic.h"
#include "llvm/Config/llvm-config.h"

/// Whether Clang knows the attribute behind __cluster_dims__.
#define HIP_TIDY_HAS_CLUSTER_DIMS (LLVM_VERSION_MAJOR >= 22)

namespace hiptidy::lower {

/// Whether \p Info is a warning, whatever level it was raised to.
inline bool isWarning(const clang::Diagnostic &Info) {
#if LLVM_VERSION_MAJOR >= 20
  return Info.getDiags()->getDiagnosticIDs()->isWarningOrExtension(
      Info.getID());
#else
  return clang::DiagnosticIDs::isBuiltinWarningOrExtension(Info.getID());
#endif
}

} // namespace hiptidy::lower

#endif // HIP_TIDY_CHECKS_LOWER_COMPAT_H
