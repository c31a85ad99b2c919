// hip-tidy --lsp: a language server on standard input and output.

#ifndef HIP_TIDY_TOOL_LSP_SERVER_H
#define HIP_TIDY_TOOL_LSP_SERVER_H

#include "tool/lsp/Round.h"

namespace hiptidy::editor {

/// Serves one client. Fails if it leaves without asking for a shutdown.
llvm::Error serve(const ServerOptions &Options);

} // namespace hiptidy::editor

#endif // HIP_TIDY_TOOL_LSP_SERVER_H
