// Which of a function's operations its summary passes on.

#ifndef HIP_TIDY_CHECKS_ENGINE_OPERATIONSUMMARY_H
#define HIP_TIDY_CHECKS_ENGINE_OPERATIONSUMMARY_H

#include "checks/engine/Trace.h"

namespace hiptidy::engine {

/// Drops the operations that repeat an earlier one. A use that is left out can
/// only hide a race, but a wait that is left out would invent one. So a wait is
/// dropped only where it adds nothing, and operations keep their own paths.
void dropRepeatedOperations(Trace &T);

} // namespace hiptidy::engine

#endif // HIP_TIDY_CHECKS_ENGINE_OPERATIONSUMMARY_H
