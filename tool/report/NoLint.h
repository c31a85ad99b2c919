// NOLINT comments, judged by clang-tidy's own code.

#ifndef HIP_TIDY_TOOL_REPORT_NOLINT_H
#define HIP_TIDY_TOOL_REPORT_NOLINT_H

#include "tool/project/Unit.h"
#include <memory>

namespace hiptidy::driver {

class NoLint {
public:
  static std::unique_ptr<NoLint> create();
  virtual ~NoLint() = default;

  /// Whether a comment silences \p Check at \p Where. A NOLINTBEGIN or
  /// NOLINTEND without its partner is added to \p Errors.
  virtual bool silences(const Location &Where, llvm::StringRef Check,
                        std::vector<Problem> &Errors) = 0;
};

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_REPORT_NOLINT_H
