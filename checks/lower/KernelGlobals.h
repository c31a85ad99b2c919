// The variables in device memory that a kernel names.

#ifndef HIP_TIDY_CHECKS_LOWER_KERNELGLOBALS_H
#define HIP_TIDY_CHECKS_LOWER_KERNELGLOBALS_H

#include "checks/ir/Program.h"

namespace clang {
class FunctionDecl;
} // namespace clang

namespace hiptidy::lower {

/// Looks at the body, and at those of the user's functions that it calls.
void findKernelGlobals(const clang::FunctionDecl *D, ir::Kernel &Facts);

} // namespace hiptidy::lower

#endif // HIP_TIDY_CHECKS_LOWER_KERNELGLOBALS_H
