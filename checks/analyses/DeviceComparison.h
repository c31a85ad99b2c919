// Whether two devices can differ. A device may be opaque, such as an element of
// a table or the result of an unseen function: it is then compared by identity.

#ifndef HIP_TIDY_CHECKS_ANALYSES_DEVICECOMPARISON_H
#define HIP_TIDY_CHECKS_ANALYSES_DEVICECOMPARISON_H

#include "checks/diagnostics/RuleContext.h"

namespace hiptidy {

/// Whether two devices can differ at an event while \p Given holds, with no
/// help from a lost value, or from an unseen test of either or of \p Also.
bool canDiffer(RuleContext &C, const engine::Event &At, const Term *One,
               const Term *Other, const Term *Given,
               const Term *Also = nullptr);

/// The condition under which two devices differ, in which equal keys select
/// equal elements of a table.
const Term *differ(domain::Terms &Make, const Term *One, const Term *Other);

/// The condition under which the program has chosen \p Device itself, rather
/// than left it as the caller had it.
const Term *isChosen(RuleContext &C, const Term *Device);

} // namespace hiptidy

#endif // HIP_TIDY_CHECKS_ANALYSES_DEVICECOMPARISON_H
