// The index arithmetic of a kernel.

#ifndef HIP_TIDY_CHECKS_LOWER_KERNELINDICES_H
#define HIP_TIDY_CHECKS_LOWER_KERNELINDICES_H

#include "checks/lower/ProgramBuilder.h"

namespace hiptidy::lower {

/// Gives nothing for a kernel that has no body.
std::optional<ir::Indexing> readIndexing(const clang::FunctionDecl *Kernel,
                                         ProgramBuilder &Builder);

} // namespace hiptidy::lower

#endif // HIP_TIDY_CHECKS_LOWER_KERNELINDICES_H
