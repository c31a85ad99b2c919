// The conditions under which a point in the program is reached.

#ifndef HIP_TIDY_CHECKS_DOMAIN_PATH_H
#define HIP_TIDY_CHECKS_DOMAIN_PATH_H

#include "checks/domain/PersistentMap.h"
#include "checks/domain/Term.h"

namespace hiptidy::domain {

/// A condition, and those before it. Paths form a tree, so two of them share
/// everything up to the branch at which they parted.
struct Path {
  const Path *Parent = nullptr;
  const Term *Condition = nullptr;
  unsigned Length = 0;
  /// The ranges to which the conditions narrow terms, by term id.
  PersistentMap<Range> Narrowed;
  /// Made on first use, by slice().
  mutable const struct PathIndex *Index = nullptr;
  /// Whether reach() has shown that the path can be taken.
  mutable bool IsReached = false;

  /// Holds the value of \p T whenever the conditions hold.
  Range range(const Term *T) const;

  /// Takes the branches of a choice that the conditions decide.
  const Term *resolve(const Term *T) const;

  /// This path with one more condition, or null if it cannot hold.
  const Path *assume(Terms &Make, const Term *Condition) const;
};

/// The steps of a path whose conditions are linked to \p Roots through shared
/// variables, latest first. Of those, the \p Most that are linked most
/// directly. This takes time in their number, not in the length of the path.
llvm::SmallVector<const Path *, 8> slice(Terms &Make, const Path &P,
                                         llvm::ArrayRef<const Term *> Roots,
                                         size_t Most = SIZE_MAX);

} // namespace hiptidy::domain

#endif // HIP_TIDY_CHECKS_DOMAIN_PATH_H
