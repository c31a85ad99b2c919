// Lists the names that a file defines, declares and uses, from its tokens
// alone. Parsing would cost what this is meant to save, so the lists are
// approximate.

#ifndef HIP_TIDY_TOOL_TEXT_NAMES_H
#define HIP_TIDY_TOOL_TEXT_NAMES_H

#include "llvm/ADT/StringSet.h"

namespace hiptidy::driver {

struct Names {
  /// Functions and variables that other files could use.
  llvm::StringSet<> Defined;
  /// The words outside bodies, and those in bodies, initializers and macros.
  llvm::StringSet<> Declared, Used;
};

Names readNames(llvm::StringRef File);

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_TEXT_NAMES_H
