// Reads .clang-tidy files, and lets the command line override them.

#ifndef HIP_TIDY_TOOL_FLAGS_CONFIGURATION_H
#define HIP_TIDY_TOOL_FLAGS_CONFIGURATION_H

#include "checks/models/ModelSet.h"
#include "checks/run/Analysis.h"
#include "tool/flags/Command.h"
#include "tool/text/Conditions.h"
#include "llvm/Support/GlobPattern.h"
#include <memory>
#include <string>
#include <vector>

namespace hiptidy::driver {

/// The command-line options that override keys of .clang-tidy.
struct Overrides {
  std::string Checks;
  /// Valid values for Options::keys().
  std::vector<std::pair<std::string, std::string>> Options;
  /// Globs, relative to the current directory.
  std::vector<std::string> Exclude;
  std::vector<Variant> Variants;
};

/// The settings for the files of one directory.
struct Settings {
  struct Exclusion {
    std::string Directory;
    llvm::GlobPattern Pattern;
  };

  std::vector<EnabledCheck> Checks;
  /// The other checks, with the options that they would have. --why runs them
  /// too.
  std::vector<EnabledCheck> DisabledChecks;
  /// Their paths are relative to the file that gives them.
  std::vector<CompileCommand> FlagsBefore;
  std::vector<CompileCommand> FlagsAfter;
  std::shared_ptr<const models::ModelSet> Models;
  std::vector<Exclusion> Exclusions;
  std::vector<Variant> Variants;

  bool excludes(llvm::StringRef File) const;
};

class Configuration {
public:
  /// Fails if the command line names an unknown check, or leaves none.
  static llvm::Expected<std::unique_ptr<Configuration>> create(Overrides Given);
  virtual ~Configuration() = default;

  /// Fails if a .clang-tidy that applies to \p File is malformed.
  virtual llvm::Expected<const Settings &>
  settingsFor(llvm::StringRef File) = 0;
};

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_FLAGS_CONFIGURATION_H
