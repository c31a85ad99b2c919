// Parses and analyses edited text before it is written.

#ifndef HIP_TIDY_TOOL_RUN_TRIAL_H
#define HIP_TIDY_TOOL_RUN_TRIAL_H

#include "tool/project/Plan.h"
#include "tool/run/Lowering.h"

namespace hiptidy::driver {

/// The new text of files, by their real paths.
using EditedFiles = std::map<std::string, std::string>;

struct Trial {
  /// For each edited file that is read by a unit with a new error, that error.
  std::map<std::string, Problem> NewErrors;
  /// What the edited program has, if there is no new error.
  Reports Found;
};

/// \p Lowered is the result of \p P before the edits. The units that read an
/// edited file are parsed in full, device code included.
Trial tryEdits(const EditedFiles &Edited, const Plan &P,
               llvm::ArrayRef<UnitResult> Lowered, Workspace &W,
               RunContext &Run);

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_RUN_TRIAL_H
