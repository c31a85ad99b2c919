// Decides which files to parse, and with which flags.

#ifndef HIP_TIDY_TOOL_PROJECT_PLAN_H
#define HIP_TIDY_TOOL_PROJECT_PLAN_H

#include "tool/flags/Configuration.h"
#include "tool/project/Includes.h"
#include <set>

namespace hiptidy::driver {

struct Inputs {
  /// Files and directories.
  std::vector<std::string> Paths;
  /// The value of -p.
  std::string Database;
  /// What follows "--".
  std::vector<std::string> CompilerFlags;
  /// Whether named files that have nothing to do with HIP are passed over, as
  /// those in a directory are.
  bool SkipUnrelated = false;
  /// Whether the rest of their projects is taken into account.
  bool WholeProject = false;
};

struct Plan {
  /// Sorted by source.
  std::vector<Unit> Units;
  /// The files that the user asked about, by name or by directory.
  std::set<std::string> Requested;
  /// The headers that only these units include, sorted.
  std::vector<std::string> PrivateHeaders;
  /// Inputs that cannot be analysed at all.
  std::vector<Problem> Problems;
  /// About flags and compile databases that were not used.
  std::vector<Problem> Warnings;
  /// How many files were passed over, and why.
  unsigned Excluded = 0;
  unsigned Unrelated = 0;
};

/// Fails if the configuration or the compile database is malformed.
llvm::Expected<Plan> makePlan(const Inputs &Given, Configuration &Config,
                              Workspace &W);

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_PROJECT_PLAN_H
