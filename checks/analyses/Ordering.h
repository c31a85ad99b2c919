// Whether HIP orders one piece of work before another. The streams and events
// that come after the first are followed through the waits between the two.

#ifndef HIP_TIDY_CHECKS_ANALYSES_ORDERING_H
#define HIP_TIDY_CHECKS_ANALYSES_ORDERING_H

#include "checks/analyses/Conditions.h"
#include "checks/analyses/Timeline.h"

namespace hiptidy {

/// A stream that is no choice, or the host if Handle is null.
struct Lane {
  const Term *Handle;
  /// The current device, which decides what a default stream stands for.
  const Term *Device;

  /// Whether it is the null stream or the per-thread one.
  bool isDefault() const { return Handle && Handle->K == Term::Constant; }
  bool operator==(const Lane &Other) const;
};

/// Whether a handle or a pointer differs from all others for which this holds.
/// One that was lost, or that unseen code has given, may be another's alias.
bool hasOwnIdentity(const Term *T);

struct OrderQuery {
  /// The earlier work. With no First, it is what the caller has queued.
  const Step *First;
  Lane From;
  const Step *Second;
  Lane To;
  /// What a stream counts as whose creation was not seen.
  bool UnknownStreamsBlock;
};

struct Order {
  /// The condition under which the second is seen to come after the first.
  const Term *IsSeen;
  /// That under which it may, with the help of what is not known.
  const Term *IsPossible;
  /// Why the two differ.
  const Loss *Missing = nullptr;
  /// The last wait between the two.
  const Step *LastWait = nullptr;
};

/// \p Runs are those that reach the second step, and have passed the first.
Order findOrder(const Timeline &Line, const OrderQuery &Query, Approach &Runs,
                domain::Terms &Make);

} // namespace hiptidy

#endif // HIP_TIDY_CHECKS_ANALYSES_ORDERING_H
