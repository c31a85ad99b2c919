// The stored form of a baseline.

#ifndef HIP_TIDY_TOOL_REPORT_BASELINEFILE_H
#define HIP_TIDY_TOOL_REPORT_BASELINEFILE_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <map>
#include <string>

namespace hiptidy::report {

struct BaselineEntry {
  std::string File;
  std::string Check;
  std::string Function;
  std::string Fingerprint;

  auto operator<=>(const BaselineEntry &) const = default;
};

/// Equal code can hold the same fault more than once.
using BaselineCounts = std::map<BaselineEntry, unsigned>;

llvm::Expected<BaselineCounts> parseBaseline(llvm::StringRef Text);
std::string printBaseline(const BaselineCounts &Entries);

} // namespace hiptidy::report

#endif // HIP_TIDY_TOOL_REPORT_BASELINEFILE_H
