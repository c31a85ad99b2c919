// What can be read from a source file without preprocessing it.

#ifndef HIP_TIDY_TOOL_TEXT_SOURCETEXT_H
#define HIP_TIDY_TOOL_TEXT_SOURCETEXT_H

#include "checks/diagnostics/Report.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include <string>
#include <vector>

namespace hiptidy::driver {

struct Include {
  std::string Name;
  bool Angled;
  /// The macros that the conditions around the directive want defined.
  std::vector<std::string> Switches;
};

/// The part of a file that the preprocessor sees, under any condition.
struct Outline {
  std::vector<Include> Includes;
  /// Each macro that the file defines, with the names that its body uses.
  llvm::StringMap<std::vector<std::string>> Macros;
  /// Whether the text launches a kernel or calls a runtime, in either spelling.
  bool CallsRuntime = false;
  /// How many of the includes come before any other code or directive, an
  /// include guard aside, and whether that is all that there is.
  unsigned LeadingIncludes = 0;
  bool HasOnlyIncludes = false;
  /// Whether including it a second time does nothing.
  bool IsGuarded = false;
  /// The macro of its include guard, if any, and those that its #ifs ask about.
  std::string Guard;
  llvm::StringSet<> Tested;
  size_t Size = 0;
  uint64_t Hash = 0;
  /// Whether #if is nested past the limit, at which the outline stops.
  bool NestsTooDeeply = false;
};

/// A launch as it is written, from the start of its statement to its last
/// parenthesis.
struct LaunchSite {
  Location Begin;
  /// The chevrons, or the name of the function or macro.
  Location Where;
  Location End;
};

/// Files that cannot be read count as empty: parsing them says why.
class SourceTexts {
public:
  const Outline &outline(llvm::StringRef File);

  /// The macros that expand to a launch, among the files outlined so far.
  llvm::StringSet<> launchMacros() const;

private:
  llvm::StringMap<Outline> Outlines;
};

std::vector<LaunchSite> findLaunchSites(llvm::StringRef File,
                                        const llvm::StringSet<> &LaunchMacros);

/// Whether a call of the HIP, CUDA or NCCL runtime is written on this line.
bool callsRuntimeOn(const Location &Line);

/// The statement at each of \p Places in \p File, without layout or comments.
std::vector<std::string> statementsAt(llvm::StringRef File,
                                      llvm::ArrayRef<Location> Places);

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_TEXT_SOURCETEXT_H
