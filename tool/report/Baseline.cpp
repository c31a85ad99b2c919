#include "tool/report/Baseline.h"
#include "checks/run/Validation.h"
#include "tool/report/Fingerprint.h"
#include "tool/report/Formats.h"
#include "tool/support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace hiptidy::driver;

namespace hiptidy::report {

/// Stands for the check in an entry that accepts a gap.
static constexpr StringLiteral NotAnalysed = "not-analysed";

Expected<Baseline> Baseline::read(StringRef Path, const Project &Tree,
                                  bool MayBeNew) {
  Baseline Result;
  Result.Path = canonicalPath(Path);
  // Outside git the project's root is only a guess, so the baseline's directory
  // is used if it contains that root.
  const StringRef Home = sys::path::parent_path(Result.Path);
  Result.Root =
      !Tree.inGit() && isWithin(Tree.root(), Home) ? Home : Tree.root();
  if (MayBeNew && !sys::fs::exists(Path) && !sys::fs::is_symlink_file(Path))
    return Result;
  if (MayBeNew && sys::fs::exists(Path) && !sys::fs::is_regular_file(Path))
    return fileError(Result.Path, "not a regular file");
  Expected<std::string> Text = readText(Result.Path);
  if (!Text)
    return Text.takeError();
  if (MayBeNew && Text->empty())
    return Result;
  if (Error E = parseBaseline(*Text).moveInto(Result.Entries))
    return fileError(Result.Path,
                     "cannot read the baseline: " + toString(std::move(E)) +
                         (MayBeNew ? "; remove it to write a new one" : ""));
  return Result;
}

/// One entry for each finding, then one for each notice that can be waived.
std::vector<Baseline::Entry> Baseline::entriesFor(const Outcome &O) const {
  std::vector<Finding> All = O.Findings;
  for (const Notice &N : O.Notices)
    if (N.Waivable)
      All.push_back({NotAnalysed.str(), N.Where});
  const std::vector<std::string> Hashes = fingerprints(All);
  std::vector<Entry> Result;
  for (const auto &[F, Hash] : zip_equal(All, Hashes))
    Result.push_back({asUtf8(relativePath(F.Where.File, Root)), F.Check,
                      asUtf8(F.Function), Hash});
  return Result;
}

Baseline::Counts Baseline::judged(const Counts &Some, const Outcome &O,
                                  const Plan &P) const {
  StringSet<> Enabled = {NotAnalysed};
  for (const Unit &U : P.Units)
    for (const EnabledCheck &C : U.Checks)
      Enabled.insert(C.Which->Name);
  Counts Result;
  for (const auto &[E, Count] : Some) {
    const std::string File = joinPath(Root, E.File);
    if (Count && ((O.Complete.contains(File) && Enabled.contains(E.Check)) ||
                  !sys::fs::exists(File)))
      Result[E] = Count;
  }
  return Result;
}

void Baseline::apply(Outcome &O, const Plan &P) const {
  const std::vector<Entry> Present = entriesFor(O);
  Counts Left = Entries;
  auto Next = Present.begin();
  const auto AcceptNext = [&] {
    unsigned &Count = Left[*Next++];
    return std::exchange(Count, Count ? Count - 1 : 0) > 0;
  };
  for (Finding &F : std::exchange(O.Findings, {})) {
    if (AcceptNext()) {
      ++O.InBaseline;
      O.Suppressed[{F.Where, F.Check}] = Suppression::Baseline;
    } else {
      O.Findings.push_back(std::move(F));
    }
  }
  for (Notice &N : O.Notices)
    if (N.Waivable && AcceptNext()) {
      N.Severity = Notice::Note;
      ++O.AcceptedGaps;
    }
  O.HasBaseline = true;
  std::set<StringRef> Checks;
  for (const Entry &E : make_first_range(Entries))
    if (E.Check != NotAnalysed && Checks.insert(E.Check).second)
      if (Error Unknown = requireCheck(E.Check))
        O.Notices.push_back(
            {{Path}, Notice::Warning, toString(std::move(Unknown))});
  for (const auto &[E, Count] : judged(Left, O, P))
    O.Notices.push_back(
        {{Path},
         Notice::Warning,
         formatv("stale entry: {0} no longer has {1} in '{2}' ({3}); "
                 "--write-baseline removes it",
                 E.File, E.Check, E.Function, E.Fingerprint)});
}

Error Baseline::update(const Outcome &O, const Plan &P) {
  for (const auto &Old : judged(Entries, O, P))
    Entries.erase(Old.first);
  Counts Present;
  for (const Entry &E : entriesFor(O))
    Entries[E] = std::max(Entries[E], ++Present[E]);
  Error E = replaceFile(realPath(Path), {printBaseline(Entries)});
  if (E)
    return createStringError("cannot write the baseline " +
                             toString(std::move(E)));
  return E;
}

} // namespace hiptidy::report
