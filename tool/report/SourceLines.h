// The lines of source files, for excerpts and for columns in characters.

#ifndef HIP_TIDY_TOOL_REPORT_SOURCELINES_H
#define HIP_TIDY_TOOL_REPORT_SOURCELINES_H

#include "checks/diagnostics/Report.h"
#include "llvm/ADT/StringMap.h"

namespace hiptidy::report {

class SourceLines {
public:
  /// The line of \p Where as UTF-8, cut in two at its column. Both parts are
  /// empty if it cannot be read.
  std::pair<std::string, std::string> around(const Location &Where);

  /// The column of \p Where, counted in code points rather than bytes.
  unsigned characterColumn(const Location &Where);

private:
  llvm::StringMap<std::vector<std::string>> Files;
};

} // namespace hiptidy::report

#endif // HIP_TIDY_TOOL_REPORT_SOURCELINES_H
