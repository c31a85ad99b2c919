// What a kernel does with the pointers that it is given.

#ifndef HIP_TIDY_CHECKS_LOWER_KERNELPOINTERS_H
#define HIP_TIDY_CHECKS_LOWER_KERNELPOINTERS_H

#include "checks/lower/ProgramBuilder.h"

namespace hiptidy::lower {

/// Goes by the body if \p ReadsBody and there is one, and else by `const`.
std::vector<ir::PointerUse> findPointerUses(const clang::FunctionDecl *Kernel,
                                            bool ReadsBody,
                                            ProgramBuilder &Builder);

} // namespace hiptidy::lower

#endif // HIP_TIDY_CHECKS_LOWER_KERNELPOINTERS_H
