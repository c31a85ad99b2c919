// The conditions under which one operation comes before another, on the runs in
// which HIP's calls succeed.

#ifndef HIP_TIDY_CHECKS_ANALYSES_CONDITIONS_H
#define HIP_TIDY_CHECKS_ANALYSES_CONDITIONS_H

#include "checks/diagnostics/RuleContext.h"

namespace hiptidy {

/// How a test comes out whose value was lost, or is given by unseen code.
enum class Doubt : bool { Fails, Holds };

class Conditions {
public:
  explicit Conditions(domain::Terms &Make) : Make(Make) {}

  /// \p Condition without its tests of statuses and of what is in doubt. With
  /// Doubt::Holds the result follows from it, and otherwise implies it.
  const Term *decide(const Term *Condition, Doubt InDoubt);

  /// Whether a path is taken only after a call has failed.
  bool followsFailure(const domain::Path *Taken);

  /// The loss behind a test that is in doubt, or null.
  static const Loss *findDoubt(const Term *Condition);

  domain::Terms &Make;

private:
  llvm::DenseMap<std::pair<const Term *, unsigned>, const Term *> Decided;
  llvm::DenseMap<const domain::Path *, bool> Failed;
};

/// The runs that reach one operation.
class Approach {
public:
  Approach(Conditions &All, const engine::Event &Later);

  /// The condition under which such a run has passed \p Earlier.
  const Term *passes(const engine::Event &Earlier, Doubt InDoubt);
  /// Keeps only the runs in which a condition holds. False if there are none.
  bool assume(const Term *Condition);
  /// Keeps only those that have passed \p Earlier.
  bool require(const engine::Event &Earlier, Doubt InDoubt);
  /// A constant, if the runs agree on a condition.
  const Term *simplify(const Term *Condition) const;
  const Term *resolve(const Term *T) const { return Known->resolve(T); }

  /// All that has been assumed.
  const Term *Assumed;
  /// The loss behind a test that passes() has had to decide.
  const Loss *Doubted = nullptr;
  /// How many conditions have been looked at.
  uint64_t Effort = 0;

private:
  Conditions &All;
  const domain::Path *Known;
  /// The operation's own path is in Passed from its end up to here.
  const domain::Path *Climbed;
  llvm::DenseMap<const domain::Path *, std::array<const Term *, 2>> Passed;
};

} // namespace hiptidy

#endif // HIP_TIDY_CHECKS_ANALYSES_CONDITIONS_H
