#include "tool/flags/Configuration.h"
#include "checks/run/Validation.h"
#include "clang-tidy/ClangTidyOptions.h"
#include "clang-tidy/GlobList.h"
#include "tool/support/Files.h"
#include "tool/support/Overlay.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/StringSaver.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace clang::tidy;
namespace path = llvm::sys::path;

namespace hiptidy::driver {
namespace {

class TidyConfiguration final : public Configuration, FileOptionsProvider {
public:
  explicit TidyConfiguration(Overrides Given)
      : FileOptionsProvider({}, {}, {}, userFiles()), Given(std::move(Given)) {
    // The constructor that takes handlers leaves the file system null.
    ConfigHandlers = {{".clang-tidy", [this](MemoryBufferRef File) {
                         return ErrorOr<ClangTidyOptions>(parse(File));
                       }}};
  }

  Expected<const Settings &> settingsFor(StringRef File) override;

private:
  ClangTidyOptions parse(MemoryBufferRef File);
  Error read(StringRef File, Settings &Out);
  Error readModels(const ClangTidyOptions &Merged, StringRef Directory,
                   Settings &Out);
  Error exclude(StringRef Directory, StringRef Glob, Settings &Out);

  Overrides Given;

  /// The provider only prints its errors and goes on, so they are kept here.
  StringMap<std::string> Malformed;
  StringMap<Settings> ByDirectory;
  /// By the user's files in them.
  std::map<std::vector<std::string>, std::shared_ptr<const models::ModelSet>>
      ModelSets;
  BumpPtrAllocator Allocator;
};

} // namespace

static SmallVector<StringRef> splitList(StringRef List, StringRef Separators) {
  SmallVector<StringRef> Items;
  SplitString(List, Items, Separators);
  for (StringRef &Item : Items)
    Item = Item.trim();
  llvm::erase(Items, "");
  return Items;
}

static SmallVector<StringRef> splitGlobs(StringRef Globs) {
  return splitList(Globs, ",\n");
}

static bool namesOurChecks(StringRef Glob) {
  return Glob.ltrim("- ").starts_with("hip");
}

/// Every check is on until a glob switches on some by name. A file's "-*" is
/// aimed at clang-tidy's own checks, unless such a glob follows it.
static std::string selectChecks(StringRef FromFiles,
                                StringRef FromCommandLine) {
  const auto Selects = [](StringRef Glob) { return Glob.starts_with("hip"); };
  SmallVector<StringRef> Globs = splitGlobs(FromFiles);
  auto *const AfterLast = find_if(reverse(Globs), Selects).base();
  Globs.erase(
      std::remove_if(AfterLast, Globs.end(), std::not_fn(namesOurChecks)),
      Globs.end());
  append_range(Globs, splitGlobs(FromCommandLine));
  return (any_of(Globs, Selects) ? "" : "*,") + join(Globs, ",");
}

static void warn(const Twine &Message) {
  static StringSet<> Said;
  // A parent's file is read again for each directory that inherits from it.
  if (Said.insert(Message.str()).second)
    WithColor::warning(errs(), "hip-tidy") << Message << '\n';
}

static Error validate(const ClangTidyOptions &File, StringRef Name) {
  const auto Warn = [&](const Twine &Text) {
    warn(displayPath(Name) + ": " + Text);
  };
  if (Error E = validateChecks(File.Checks.value_or(""), Warn))
    return E;
  for (const auto &Option : File.CheckOptions)
    if (Error E = validateOption(Option.first(), Option.second.Value, Warn))
      return E;
  return Error::success();
}

/// What to write in place of the unknown top-level key on \p Line, if anything.
static std::string adviseOnKey(StringRef Line) {
  const StringRef Key = Line.split(':').first.trim();
  if (Key.starts_with("hip-") ||
      any_of(Options::keys(), [&](const OptionKey &K) {
        return spellingDistance(Key, K.Name) <= 1;
      }))
    return "; it belongs under CheckOptions";
  const StringRef Nearest =
      nearestName(Key, {"Checks", "CheckOptions", "ExtraArgs",
                        "ExtraArgsBefore", "InheritParentConfig"});
  return spellingDistance(Key, Nearest) <= 2 ? didYouMean(Nearest) : "";
}

ClangTidyOptions TidyConfiguration::parse(MemoryBufferRef File) {
  const StringRef Name = File.getBufferIdentifier();
  std::string Text = decodeText(File.getBuffer());
  if (StringRef(Text).contains('\0')) {
    Malformed[Name] =
        displayPath(Name) + ": it is binary, or text that is not UTF-8";
    return {};
  }
  if (size_t Offset = 0; !json::isUTF8(Text, &Offset)) {
    warn(displayPath(Name) + ":" +
         Twine(StringRef(Text).take_front(Offset).count('\n') + 1) +
         ": this line is not UTF-8, which clang-tidy requires; such bytes are "
         "read as U+FFFD");
    Text = json::fixUTF8(Text);
  }
  while (true) {
    std::optional<SMDiagnostic> First;
    ErrorOr<ClangTidyOptions> Parsed =
        parseConfigurationWithDiags({Text, Name}, [&](const SMDiagnostic &D) {
          First = First.value_or(D);
        });
    if (Parsed && !First) {
      if (Error E = validate(*Parsed, Name))
        Malformed[Name] = displayPath(Name) + ": " + toString(std::move(E));
      return *Parsed;
    }
    if (!First) {
      Malformed[Name] = displayPath(Name) + ": " + Parsed.getError().message();
      return {};
    }
    const std::string Message =
        (displayPath(Name) + ":" + Twine(First->getLineNo()) + ": " +
         First->getMessage())
            .str();
    // Keys come and go between releases of clang-tidy. One that fits on its
    // line is commented out.
    const StringRef Value = First->getLineContents().split(':').second.trim();
    const bool IsUnknown = First->getMessage().starts_with("unknown key");
    const std::string Advice = IsUnknown ? adviseOnKey(First->getLineContents())
                               : First->getMessage() == "unexpected scalar"
                                   ? "; a key on or above this line lacks its "
                                     "value, or has a list for one"
                                   : "";
    if (!IsUnknown || First->getColumnNo() != 0 || Value.empty()) {
      Malformed[Name] = Message + Advice;
      return {};
    }
    warn((Twine(Message) + " is ignored" + Advice).str());
    Text[First->getLoc().getPointer() - Text.data()] = '#';
  }
}

Error TidyConfiguration::exclude(StringRef Directory, StringRef Glob,
                                 Settings &Out) {
  if (path::is_absolute(Glob))
    Directory = "/";
  Expected<GlobPattern> Pattern =
      GlobPattern::create(StringSaver(Allocator).save(
          path::remove_leading_dotslash(Glob).trim('/')));
  if (!Pattern)
    return createStringError("cannot exclude '" + Glob +
                             "': " + toString(Pattern.takeError()));
  Out.Exclusions.push_back({Directory.str(), std::move(*Pattern)});
  return Error::success();
}

/// As clang-tidy's getLocalOrGlobal: the nearer file wins, then the local key.
static const std::string *findOption(const ClangTidyOptions::OptionMap &Map,
                                     StringRef Check, StringRef Key) {
  const auto Local = Map.find((Check + "." + Key).str());
  const auto Global = Map.find(Key);
  if (Local != Map.end() && (Global == Map.end() ||
                             Local->second.Priority >= Global->second.Priority))
    return &Local->second.Value;
  return Global == Map.end() ? nullptr : &Global->second.Value;
}

Error TidyConfiguration::readModels(const ClangTidyOptions &Merged,
                                    StringRef Directory, Settings &Out) {
  const std::vector<std::string> Paths = models::findModelFiles(
      Merged.CheckOptions.lookup(models::ModelsKey).Value, Directory);
  if (!ModelSets.contains(Paths)) {
    auto Models = std::make_shared<models::ModelSet>();
    for (const std::string &Path : Paths) {
      Expected<std::string> Text = readText(Path);
      if (!Text)
        return createStringError(models::ModelsKey + ": " +
                                 toString(Text.takeError()));
      if (Error E = Models->add(displayPath(canonicalPath(Path)), *Text))
        return E;
    }
    ModelSets[Paths] = std::move(Models);
  }
  Out.Models = ModelSets[Paths];
  return Error::success();
}

Error TidyConfiguration::read(StringRef File, Settings &Out) {
  for (const auto &[Source, Name] : getRawOptions(File)) {
    if (Malformed.contains(Name))
      return createStringError(Malformed[Name]);
    const std::string Directory = path::parent_path(Name).str();
    if (Source.ExtraArgsBefore)
      Out.FlagsBefore.push_back({Directory, *Source.ExtraArgsBefore});
    if (Source.ExtraArgs)
      Out.FlagsAfter.push_back({Directory, *Source.ExtraArgs});
    const std::string Globs = Source.CheckOptions.lookup(ExcludeKey).Value;
    for (const StringRef Glob : splitList(Globs, ";,\n"))
      if (Error E = exclude(Directory, Glob, Out))
        return fileError(Name, toString(std::move(E)));
    const std::string Sets = Source.CheckOptions.lookup(AlsoDefineKey).Value;
    for (const StringRef Set : splitList(Sets, ";\n"))
      if (Error E = Variant::parse(Set).moveInto(Out.Variants.emplace_back()))
        return fileError(Name, toString(std::move(E)));
  }
  append_range(Out.Variants, Given.Variants);
  for (const StringRef Glob : Given.Exclude)
    if (Error E = exclude(currentDirectory(), Glob, Out))
      return E;

  const ClangTidyOptions Merged = getOptions(File);
  if (Error E = readModels(Merged, path::parent_path(File), Out))
    return E;
  const std::string Globs =
      selectChecks(Merged.Checks.value_or(""), Given.Checks);
  const GlobList Enabled(Globs);
  for (const Check &C : allChecks()) {
    Options Values;
    for (const OptionKey &Key : Options::keys())
      if (const auto *Value = findOption(Merged.CheckOptions, C.Name, Key.Name))
        cantFail(Values.set(Key.Name, *Value));
    for (const auto &[Key, Value] : Given.Options)
      cantFail(Values.set(Key, Value));
    (Enabled.contains(C.Name) ? Out.Checks : Out.DisabledChecks)
        .push_back({&C, std::move(Values)});
  }
  return Error::success();
}

Expected<const Settings &> TidyConfiguration::settingsFor(StringRef File) {
  const StringRef Directory = path::parent_path(File);
  if (!ByDirectory.contains(Directory)) {
    Settings Read;
    if (Error E = read(File, Read))
      return E;
    ByDirectory[Directory] = std::move(Read);
  }
  return ByDirectory[Directory];
}

Expected<std::unique_ptr<Configuration>>
Configuration::create(Overrides Given) {
  for (const StringRef Glob : splitGlobs(Given.Checks))
    if (Error E = requireCheck(Glob))
      return createStringError("--checks: " + toString(std::move(E)));
  const std::string Globs = selectChecks("", Given.Checks);
  const GlobList Enabled(Globs);
  if (none_of(allChecks(),
              [&](const Check &C) { return Enabled.contains(C.Name); }))
    return createStringError("--checks: '" + Given.Checks +
                             "' leaves no check switched on");
  return std::make_unique<TidyConfiguration>(std::move(Given));
}

bool Settings::excludes(StringRef File) const {
  return any_of(Exclusions, [&](const Exclusion &E) {
    return any_of(ancestors(File, E.Directory), [&](StringRef Path) {
      return E.Pattern.match(relativePath(Path, E.Directory));
    });
  });
}

} // namespace hiptidy::driver
