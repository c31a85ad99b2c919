// Where a linked program meets the code that calls it.

#ifndef HIP_TIDY_CHECKS_LINK_BOUNDARY_H
#define HIP_TIDY_CHECKS_LINK_BOUNDARY_H

#include "checks/ir/Program.h"

namespace hiptidy::link {

/// Exports the functions that are bound to another language, and fills in
/// Function::HasOwnCallers and Global::IsSetByCaller.
void markBoundary(ir::Program &P);

} // namespace hiptidy::link

#endif // HIP_TIDY_CHECKS_LINK_BOUNDARY_H
