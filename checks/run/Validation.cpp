#include "checks/run/Validation.h"
#include "checks/models/ModelSet.h"
#include "checks/rules/Checks.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace hiptidy {

static SmallVector<StringRef> checkNames() {
  SmallVector<StringRef> Names;
  for (const Check &C : allChecks())
    Names.push_back(C.Name);
  return Names;
}

/// In clang-tidy's globs only '*' is special.
static bool matchesCheck(StringRef Glob) {
  const Regex Pattern(
      "^" + join(map_range(split(Glob, '*'), Regex::escape), ".*") + "$");
  return any_of(checkNames(),
                [&](StringRef Name) { return Pattern.match(Name); });
}

/// The check, or the family such as "hip-grid-*", that is nearest to \p Glob.
static std::string nearestGlob(StringRef Glob) {
  std::vector<std::string> Valid;
  for (const StringRef Name : checkNames()) {
    Valid.push_back(Name.str());
    for (const auto [Index, Letter] : enumerate(Name))
      if (Letter == '-')
        Valid.push_back((Name.take_front(Index + 1) + "*").str());
  }
  return nearestName(Glob, SmallVector<StringRef>(Valid.begin(), Valid.end()))
      .str();
}

Error requireCheck(StringRef Glob) {
  const StringRef Name = Glob.ltrim("- ");
  if (matchesCheck(Name))
    return Error::success();
  return createStringError("'" + Glob + "' matches no check" +
                           didYouMean(nearestGlob(Name)));
}

/// Whether \p Written is \p Valid but for case, separators and a slip of the
/// hand.
static bool isMisspelt(StringRef Written, StringRef Valid) {
  const std::string A = Written.lower(), B = Valid.lower();
  return spellingDistance(A, B) <= (Valid.size() < 6 ? 1 : 2) ||
         std::is_permutation(A.begin(), A.end(), B.begin(), B.end());
}

/// The glob of ours that \p Glob resembles, or an empty string.
static std::string resembledGlob(StringRef Glob) {
  if (matchesCheck(Glob))
    return "";
  if (matchesCheck(("hip-" + Glob).str()))
    return ("hip-" + Glob).str();
  // A missing comma joins one glob to the next.
  static const Regex Within("[^a-z](hip-[-a-z*]*)", Regex::IgnoreCase);
  if (SmallVector<StringRef> Match; Within.match(Glob, &Match))
    return nearestGlob(Match[1]);
  return isMisspelt(getToken(Glob, "-_*").first, "hip") ? nearestGlob(Glob)
                                                        : "";
}

Error validateChecks(StringRef Globs, WarningHandler Warn) {
  SmallVector<StringRef> List;
  SplitString(Globs, List, ",\n");
  for (StringRef Glob : List) {
    Glob = Glob.trim();
    const StringRef Name = Glob.ltrim("- ");
    if (Name.starts_with("hip")) {
      if (Error E = requireCheck(Glob))
        return E;
    } else if (const std::string Meant = resembledGlob(Name); !Meant.empty()) {
      Warn("'" + Glob + "' matches no check of hip-tidy's" + didYouMean(Meant));
    }
  }
  return Error::success();
}

/// The key of ours that \p Name resembles when written alone, or an empty
/// string.
static StringRef resembledKey(StringRef Name) {
  // This one is clang-tidy's own.
  if (Name == "StrictMode")
    return "";
  SmallVector<StringRef> Keys = {ExcludeKey, AlsoDefineKey, models::ModelsKey};
  append_range(Keys, map_range(Options::keys(), std::mem_fn(&OptionKey::Name)));
  for (const StringRef Key : Keys) {
    const StringRef Local = Key.substr(Key.find('.') + 1);
    if (isMisspelt(Name, Local) || Name.contains_insensitive(Local) ||
        (Name.size() > 3 && Local.contains_insensitive(Name)))
      return Key;
  }
  return "";
}

Error validateOption(StringRef Key, StringRef Value, WarningHandler Warn) {
  if (Key == ExcludeKey || Key == AlsoDefineKey || Key == models::ModelsKey)
    return Error::success();
  const bool IsGlobal = !Key.contains('.');
  const StringRef Owner = IsGlobal ? "" : Key.split('.').first;
  const StringRef Name = IsGlobal ? Key : Key.split('.').second;
  if (is_contained(checkNames(), Owner) ||
      any_of(Options::keys(),
             [&](const OptionKey &K) { return K.Name == Key; })) {
    Error E = Options().set(
        Name, Value, [&](const Twine &Text) { Warn(Key + ": " + Text); });
    return E ? createStringError(Key + ": " + toString(std::move(E)))
             : Error::success();
  }

  // A key with no check's name before it applies to every check.
  std::string Meant = resembledKey(Name).str();
  const StringRef Check = nearestName(Owner, checkNames());
  const bool NamesCheck =
      isMisspelt(Owner, Check) || isMisspelt(("hip-" + Owner).str(), Check);
  if (NamesCheck && !StringRef(Meant).contains('.'))
    Meant = (Check + "." + (Meant.empty() ? Name : Meant)).str();
  const std::string Message = ("unknown option '" + Key + "'" +
                               (Meant.empty() ? "" : didYouMean(Meant)))
                                  .str();
  if (Key.starts_with("hip-"))
    return createStringError(Message);
  if (NamesCheck ||
      (IsGlobal ? !Meant.empty()
                : Owner.starts_with_insensitive("hip") || Owner == "*" ||
                      isMisspelt(Owner, "hip-tidy")))
    Warn(Message);
  return Error::success();
}

} // namespace hiptidy
