// Whether two uses of one buffer touch the same bytes. A copy says which bytes
// it uses. Of a kernel, only the address that it is given is known.

#ifndef HIP_TIDY_CHECKS_ANALYSES_OVERLAP_H
#define HIP_TIDY_CHECKS_ANALYSES_OVERLAP_H

#include "checks/analyses/Timeline.h"

namespace hiptidy {

/// A size as a constant times other terms, which are sorted.
struct Product {
  Int Constant = 1;
  llvm::SmallVector<const Term *, 4> Factors;

  explicit Product(const Term *Size);
  /// Whether it is \p Times times \p Other.
  bool isMultiple(const Product &Other, Int Times) const {
    return Factors == Other.Factors && Constant == Other.Constant * Times;
  }
};

struct Overlap {
  /// The condition under which the uses meet.
  const Term *When;
  /// Whether they may yet keep to separate parts, or use atomics.
  bool IsPresumed = false;
};

class Overlaps {
public:
  Overlaps(RuleContext &C, const Timeline &Line);

  Overlap between(const Access &First, const Access &Second) const;

private:
  bool isWhole(const Access &Use) const;
  const Term *reaches(const Access &Copy, const Access &Other) const;
  Overlap atOneAddress(const Access &First, const Access &Second) const;

  const engine::Trace &Events;
  domain::Terms &Make;
  /// The buffers that some work on a stream is given a part of.
  llvm::DenseSet<const Term *> Sliced;
  /// The launches that several streams make with the same pointers but other
  /// numbers, which then say what part each one has.
  llvm::DenseSet<const Operation *> Divided;
};

} // namespace hiptidy

#endif // HIP_TIDY_CHECKS_ANALYSES_OVERLAP_H
