// Concrete values under which a path is taken and a goal holds.
//
// Ranges can prove that a value is safe, but a wide range may only mean that
// precision was lost. So a finding needs a witness, checked by evaluation. The
// search is a bounded local one: when it fails, the answer is unknown.

#ifndef HIP_TIDY_CHECKS_DOMAIN_WITNESS_H
#define HIP_TIDY_CHECKS_DOMAIN_WITNESS_H

#include "checks/domain/Path.h"
#include <random>

namespace hiptidy::domain {

class Witness {
public:
  /// Only the conditions that are linked to \p Goal or \p Related through
  /// shared variables are solved for; the others are taken to be satisfiable.
  /// Inputs are not negative, and the witness does not rely on an overflow.
  static std::optional<Witness> find(Terms &Make, const Path &P,
                                     const Term *Goal,
                                     llvm::ArrayRef<const Term *> Related = {});

  /// The mathematical value of a term, with nothing wrapped.
  Int value(const Term *T);

  /// Changes a variable, unless this would then be no witness.
  bool trySet(const Term *Variable, Int Value);
  /// Lowers a variable towards 1 as far as this stays a witness.
  void shrink(const Term *Variable);

  /// Visits the terms that decide the value of \p Root under this witness.
  void walkTaken(const Term *Root,
                 llvm::function_ref<void(const Term *)> Visit);

  /// The goal, and then the conditions of the path that bear on it.
  llvm::ArrayRef<const Term *> conditions() const { return Conditions; }

private:
  // Seeded alike each time, so that findings are the same in every run.
  // NOLINTNEXTLINE(bugprone-random-generator-seed)
  explicit Witness(const Path &P) : P(&P) {}

  bool search();
  bool holds();
  bool isUsable();
  Range domain(const Term *Variable) const;
  Int compute(const Term *T);

  /// Changes one variable so that \p T comes closer to \p Wanted.
  bool repair(const Term *T, Range Wanted);
  bool repairChoice(const Term *T, Range Wanted);
  bool repairOperand(const Term *T, unsigned Side, Range Wanted);

  const Path *P;
  llvm::SmallVector<const Term *, 8> Conditions;
  llvm::DenseMap<const Term *, Int> Assigned, Computed;
  /// Whether value() wraps as the machine does.
  bool Wrapping = false;
  bool IsUndefined = false;
  int Fuel = 0;
  uint64_t Visits = 0;
  std::minstd_rand Random;
};

} // namespace hiptidy::domain

#endif // HIP_TIDY_CHECKS_DOMAIN_WITNESS_H
