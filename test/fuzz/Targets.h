// libFuzzer's interface, and what the fuzzers share.

#ifndef HIP_TIDY_TEST_FUZZ_TARGETS_H
#define HIP_TIDY_TEST_FUZZ_TARGETS_H

#include "checks/run/Analysis.h"
#include "llvm/Support/ErrorHandling.h"

// NOLINTBEGIN(readability-identifier-naming)
extern "C" int LLVMFuzzerInitialize(int *Count, char ***Words);
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size);
// NOLINTEND(readability-identifier-naming)

namespace hiptidy::fuzz {

/// How many inputs got past their parser.
inline unsigned Accepted = 0;

inline void require(bool Condition, const char *Otherwise) {
  if (!Condition)
    llvm::report_fatal_error(Otherwise);
}

/// Every check, with the options that make it do the most.
inline std::vector<EnabledCheck> strictestChecks() {
  Options Settings;
  Settings.Strict = Settings.AssumeCaptured = true;
  std::vector<EnabledCheck> Checks;
  for (const Check &C : allChecks())
    Checks.push_back({&C, Settings});
  return Checks;
}

} // namespace hiptidy::fuzz

#endif // HIP_TIDY_TEST_FUZZ_TARGETS_H
