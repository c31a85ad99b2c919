// Gives functions and variables digests by which the copies that many files
// have of one header's code are known to be one.

#ifndef HIP_TIDY_CHECKS_LINK_IDENTITY_H
#define HIP_TIDY_CHECKS_LINK_IDENTITY_H

#include "checks/ir/Program.h"

namespace hiptidy::link {

/// Fills in each Identity, from the contents and from all that they refer to.
/// So an inline function that a macro changes in one file is another function,
/// and two instantiations that differ only in floating-point types are one.
/// Of such twins only the first keeps its body, since only that is linked.
void identify(ir::Program &Unit);

} // namespace hiptidy::link

#endif // HIP_TIDY_CHECKS_LINK_IDENTITY_H
