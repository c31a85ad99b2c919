// Finds each unit's preamble: the headers that it includes before any code of
// its own. Units whose preambles start alike share a precompiled prefix header.

#ifndef HIP_TIDY_TOOL_PROJECT_PREAMBLE_H
#define HIP_TIDY_TOOL_PROJECT_PREAMBLE_H

#include "tool/project/Includes.h"
#include "llvm/ADT/DenseMap.h"

namespace hiptidy::driver {

/// The file that each #include leads to, or nothing if it is not the user's.
using IncludeTargets = llvm::DenseMap<const Include *, llvm::StringRef>;

/// The headers of a unit's preamble, in the order in which the preprocessor
/// leaves them.
std::vector<PreambleHeader> findPreamble(const Unit &U, Workspace &W,
                                         const IncludeTargets &Targets);

/// Units that agree in their flags and in the first headers of their preambles.
struct PrefixGroup {
  /// Indices of the units.
  std::vector<size_t> Members;
  /// How many headers, not counting the standard library's.
  size_t Length;
};

/// Leaves out the units for which a prefix would cost more than it saves.
std::vector<PrefixGroup> groupByPreamble(llvm::ArrayRef<const Unit *> Units);

/// The keys of a unit's prefixes, by their length.
std::vector<std::string> prefixKeys(const Unit &U);

/// The #include lines of a prefix.
std::vector<std::string> prefixLines(const Unit &U, size_t Length);

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_PROJECT_PREAMBLE_H
