// What the grid checks share: one verdict for each axis of a launch, so that
// one mistake is not reported under three names.

#ifndef HIP_TIDY_CHECKS_ANALYSES_GRID_H
#define HIP_TIDY_CHECKS_ANALYSES_GRID_H

#include "checks/diagnostics/RuleContext.h"
#include "checks/hip/Limits.h"

namespace hiptidy {

/// One dimension of a launch's grid.
struct Dimension {
  Dimension(RuleContext &C, const Launch &L, hip::Axis A);

  const Launch &L;
  hip::Axis A;
  /// The number of blocks, whatever the launch form's unit.
  const Term *Blocks;
  /// The path that validates the launch, which capture changes.
  hip::LaunchPath Path;

  /// The launch form, for a message: "'<<<>>>'", "a captured
  /// 'hipLaunchKernel'".
  std::string form() const;
  /// Where a finding belongs. That of a constant is where it was written.
  Site site() const;
};

struct GridFault {
  Violation What;
  hip::Limit Limit;
  /// Whether the limit is on blocks times threads.
  bool IsWorkItems;
};

/// Whether a constant, a clamp or a guard gives a size a bound above \p Limit.
/// A quick test that spares the default tier the search for a witness.
bool mayBeBoundedAbove(const engine::Event &At, const Term *Size, Int Limit);

/// The first limit that a dimension can break, if the tier reports that.
std::optional<GridFault> findGridFault(RuleContext &C, const Dimension &D);

/// These record the verdict on a dimension for which the calling check has made
/// no finding.
void judgeBlockCount(RuleContext &C, const Dimension &D);
void judgeWorkItems(RuleContext &C, const Dimension &D);

/// Tells --why the range of a size, and where that comes from.
void explainRange(RuleContext &C, const engine::Event &At,
                  const llvm::Twine &What, Value Size,
                  std::optional<Int> Limit);

/// Records the inputs under which \p Size is wrong, which --diff compares.
void recordInputs(FindingBuilder &Out, const Term *Size, Violation &V);

/// Adds the notes that lead from the input or constant behind \p Size to the
/// launch.
void explainSize(RuleContext &C, FindingBuilder &Out, const Launch &L,
                 Value Size, Violation &V, llvm::StringRef Remark = "");

/// Whether the kernel is seen not to loop over the blocks that a clamp leaves
/// out.
bool skipsClampedBlocks(RuleContext &C, const Dimension &D);

/// Adds the edits that make a clamp tight enough, if that loses no work.
void tightenClamp(RuleContext &C, FindingBuilder &Out, const Dimension &D,
                  GridFault &Fault);

/// Explains a fault, and adds its reproducer and its fix.
void explainFault(RuleContext &C, FindingBuilder &Out, const Dimension &D,
                  GridFault &Fault);

/// The launch with the sizes that it has in \p Example.
Scenario describeLaunch(Scenario::Fault Kind, RuleContext &C, const Launch &L,
                        engine::Witness *Example);

} // namespace hiptidy

#endif // HIP_TIDY_CHECKS_ANALYSES_GRID_H
