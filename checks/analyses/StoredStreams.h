// Finds where the program stores a stream together with a device: as key and
// value of a table, either way round, or as two members of one object.

#ifndef HIP_TIDY_CHECKS_ANALYSES_STOREDSTREAMS_H
#define HIP_TIDY_CHECKS_ANALYSES_STOREDSTREAMS_H

#include "checks/diagnostics/RuleContext.h"

namespace hiptidy {

struct StoredStream {
  const engine::Event &At;
  /// One that is new, or comes from the caller.
  Value Stream;
  Value Device;
};

std::vector<StoredStream> storedStreams(RuleContext &C);

} // namespace hiptidy

#endif // HIP_TIDY_CHECKS_ANALYSES_STOREDSTREAMS_H
