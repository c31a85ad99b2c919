// Works out the flags of one unit from all that can give or suggest them.

#ifndef HIP_TIDY_TOOL_DRIVER_UNITFLAGS_H
#define HIP_TIDY_TOOL_DRIVER_UNITFLAGS_H

#include "tool/driver/Configuration.h"
#include "tool/driver/Database.h"
#include "tool/driver/Includes.h"

namespace hiptidy::driver {

/// \p Command is null if \p Origin is None. \p ExtraFlags, from the command
/// line, come last.
llvm::Expected<Unit> makeUnit(llvm::StringRef File,
                              const CompileCommand *Command,
                              CommandOrigin Origin, const Settings &S,
                              llvm::ArrayRef<std::string> ExtraFlags,
                              Workspace &W);

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_DRIVER_UNITFLAGS_H
