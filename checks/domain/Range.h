// Intervals of mathematical integers, and machine arithmetic on them.

#ifndef HIP_TIDY_CHECKS_DOMAIN_RANGE_H
#define HIP_TIDY_CHECKS_DOMAIN_RANGE_H

#include "checks/ir/Program.h"
#include <algorithm>
#include <optional>
#include <string>

namespace hiptidy::domain {

/// Holds every value of every integer type, signed or not.
__extension__ using Int = __int128;

/// Far beyond any machine integer. Exact arithmetic saturates here.
inline constexpr Int Infinity = Int(1) << 100;

std::string toString(Int Value);

/// The value of type \p Ty that has the low bits of \p Value.
Int wrap(ir::Type Ty, Int Value);

/// The mathematical result, if C++ defines one.
std::optional<Int> evaluate(ir::BinaryOp Op, Int Left, Int Right);

/// The integers from Lo to Hi, both included. Empty when Lo > Hi.
struct Range {
  Int Lo = -Infinity;
  Int Hi = Infinity;

  static Range of(ir::Type Ty);
  static Range exactly(Int Value) { return {Value, Value}; }
  static Range atLeast(Int Value) { return {Value, Infinity}; }
  static Range atMost(Int Value) { return {-Infinity, Value}; }

  bool isEmpty() const { return Lo > Hi; }
  bool isConstant() const { return Lo == Hi; }
  bool contains(Int Value) const { return Lo <= Value && Value <= Hi; }
  bool contains(Range R) const {
    return R.isEmpty() || (Lo <= R.Lo && R.Hi <= Hi);
  }
  /// The member that is closest to \p Value.
  Int nearest(Int Value) const { return std::max(Lo, std::min(Hi, Value)); }

  Range join(Range R) const {
    if (isEmpty() || R.isEmpty())
      return isEmpty() ? R : *this;
    return {std::min(Lo, R.Lo), std::max(Hi, R.Hi)};
  }
  Range meet(Range R) const { return {std::max(Lo, R.Lo), std::min(Hi, R.Hi)}; }

  /// Holds the result of converting any member to \p Ty.
  Range convert(ir::Type Ty) const;
  /// Holds the result of \p Op on any two members, wrapped to \p Ty.
  static Range apply(ir::BinaryOp Op, ir::Type Ty, Range Left, Range Right);

  bool operator==(const Range &) const = default;
};

} // namespace hiptidy::domain

#endif // HIP_TIDY_CHECKS_DOMAIN_RANGE_H
