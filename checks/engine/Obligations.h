// Reduces the events of a function to those that its callers have to look at. A
// call tree reaches one launch in very many ways, nearly all of them alike.

#ifndef HIP_TIDY_CHECKS_ENGINE_OBLIGATIONS_H
#define HIP_TIDY_CHECKS_ENGINE_OBLIGATIONS_H

#include "checks/domain/Projection.h"
#include "checks/engine/Exporter.h"

namespace hiptidy::engine {

/// Merges the events that no check could tell apart, and projects their paths.
/// Returns the times at which the calls on their stacks began, in order.
std::vector<uint32_t> reduceToObligations(Trace &T, Exporter &Export,
                                          domain::Projection &Paths);

} // namespace hiptidy::engine

#endif // HIP_TIDY_CHECKS_ENGINE_OBLIGATIONS_H
