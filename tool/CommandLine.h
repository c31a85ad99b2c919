// The options of the hip-tidy command.

#ifndef HIP_TIDY_TOOL_COMMANDLINE_H
#define HIP_TIDY_TOOL_COMMANDLINE_H

#include "tool/cache/Cache.h"
#include "tool/project/Plan.h"
#include "tool/project/Shard.h"
#include "tool/support/Workers.h"
#include <optional>

namespace hiptidy {

struct CommandLine {
  enum class Action { Analyse, Serve, ListChecks, Explain, Help, Version };
  enum class Format { Text, Json, Sarif, GitHub, GitLab, Html };
  enum class Colour { Auto, Always, Never };

  Action Do = Action::Analyse;
  driver::Inputs Inputs;
  driver::Overrides Overrides;
  driver::WorkerLimits Limits;
  driver::CacheSettings Cache;
  std::optional<driver::Shard> Share;
  bool TakesShortcuts;
  Format Output;
  Colour Colours;
  bool Verbose;
  bool Fix;
  bool DumpIr;
  bool FailOnUndecided;
  std::optional<Location> Why;
  std::string Explain;
  std::string Diff;
  std::string Baseline;
  std::string NewBaseline;
  std::string Companions;
};

/// Prints the cause and returns nothing if the usage is wrong. For Action::Help
/// the help has been printed.
std::optional<CommandLine> parseCommandLine(llvm::ArrayRef<const char *> Words);

} // namespace hiptidy

#endif // HIP_TIDY_TOOL_COMMANDLINE_H
