// Findings as the protocol's diagnostics and code actions. LLVM's types for
// them have no member for a check's name or its page.

#ifndef HIP_TIDY_TOOL_LSP_DIAGNOSTICS_H
#define HIP_TIDY_TOOL_LSP_DIAGNOSTICS_H

#include "tool/lsp/Round.h"
#include "tool/report/Outcome.h"

namespace hiptidy::editor {

/// An object with the "diagnostics" that lie in \p File, and their "actions".
llvm::json::Value describeOutcome(const report::Outcome &O,
                                  llvm::StringRef File, const Buffers &Open);

/// The same, for a file that could not be analysed at all.
llvm::json::Value describeFailure(llvm::StringRef Cause);

} // namespace hiptidy::editor

#endif // HIP_TIDY_TOOL_LSP_DIAGNOSTICS_H
