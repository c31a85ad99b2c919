// How far a task got. Functions and globals are named by their identities, so
// that this holds for any program that has the same code.

#ifndef HIP_TIDY_CHECKS_ENGINE_COVERAGE_H
#define HIP_TIDY_CHECKS_ENGINE_COVERAGE_H

#include "checks/engine/Evidence.h"
#include <cstdint>
#include <utility>
#include <vector>

namespace hiptidy::engine {

struct Coverage {
  /// The functions that use HIP and were entered.
  std::vector<uint64_t> Reached;
  /// Those whose address was handed to code that is not seen.
  std::vector<uint64_t> Escaped;
  /// The functions that ran out of budget.
  std::vector<uint64_t> Exhausted;
  /// Globals, each with an entry point that stores a device, a handle or a
  /// callback in it, and each with one that uses what it finds there as such.
  std::vector<std::pair<uint64_t, uint64_t>> GlobalWriters, GlobalReaders;
  /// Globals, each with an entry point that sizes a launch by it.
  std::vector<std::pair<uint64_t, uint64_t>> SizeReaders;
  std::vector<HandleSite> HandleSites;
};

} // namespace hiptidy::engine

#endif // HIP_TIDY_CHECKS_ENGINE_COVERAGE_H
