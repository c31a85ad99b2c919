#include "tool/report/Fingerprint.h"
#include "tool/text/SourceText.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SHA256.h"

using namespace llvm;

namespace hiptidy::report {

std::vector<std::string> statementsOf(ArrayRef<Finding> Findings) {
  std::vector<std::string> Statements;
  while (!Findings.empty()) {
    const std::string &File = Findings.front().Where.File;
    const ArrayRef<Finding> InFile = Findings.take_while(
        [&](const Finding &F) { return F.Where.File == File; });
    Findings = Findings.drop_front(InFile.size());
    append_range(
        Statements,
        driver::statementsAt(
            File, to_vector(map_range(InFile, std::mem_fn(&Finding::Where)))));
  }
  return Statements;
}

std::vector<std::string> fingerprints(ArrayRef<Finding> Findings) {
  constexpr size_t HashBytes = 8;
  const std::vector<std::string> Statements = statementsOf(Findings);
  std::vector<std::string> Hashes;
  for (const auto &[F, Statement] : zip_equal(Findings, Statements)) {
    const auto Hash = SHA256::hash(arrayRefFromStringRef(
        join_items('\n', F.Check, F.Function, Statement)));
    Hashes.push_back(
        toHex(ArrayRef(Hash).take_front(HashBytes), /*LowerCase=*/true));
  }
  return Hashes;
}

} // namespace hiptidy::report
