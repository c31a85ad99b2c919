// Works out the flags of one unit from all that can give or suggest them.

#ifndef HIP_TIDY_TOOL_PROJECT_UNITFLAGS_H
#define HIP_TIDY_TOOL_PROJECT_UNITFLAGS_H

#include "tool/flags/Configuration.h"
#include "tool/flags/Database.h"
#include "tool/project/Includes.h"

namespace hiptidy::driver {

/// \p Command is null if \p Origin is None. \p ExtraFlags, from the command
/// line, come last.
llvm::Expected<Unit> makeUnit(llvm::StringRef File,
                              const CompileCommand *Command,
                              CommandOrigin Origin, const Settings &S,
                              llvm::ArrayRef<std::string> ExtraFlags,
                              Workspace &W);

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_PROJECT_UNITFLAGS_H
