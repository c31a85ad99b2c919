// GitLab's Code Quality report, which merge requests show.

#include "tool/report/Fingerprint.h"
#include "tool/report/Formats.h"
#include "tool/support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace hiptidy::report {

void writeGitLab(const Outcome &O, StringRef Root, raw_ostream &OS) {
  json::Array Issues;
  StringMap<unsigned> Seen;
  const auto Add = [&](const Location &Where, StringRef Check, StringRef Text,
                       StringRef Severity, StringRef Identity) {
    const std::string Path =
        Where.File.empty() ? "."
                           : asUtf8(driver::relativePath(Where.File, Root));
    // GitLab shows only one of the issues that share a fingerprint.
    const std::string Key = join_items('\n', Path, Identity);
    const uint64_t Hash = xxh3_64bits(Key + '\n' + utostr(Seen[Key]++));
    Issues.push_back(json::Object{
        {"check_name", Check.str()},
        {"description", asUtf8(Text)},
        {"severity", Severity},
        {"fingerprint", utohexstr(Hash, /*LowerCase=*/true, /*Width=*/16)},
        {"location",
         json::Object{
             {"path", Path},
             {"lines", json::Object{{"begin", std::max(Where.Line, 1u)}}}}}});
  };
  const std::vector<std::string> Hashes = fingerprints(O.Findings);
  for (const auto &[F, Hash] : zip_equal(O.Findings, Hashes))
    Add(F.Where, F.Check, F.Message, "major", Hash);
  for (const Notice &N : O.Notices)
    if (N.Severity != Notice::Note)
      Add(N.Where, "hip-tidy", N.Message,
          N.Severity == Notice::Error ? "critical" : "info", N.Message);
  OS << formatv("{0:2}\n", json::Value(std::move(Issues)));
}

} // namespace hiptidy::report
