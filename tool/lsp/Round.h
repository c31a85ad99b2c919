// One analysis of an open file. Each runs in a process of its own, so that it
// can be cancelled, and a crash or a leak does not reach the server.

#ifndef HIP_TIDY_TOOL_LSP_ROUND_H
#define HIP_TIDY_TOOL_LSP_ROUND_H

#include "tool/project/Plan.h"
#include "tool/run/Lowering.h"
#include "llvm/Support/JSON.h"

namespace hiptidy::editor {

/// The options of the command that apply to the server.
struct ServerOptions {
  /// Its paths are not used.
  driver::Inputs Inputs;
  driver::Overrides Overrides;
  driver::RunContext Run;
  std::string Baseline;
};

struct Buffer {
  /// As the client spells it.
  std::string Uri;
  std::string Text;
  int64_t Version = 0;
};

/// By canonical path.
using Buffers = std::map<std::string, Buffer>;

struct Round {
  const ServerOptions &Options;
  const Buffers &Open;
  std::string File;
  bool WholeProject;

  /// An object with the file's "diagnostics" and the "actions" for them. With
  /// \p Prepare, the file's headers are precompiled for the edits to come.
  llvm::json::Value diagnose(bool Prepare) const;

  /// The hover for a line, counted from 1: what --why prints, or null.
  llvm::json::Value explain(unsigned Line) const;
};

} // namespace hiptidy::editor

#endif // HIP_TIDY_TOOL_LSP_ROUND_H
