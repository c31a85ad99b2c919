// Tells from their text which sources may call each other, so that those which
// cannot matter are never parsed.

#ifndef HIP_TIDY_TOOL_PROJECT_SYMBOLGRAPH_H
#define HIP_TIDY_TOOL_PROJECT_SYMBOLGRAPH_H

#include "tool/project/Unit.h"
#include "llvm/ADT/BitVector.h"

namespace hiptidy::driver {

/// Two sources are related if one uses a name that the other defines.
class Relations {
public:
  explicit Relations(llvm::ArrayRef<const Unit *> Sources);

  /// Adds to \p Chosen their relatives, and theirs in turn, among \p Eligible.
  /// It stops before a generation that would add more than \p Most in all,
  /// unless that is the first.
  void spread(llvm::BitVector &Chosen, const llvm::BitVector &Eligible,
              size_t Most = SIZE_MAX) const;

private:
  std::vector<std::vector<unsigned>> Relatives;
};

/// The headers that only a few sources in their own directory include, each
/// with the indices of those.
std::map<llvm::StringRef, std::vector<unsigned>>
findPrivateHeaders(llvm::ArrayRef<const Unit *> Sources);

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_PROJECT_SYMBOLGRAPH_H
