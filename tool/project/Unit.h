// One run of the parser: what it is given, and what comes of it.

#ifndef HIP_TIDY_TOOL_PROJECT_UNIT_H
#define HIP_TIDY_TOOL_PROJECT_UNIT_H

#include "checks/models/ModelSet.h"
#include "checks/run/Analysis.h"
#include "tool/flags/Flags.h"
#include <map>
#include <string>
#include <vector>

namespace hiptidy::driver {

struct GeneratedHeader {
  /// The template it was made from, if any.
  std::string Template;
  std::string Text;

  bool operator==(const GeneratedHeader &) const = default;
};

/// The flags and headers that were inferred from the project.
struct Inference {
  /// Flags that would do the same if they were given.
  std::vector<std::string> IncludeDirectories;
  std::vector<std::string> Definitions;
  std::vector<std::string> ForcedIncludes;
  std::string Standard;
  /// By the name that they are included as.
  std::map<std::string, GeneratedHeader> Generated;

  bool operator==(const Inference &) const = default;
};

enum class CommandOrigin {
  None,
  Borrowed, ///< From a file nearby.
  Exact,
};

/// A header that is included before any code or macro of the unit's own.
struct PreambleHeader {
  /// An #include that leads to it from anywhere.
  std::string Line;
  bool IsStandard;
};

/// A source file with one set of flags.
struct Unit {
  std::string Source;
  /// Language is "hip", "c++" or "c".
  Flags Given;
  /// The further configuration that Given includes, if any.
  std::string VariantName;
  /// The compile database that was consulted, if any, and what it gave.
  std::string Database;
  CommandOrigin Origin = CommandOrigin::None;
  Inference Inferred;
  /// The user's files that the text includes under any condition, and Source.
  std::vector<std::string> ReachableFiles;
  /// Whether any of them uses HIP, in either spelling.
  bool UsesHip = false;
  /// The size of those files in bytes, as an estimate of the work.
  uint64_t Size = 0;
  /// A hash of their text.
  uint64_t TextHash = 0;
  std::vector<PreambleHeader> Preamble;
  /// Whether it is parsed only so that calls from and to other units are
  /// followed.
  bool IsContext = false;
  std::vector<EnabledCheck> Checks;
  /// Null for a unit that is not lowered.
  std::shared_ptr<const models::ModelSet> Models;
  /// Text to parse in place of what these files hold. Only for a parse with no
  /// cache and no shortcuts.
  std::map<std::string, std::string> EditedFiles;
};

/// An error. Where has no line, or no file, if it has no finer place.
struct Problem {
  Location Where;
  std::string Message;

  auto operator<=>(const Problem &) const = default;
};

struct MissingHeader {
  Location Where;
  std::string Name;
};

/// One inclusion of one of the user's files.
struct Inclusion {
  struct Lines {
    unsigned First;
    unsigned Last;
  };

  std::string File;
  /// The blocks that #if excluded.
  std::vector<Lines> Skipped;
};

/// Plain data, which goes from a worker to the main process and the cache.
struct UnitResult {
  /// Serialized and compressed. Empty if Clang could not even start.
  std::string Program;
  std::vector<Problem> Errors;
  /// The parse went on as if these were empty.
  std::vector<MissingHeader> Missing;
  /// The missing headers that were then looked for in the project, in order.
  std::vector<MissingHeader> Supplied;
  std::vector<Inclusion> Inclusions;
  /// The unit's inferred flags, with the repairs that the parse needed.
  Inference Inferred;
  /// From RecordingFileSystem::pack.
  std::string Dependencies;
  /// The names in model files that its code has matched.
  std::vector<std::string> MatchedModels;
};

/// What was found under each configuration, by its name. Each is a program of
/// its own.
using Reports = std::map<std::string, Report>;

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_PROJECT_UNIT_H
