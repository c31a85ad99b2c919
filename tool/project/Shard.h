// One machine's share of the parsing.

#ifndef HIP_TIDY_TOOL_PROJECT_SHARD_H
#define HIP_TIDY_TOOL_PROJECT_SHARD_H

#include "tool/project/Unit.h"

namespace hiptidy::driver {

struct Shard {
  /// From 1 to Count.
  unsigned Index;
  unsigned Count;

  /// Parses "I/N".
  static llvm::Expected<Shard> parse(llvm::StringRef Text);

  /// Each unit is in one share, and the shares have about as much text.
  std::vector<Unit> shareOf(llvm::ArrayRef<Unit> Units) const;
};

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_PROJECT_SHARD_H
