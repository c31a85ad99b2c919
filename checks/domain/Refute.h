// Shows that a condition cannot hold, where ranges alone do not: by case splits
// and linear arithmetic. Like a witness, it assumes that nothing overflows.

#ifndef HIP_TIDY_CHECKS_DOMAIN_REFUTE_H
#define HIP_TIDY_CHECKS_DOMAIN_REFUTE_H

#include "checks/domain/Path.h"

namespace hiptidy::domain {

/// True only if \p Goal cannot hold on the path. False is no answer.
/// \p InputsAreSizes assumes that no input is negative.
bool refute(Terms &Make, const Path &P, const Term *Goal, bool InputsAreSizes);

} // namespace hiptidy::domain

#endif // HIP_TIDY_CHECKS_DOMAIN_REFUTE_H
