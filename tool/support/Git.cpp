#include "tool/support/Git.h"

using namespace llvm;

namespace hiptidy::driver {

std::optional<Printed> git(StringRef Directory, ArrayRef<StringRef> Arguments) {
  // In a hook, git's variables describe another directory than this one.
  std::vector<std::string> Command = {"/usr/bin/env",
                                      "-uGIT_DIR",
                                      "-uGIT_WORK_TREE",
                                      "-uGIT_INDEX_FILE",
                                      "GIT_OPTIONAL_LOCKS=0",
                                      "LC_ALL=C",
                                      "git",
                                      "-C",
                                      Directory.str()};
  for (const StringRef Argument : Arguments)
    Command.push_back(Argument.str());
  return outputOf(std::move(Command));
}

} // namespace hiptidy::driver
