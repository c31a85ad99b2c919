// Reads the flags of a Python extension from the text of its setup.py.

#ifndef HIP_TIDY_TOOL_FLAGS_SETUPSCRIPT_H
#define HIP_TIDY_TOOL_FLAGS_SETUPSCRIPT_H

#include "tool/flags/BuildFiles.h"

namespace hiptidy::driver {

/// Adds the literal flags that a build for ROCm on Linux would use.
void readSetupScript(llvm::StringRef Text, llvm::StringRef Directory,
                     BuildHints &Hints);

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_FLAGS_SETUPSCRIPT_H
