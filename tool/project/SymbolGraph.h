// Tells from their text which sources may call each other, so that those which
// cannot matter are never parsed.

#ifndef HIP_TIDY_TOOL_PROJECT_SYMBOLGRAPH_H
#define HIP_TIDY_TOOL_PROJECT_SYMBOLGRAPH_H

#include "tool/project/Unit.h"
#include "llvm/ADT/BitVector.h"

namespace hiptidy::driver {

/// Two sources are neighbours if one uses a name that the other defines.
class SymbolGraph {
public:
  explicit SymbolGraph(llvm::ArrayRef<const Unit *> Sources);

  /// Adds to \p Chosen the \p Eligible sources that it reaches, breadth first.
  /// Direct neighbours are always added; a further level is added only if the
  /// total stays within \p Most.
  void addNeighbours(llvm::BitVector &Chosen, const llvm::BitVector &Eligible,
                     size_t Most = SIZE_MAX) const;

private:
  std::vector<std::vector<unsigned>> Neighbours;
};

/// The headers that only a few sources in their own directory include, each
/// with the indices of those.
std::map<llvm::StringRef, std::vector<unsigned>>
findPrivateHeaders(llvm::ArrayRef<const Unit *> Sources);

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_PROJECT_SYMBOLGRAPH_H
