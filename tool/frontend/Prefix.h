// A precompiled header of the opening that several units share.

#ifndef HIP_TIDY_TOOL_FRONTEND_PREFIX_H
#define HIP_TIDY_TOOL_FRONTEND_PREFIX_H

#include "tool/project/Unit.h"

namespace hiptidy::driver {

class Observer;

struct Prefix {
  std::vector<std::string> Lines;
  /// Of parsing those lines. Its program is empty.
  UnitResult Parsed;
  /// The names that were looked for along the include path.
  std::vector<std::string> Sought;
  /// Empty if the lines have errors.
  std::string Precompiled;
  /// Where that has the declarations of the user's headers, less prototypes.
  /// Looking for them would load all of the libraries' too.
  std::vector<uint64_t> OwnDeclarations;

  /// Whether parsing the lines with the flags of \p U would give the same. The
  /// unit must have the prefix's key.
  bool suits(const Unit &U, Observer &Files) const;
};

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_FRONTEND_PREFIX_H
