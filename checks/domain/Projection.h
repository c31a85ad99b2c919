// Takes out of paths the tests that only the function itself could care about,
// such as that of a status which nothing else uses.

#ifndef HIP_TIDY_CHECKS_DOMAIN_PROJECTION_H
#define HIP_TIDY_CHECKS_DOMAIN_PROJECTION_H

#include "checks/domain/Path.h"

namespace hiptidy::domain {

class Projection {
public:
  /// From this limit on, a lost condition depends on all the sizes in it.
  static constexpr size_t GuardsSizes = 1'000;

  explicit Projection(Terms &Make) : Make(Make) {}

  /// Tests of the variables in \p T are kept. All calls of this and of add()
  /// must come before the first of project().
  void keep(const Term *T);
  /// Announces a path that will be projected.
  void add(const Path *P);

  /// The path without the tests whose unknown variables occur nowhere else. A
  /// condition of more than \p Limit nodes is lost.
  const Path *project(const Path *P, size_t Limit);
  /// A path that is taken if any of \p Paths is.
  const Path *unite(llvm::ArrayRef<const Path *> Paths);

private:
  const Term *project(const Term *Condition, bool Holds);
  bool isDropped(const Term *T) const;

  Terms &Make;
  llvm::DenseSet<const Term *> Kept, Scanned;
  llvm::DenseSet<const Path *> Added;
  /// How many terms other than connectives have each term as an operand.
  llvm::DenseMap<const Term *, unsigned> Uses;
  llvm::DenseMap<std::pair<const Term *, unsigned>, const Term *> Conditions;
  llvm::DenseMap<std::pair<const Path *, size_t>, const Path *> Paths;
};

} // namespace hiptidy::domain

#endif // HIP_TIDY_CHECKS_DOMAIN_PROJECTION_H
