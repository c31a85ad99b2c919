// The text of the companion for one finding.

#ifndef HIP_TIDY_TOOL_COMPANIONS_SOURCE_H
#define HIP_TIDY_TOOL_COMPANIONS_SOURCE_H

#include "checks/diagnostics/Report.h"
#include "tool/companions/Templates.h"

namespace hiptidy::companions {

/// A lit test that reproduces \p F. The error says why there can be none.
llvm::Expected<std::string> companionSource(const Finding &F,
                                            const Templates &Sections);

} // namespace hiptidy::companions

#endif // HIP_TIDY_TOOL_COMPANIONS_SOURCE_H
