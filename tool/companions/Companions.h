// Writes reproducers for findings, as a directory that lit runs.

#ifndef HIP_TIDY_TOOL_COMPANIONS_COMPANIONS_H
#define HIP_TIDY_TOOL_COMPANIONS_COMPANIONS_H

#include "checks/diagnostics/Report.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"

namespace hiptidy::companions {

/// Writes a companion for each finding into \p Dir, with the support files from
/// share/hip-tidy/companions, and tells \p Log why any finding has none. Fails,
/// with nothing written, if that would replace a file that is not as hip-tidy
/// left it.
llvm::Error emitCompanions(llvm::ArrayRef<Finding> Findings,
                           llvm::StringRef Dir, llvm::raw_ostream &Log);

} // namespace hiptidy::companions

#endif // HIP_TIDY_TOOL_COMPANIONS_COMPANIONS_H
