// Tells which findings of two revisions are the same fault.

#ifndef HIP_TIDY_TOOL_DIFF_MATCHING_H
#define HIP_TIDY_TOOL_DIFF_MATCHING_H

#include "checks/diagnostics/Report.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

namespace hiptidy::diff {

/// A finding with the code that it is about, which outlives its revision.
struct Specimen {
  Finding Of;
  std::string Statement;
  /// Whether it has a partner in the other revision, and if so, whether it is
  /// no worse than that.
  bool IsMatched = false;
  bool IsOld = false;
};

std::vector<Specimen> collectSpecimens(llvm::ArrayRef<Finding> Findings);

/// The name under which a file is compared. Files that only one revision has
/// share the empty name, since one may be another renamed.
using FileNamer = llvm::function_ref<llvm::StringRef(const std::string &)>;

/// Pairs each finding with at most one of the other revision. A pair may have
/// moved to another file, or differ in its statement or its function's name.
void match(llvm::MutableArrayRef<Specimen> Before,
           llvm::MutableArrayRef<Specimen> After, FileNamer NameOf);

} // namespace hiptidy::diff

#endif // HIP_TIDY_TOOL_DIFF_MATCHING_H
