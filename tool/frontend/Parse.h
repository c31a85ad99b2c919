// Runs Clang on a unit.

#ifndef HIP_TIDY_TOOL_FRONTEND_PARSE_H
#define HIP_TIDY_TOOL_FRONTEND_PARSE_H

#include "checks/ir/Program.h"
#include "tool/frontend/Prefix.h"

namespace hiptidy::driver {

struct ParseSettings {
  /// Where files come from.
  RecordingFileSystem &Files;
  /// Whether to parse and instantiate only the bodies that lowering reads.
  bool IsLazy;
  const Prefix *Start = nullptr;
};

/// Parses and lowers \p U, and says in \p Result how the parse went. There is
/// no program if Clang could not even start.
std::optional<ir::Program> parseUnit(const Unit &U, const ParseSettings &How,
                                     UnitResult &Result);

/// Precompiles #include lines with the flags of \p Model.
Prefix precompile(const Unit &Model, std::vector<std::string> Lines,
                  RecordingFileSystem &Files);

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_FRONTEND_PARSE_H
