// What the size checks share: the smallest input for which a 32-bit operation
// overflows, and how to tell of it.

#ifndef HIP_TIDY_CHECKS_ANALYSES_OVERFLOW_H
#define HIP_TIDY_CHECKS_ANALYSES_OVERFLOW_H

#include "checks/diagnostics/RuleContext.h"

namespace hiptidy {

/// The memory of an MI300X. An input that needs more is no finding.
inline constexpr Int GpuMemory = Int(192) << 30;

/// An operation whose result has 32 bits.
struct NarrowOperation {
  enum Kind { Product, Shift, Conversion, Counter };
  Kind What;
  ir::Type Ty;
  ir::Position Where;
  /// Its mathematical result.
  const Term *Exact;
  /// The condition under which that result is used.
  const Term *When;

  /// "this 32-bit product".
  llvm::StringRef subject() const;
};

/// Looks for the smallest inputs that overflow an operation on the way to an
/// event, and judges the event if there are none. \p BytesNeeded gives the
/// memory that an example takes.
std::optional<Violation>
findOverflow(RuleContext &C, const engine::Event &At, const NarrowOperation &Op,
             llvm::function_ref<Int(engine::Witness &)> BytesNeeded);

/// "'rows' is 3 and 'columns' is 1073741824", or nothing if no input goes into
/// \p T.
std::string describeInputs(engine::Witness &Example, const Term *T);

/// Adds the notes on the example, and on where its inputs enter the stories of
/// \p Uses.
void explainOverflow(FindingBuilder &Out, const NarrowOperation &Op,
                     Violation &V, llvm::ArrayRef<Value> Uses);

} // namespace hiptidy

#endif // HIP_TIDY_CHECKS_ANALYSES_OVERFLOW_H
