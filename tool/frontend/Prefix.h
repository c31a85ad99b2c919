// A precompiled header of the preamble that several units share.

#ifndef HIP_TIDY_TOOL_FRONTEND_PREFIX_H
#define HIP_TIDY_TOOL_FRONTEND_PREFIX_H

#include "tool/project/Unit.h"

namespace hiptidy::driver {

class RecordingFileSystem;

struct Prefix {
  std::vector<std::string> Lines;
  /// The result of parsing Lines, with no program.
  UnitResult Parsed;
  /// The names that were looked for along the include path.
  std::vector<std::string> SearchedNames;
  /// Empty if the lines have errors.
  std::string Precompiled;
  /// The IDs in Precompiled of the declarations from the user's headers, except
  /// prototypes. Searching for them would deserialize the libraries' too.
  std::vector<uint64_t> OwnDeclarations;

  /// Whether parsing the lines with the flags of \p U would give the same. The
  /// unit must have the prefix's key.
  bool isValidFor(const Unit &U, RecordingFileSystem &Files) const;
};

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_FRONTEND_PREFIX_H
