// Pairs of uses of one buffer, one of which writes or frees it, with nothing
// that orders them. Three checks report them, each those of one kind.

#ifndef HIP_TIDY_CHECKS_ANALYSES_RACES_H
#define HIP_TIDY_CHECKS_ANALYSES_RACES_H

#include "checks/analyses/Ordering.h"

namespace hiptidy {

struct Race {
  enum Kind {
    /// One use is on the default stream, and the other on a stream of its own.
    DefaultStream,
    MissingWait,
    /// The second use frees the buffer, or comes after a pool has taken it
    /// back.
    Lifetime,
  };

  Kind Is;
  const Access *First, *Second;
  Lane From, To;
  /// Whether it rests on more than the default tier assumes.
  bool IsStrict = false;
  /// Set if it is neither shown nor ruled out.
  const Loss *Missing = nullptr;
  /// The last wait between the two uses, and the return to a pool.
  const Step *LastWait = nullptr, *Recycled = nullptr;
};

/// Gives \p Report the races of a kind that the tier includes, and records a
/// verdict on the others.
void forEachRace(RuleContext &C, Race::Kind Is,
                 llvm::function_ref<void(const Race &)> Report);

/// For example "the default stream" or "the stream 'copy'".
std::string describe(const Lane &L, const Operation &User);
/// Says why the last wait does not help, and where the buffer comes from.
void explainRace(FindingBuilder &Out, const Race &R, const Operation &Reported);

} // namespace hiptidy

#endif // HIP_TIDY_CHECKS_ANALYSES_RACES_H
