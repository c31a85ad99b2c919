// What functions of the C and C++ libraries do with the memory that they are
// given, in the vocabulary of the API table. They all do it on the host.

#ifndef HIP_TIDY_CHECKS_HIP_HOSTFUNCTIONS_H
#define HIP_TIDY_CHECKS_HIP_HOSTFUNCTIONS_H

#include "checks/hip/Api.h"

namespace hiptidy::hip {

/// Null for a function that is not known to allocate, free, read or write.
const Entry *findHostFunction(llvm::StringRef QualifiedName);

/// Whether an effect uses memory, or orders or ends a use of it.
bool concernsOrderOrMemory(const Effect &E);

} // namespace hiptidy::hip

#endif // HIP_TIDY_CHECKS_HIP_HOSTFUNCTIONS_H
