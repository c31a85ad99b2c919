#include "tool/report/LaunchCounts.h"
#include "tool/text/Conditions.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace hiptidy::driver;

namespace hiptidy::report {
namespace {

/// What the units made of one file.
struct FileRecord {
  std::vector<std::pair<const Inclusion *, const UnitResult *>> Inclusions;
  /// Whether the text of any unit includes it, and whether such a unit failed
  /// without a result.
  bool Reached = false;
  bool Missed = false;
  std::set<Location> Analysed;
  std::set<Location> Uninstantiated;
};

} // namespace

static StringMap<FileRecord> recordFiles(ArrayRef<Unit> Units,
                                         ArrayRef<UnitResult> Results,
                                         const Reports &Found) {
  StringMap<FileRecord> Records;
  for (const auto &[U, R] : zip_equal(Units, Results)) {
    for (const Inclusion &V : R.Inclusions)
      Records[V.File].Inclusions.emplace_back(&V, &R);
    for (const std::string &File : U.ReachableFiles) {
      Records[File].Reached = true;
      Records[File].Missed |= R.Inclusions.empty();
    }
  }
  for (const Report &R : make_second_range(Found)) {
    for (const Location &Where : R.Launches)
      Records[Where.File].Analysed.insert(Where);
    for (const Gap &G : R.Gaps)
      if (G.Why == Gap::Cause::NeverInstantiated)
        Records[G.Where.File].Uninstantiated.insert(G.Where);
  }
  return Records;
}

/// Removes the places within \p Site, and returns whether there were any.
static bool claim(std::set<Location> &Places, const LaunchSite &Site) {
  const size_t Before = Places.size();
  Places.erase(Places.lower_bound(Site.Begin), Places.upper_bound(Site.End));
  return Places.size() != Before;
}

static LostLaunch::Reason explain(const LaunchSite &Site, FileRecord &Record,
                                  bool HasFailed) {
  bool Parsed = false, Broken = Record.Missed;
  for (const auto &[V, Result] : Record.Inclusions) {
    if (any_of(V->Skipped, [&](Inclusion::Lines L) {
          return L.First <= Site.Where.Line && Site.Where.Line <= L.Last;
        }))
      continue;
    Parsed = true;
    Broken |= !Result->Errors.empty();
  }
  if (!Parsed && (!Record.Inclusions.empty() || (Record.Reached && !Broken)))
    return LostLaunch::ExcludedBlock;
  if (!Parsed || Broken)
    return LostLaunch::CompileError;
  if (claim(Record.Uninstantiated, Site))
    return LostLaunch::NeverInstantiated;
  return HasFailed ? LostLaunch::Budget : LostLaunch::NotHostCode;
}

/// The macros that the #include lines for \p Header want defined.
static void addSwitchesOf(StringRef Header, const std::set<std::string> &Files,
                          SourceTexts &Texts, std::set<std::string> &Macros) {
  for (const std::string &File : Files)
    for (const Include &I : Texts.outline(File).Includes)
      if (sys::path::filename(I.Name) == sys::path::filename(Header))
        Macros.insert(I.Switches.begin(), I.Switches.end());
}

/// The macros that keep \p Lines of \p File from being compiled.
static void addMacrosHiding(StringRef File, ArrayRef<unsigned> Lines,
                            const FileRecord &Record,
                            std::set<std::string> &Macros) {
  const TokenizedFile Tokens(File);
  for (const unsigned Line : Lines) {
    // Conditions outside the innermost skipped block already hold.
    unsigned From = 0;
    for (const Inclusion *V : make_first_range(Record.Inclusions))
      for (const Inclusion::Lines L : V->Skipped)
        if (L.First <= Line && Line <= L.Last)
          From = std::max(From, L.First);
    for (std::string &Macro : macrosDeciding(Tokens, Line, From))
      Macros.insert(std::move(Macro));
  }
}

LaunchCounts countLaunches(const std::set<std::string> &Files,
                           ArrayRef<Unit> Units, ArrayRef<UnitResult> Results,
                           const Reports &Found, SourceTexts &Texts) {
  for (const std::string &File : Files)
    Texts.outline(File);
  const StringSet<> Macros = Texts.launchMacros();
  StringMap<FileRecord> Records = recordFiles(Units, Results, Found);
  const bool HasFailed = any_of(make_second_range(Found), [](const Report &R) {
    return any_of(R.Gaps,
                  [](const Gap &G) { return G.Why >= Gap::Cause::Budget; });
  });
  LaunchCounts Result;
  for (const std::string &File : Files) {
    FileRecord &Record = Records[File];
    std::vector<unsigned> Hidden;
    for (const LaunchSite &Site : findLaunchSites(File, Macros)) {
      if (claim(Record.Analysed, Site)) {
        ++Result.Analysed;
        continue;
      }
      Result.Lost.push_back({Site.Where, explain(Site, Record, HasFailed)});
      if (Result.Lost.back().Why == LostLaunch::ExcludedBlock)
        Hidden.push_back(Site.Where.Line);
    }
    if (!Hidden.empty() && Record.Inclusions.empty())
      addSwitchesOf(File, Files, Texts, Result.HidingMacros);
    else if (!Hidden.empty())
      addMacrosHiding(File, Hidden, Record, Result.HidingMacros);
    // Token pasting can hide a launch from the text.
    Result.Analysed += Record.Analysed.size();
  }
  return Result;
}

unsigned LaunchCounts::count(LostLaunch::Reason Why) const {
  return count_if(Lost, [&](const LostLaunch &L) { return L.Why == Why; });
}

} // namespace hiptidy::report
