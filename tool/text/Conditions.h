// The macros that #if tests, and the configurations from --also-define.

#ifndef HIP_TIDY_TOOL_TEXT_CONDITIONS_H
#define HIP_TIDY_TOOL_TEXT_CONDITIONS_H

#include "tool/text/Tokens.h"
#include "llvm/Support/Error.h"
#include <string>

namespace hiptidy::driver {

/// One further configuration to analyse.
struct Variant {
  /// As written: "A,B=2,!C".
  std::string Name;
  /// The same as -D and -U flags.
  std::vector<std::string> Flags;

  static llvm::Expected<Variant> parse(llvm::StringRef Text);
};

/// The macros that decide whether \p Line is compiled, in the branches around
/// it that begin on \p FromLine or later.
std::vector<std::string> macrosDeciding(const TokenizedFile &File,
                                        unsigned Line, unsigned FromLine);

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_TEXT_CONDITIONS_H
