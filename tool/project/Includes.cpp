#include "tool/project/Includes.h"
#include "tool/flags/Generated.h"
#include "tool/flags/StandIns.h"
#include "tool/project/Invocation.h"
#include "tool/project/Preamble.h"
#include "tool/project/Toolchain.h"
#include "tool/support/Files.h"
#include "tool/support/Overlay.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StableHashing.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
namespace path = llvm::sys::path;

namespace hiptidy::driver {
namespace {

class HeaderFinder {
public:
  HeaderFinder(Unit &U, Workspace &W)
      : U(U), W(W), Tree(W.projectOf(U.Source)), Hints(W.hintsFor(U.Source)),
        System(systemDirectories(U.Given)) {}

  /// The user's file that \p Wanted leads to, or an empty string. What it takes
  /// to get there is added to the unit.
  StringRef find(StringRef Includer, const Include &Wanted);

private:
  StringRef findIn(ArrayRef<std::string> Directories, StringRef Name);
  StringRef findOwnCopy(StringRef Includer, StringRef Name);
  StringRef choose(ArrayRef<StringRef> Candidates, StringRef Includer) const;
  StringRef searchIn(StringRef Directory, StringRef Name);
  StringRef generate(StringRef Includer, StringRef Name);

  Unit &U;
  Workspace &W;
  Project &Tree;
  const BuildHints &Hints;
  std::vector<std::string> System;
};

} // namespace

Project &Workspace::projectOf(StringRef File) {
  return Trees.containing(path::parent_path(File));
}

const BuildHints &Workspace::hintsFor(StringRef File) {
  return Builds.hintsFor(path::parent_path(File), projectOf(File).root());
}

StringRef Workspace::findFile(StringRef Directory, StringRef Name) {
  const auto [Entry, IsNew] = Found.try_emplace(joinPath(Directory, Name));
  if (IsNew && isUserFile(Entry->first()))
    Entry->second = canonicalPath(Entry->first());
  return Entry->second;
}

static bool isHipHeader(StringRef Name) {
  return Name.starts_with("hip/hip_runtime") || Name == "hip/hip_ext.h";
}

static bool isRuntimeHeader(StringRef Name) {
  return isHipHeader(Name) || Name.starts_with("cuda_runtime") ||
         Name == "cuda.h";
}

StringRef HeaderFinder::findIn(ArrayRef<std::string> Directories,
                               StringRef Name) {
  for (const StringRef Directory : Directories)
    if (const StringRef File = W.findFile(Directory, Name); !File.empty())
      return File;
  return "";
}

/// Adds \p Directory to the search, ahead of others that would hide \p Name.
StringRef HeaderFinder::searchIn(StringRef Directory, StringRef Name) {
  std::vector<std::string> &Inferred = U.Inferred.IncludeDirectories;
  if (!is_contained(Inferred, Directory)) {
    const auto Hides = [&](StringRef Other) {
      return !W.findFile(Other, Name).empty();
    };
    Inferred.insert(find_if(Inferred, Hides), Directory.str());
  }
  return findIn(Inferred, Name);
}

/// Prefers a library's headers in its source tree to an installed copy. Only
/// the conventional places count, since a file of the same name elsewhere is
/// probably unrelated.
StringRef HeaderFinder::findOwnCopy(StringRef Includer, StringRef Name) {
  for (const StringRef Above :
       ancestors(path::parent_path(Includer), Tree.root()))
    for (const std::string &Directory :
         {joinPath(Above, "include"), Above.str()})
      if (!W.findFile(Directory, Name).empty())
        return searchIn(Directory, Name);
  return "";
}

StringRef HeaderFinder::choose(ArrayRef<StringRef> Candidates,
                               StringRef Includer) const {
  static const Regex Auxiliary(
      "(^|[/_-])(tests?|mocks?|stubs?|fakes?|examples?|"
      "samples?|docs?|old|legacy|deprecated|win(32|dows))"
      "[/_-]",
      Regex::IgnoreCase);
  static const Regex ForHip("(^|[/_-])(hip|rocm|amd)[/_-]", Regex::IgnoreCase);
  static const Regex Public("(^|/)inc(lude)?/");
  const auto SharedText = [](StringRef A, StringRef B) {
    return A.take_front(
        std::mismatch(A.begin(), A.end(), B.begin(), B.end()).first -
        A.begin());
  };
  const auto Rank = [&](StringRef File) {
    const StringRef Shared = SharedText(File, U.Source);
    const StringRef Own = File.substr(Shared.rfind('/') + 1);
    // Programs side by side pair up by name, as scan-hip/ and scan-cuda/ do.
    const size_t Stem = path::filename(Shared).find_last_of("-_") + 1;
    return std::tuple(SharedText(File, Includer).count('/'), Shared.count('/'),
                      !Auxiliary.match(Own), Stem, ForHip.match(Own),
                      Public.match(Own), -int(Own.count('/')));
  };
  return *std::max_element(
      Candidates.begin(), Candidates.end(),
      [&](StringRef A, StringRef B) { return Rank(A) < Rank(B); });
}

/// Returns the template, whose includes the generated header shares.
StringRef HeaderFinder::generate(StringRef Includer, StringRef Name) {
  if (Name.contains("..") || path::is_absolute(Name))
    return "";
  // A build often writes a header into another directory than its template's.
  for (const StringRef Stem : {Name, path::filename(Name)})
    for (const StringRef Suffix : TemplateSuffixes) {
      const auto Templates = Tree.filesNamed((Stem + Suffix).str());
      if (Templates.empty())
        continue;
      const StringRef Template = choose(Templates, Includer);
      const auto Text = expectedToOptional(readText(Template));
      if (!Text)
        continue;
      const BuildHints &Values = isWithin(U.Source, path::parent_path(Template))
                                     ? Hints
                                     : W.hintsFor(Template);
      U.Inferred.Generated.try_emplace(
          Name.str(),
          GeneratedHeader{Template.str(), configureTemplate(*Text, Values)});
      return Template;
    }
  if (std::optional<std::string> Text = exportHeader(Name))
    U.Inferred.Generated.try_emplace(Name.str(), GeneratedHeader{"", *Text});
  else if (std::optional<std::string> Text = standInHeader(Name))
    U.Inferred.Generated.try_emplace(Name.str(), GeneratedHeader{"", *Text});
  return "";
}

StringRef HeaderFinder::find(StringRef Includer, const Include &Wanted) {
  const StringRef Name = Wanted.Name;
  StringRef File;
  if (!Wanted.Angled)
    File = W.findFile(path::parent_path(Includer), Name);
  if (!Wanted.Angled && File.empty())
    File = findIn(U.Given.QuoteDirectories, Name);
  if (File.empty())
    File = findIn(U.Given.UserDirectories, Name);
  if (!File.empty())
    return File == findIn(System, Name) ? "" : File;

  StringRef Copy = findIn(System, Name);
  if (Copy.empty())
    Copy = findIn(standardDirectories(), Name);
  // Our stand-ins must not displace a project's own "nccl.h".
  const bool Installed =
      !Copy.empty() && (Wanted.Angled || isRuntimeHeader(Name) ||
                        !isWithin(Copy, dataPath("cuda")));
  const bool MeansSystem =
      isRuntimeHeader(Name) || (Wanted.Angled && !Name.contains('/'));
  if (Installed && (U.Origin == CommandOrigin::Exact || MeansSystem))
    return "";
  for (const StringRef Directory : Hints.IncludeDirectories)
    if (isWithin(Directory, Tree.root()) &&
        !W.findFile(Directory, Name).empty())
      return searchIn(Directory, Name);
  if (Installed)
    return findOwnCopy(Includer, Name);

  const std::string Plain = joinPath("", Name);
  std::vector<StringRef> Candidates = Tree.filesNamed(Plain);
  // A wrapper is often named after the header that it wraps.
  llvm::erase(Candidates, Includer);
  if (!Candidates.empty())
    return searchIn(choose(Candidates, Includer).drop_back(Plain.size() + 1),
                    Name);
  File = findIn(U.Inferred.IncludeDirectories, Name);
  return File.empty() ? generate(Includer, Name) : File;
}

static bool looksLikeHipSwitch(StringRef Macro) {
  static const Regex Named("(^|_)(HIP|ROCM|AMD)(_|$)");
  return !Macro.starts_with("__") && Named.match(Macro);
}

static bool looksLikeCudaSwitch(StringRef Macro) {
  static const Regex Named("(^|_)(USE|WITH|HAVE|ENABLE)_CUDA$");
  return Named.match(Macro);
}

IncludeFacts followIncludes(Unit &U, Workspace &W) {
  struct Edge {
    StringRef From;
    const Include *Through;
    StringRef To;
  };
  HeaderFinder Finder(U, W);
  SetVector<StringRef> ReachableFiles;
  ReachableFiles.insert(U.Source);
  for (const std::string &Name : U.Given.ForcedIncludes)
    if (const StringRef File = Finder.find(U.Source, {Name}); !File.empty())
      ReachableFiles.insert(File);

  IncludeFacts Facts;
  std::vector<Edge> Edges;
  for (size_t I = 0; I < ReachableFiles.size(); ++I) {
    const StringRef File = ReachableFiles[I];
    const Outline &Text = W.Texts.outline(File);
    U.UsesHip |= Text.CallsRuntime;
    U.Size += Text.Size;
    U.TextHash = stable_hash_combine(U.TextHash, Text.Hash);
    for (const Include &Wanted : Text.Includes) {
      Facts.IncludesHip |= isHipHeader(Wanted.Name);
      U.UsesHip |= isHipHeader(Wanted.Name);
      Edges.push_back({File, &Wanted, Finder.find(File, Wanted)});
      if (!Edges.back().To.empty())
        ReachableFiles.insert(Edges.back().To);
    }
  }
  U.ReachableFiles.assign(ReachableFiles.begin(), ReachableFiles.end());
  DenseMap<const Include *, StringRef> Targets;
  for (const Edge &E : Edges)
    Targets[E.Through] = E.To;
  U.Preamble = findPreamble(U, W, Targets);

  DenseSet<StringRef> LeadsToHip;
  const auto Leads = [&](const Edge &E) {
    return isHipHeader(E.Through->Name) || LeadsToHip.contains(E.To);
  };
  for (bool Grew = true; std::exchange(Grew, false);)
    for (const Edge &E : reverse(Edges))
      Grew |= Leads(E) && LeadsToHip.insert(E.From).second;
  for (const Edge &E : make_filter_range(Edges, Leads))
    copy_if(E.Through->Switches, std::back_inserter(Facts.HipSwitches),
            looksLikeHipSwitch);
  // Only a build with CUDA switched on compiles a source for nvcc alone.
  if (!Facts.IncludesHip && StringRef(U.Source).ends_with(".cu")) {
    for (const StringRef File : ReachableFiles)
      for (const StringRef Macro : W.Texts.outline(File).Tested.keys())
        if (looksLikeCudaSwitch(Macro))
          Facts.HipSwitches.push_back(Macro.str());
    sort(Facts.HipSwitches);
  }
  erase_if(Facts.HipSwitches, [&](StringRef Macro) {
    return any_of(ReachableFiles, [&](StringRef File) {
      return W.Texts.outline(File).Macros.contains(Macro);
    });
  });
  return Facts;
}

bool supplyHeader(Unit &U, const MissingHeader &Missing, Workspace &W) {
  const auto Supplied = [&] {
    return U.Inferred.IncludeDirectories.size() + U.Inferred.Generated.size();
  };
  const size_t Before = Supplied();
  HeaderFinder(U, W).find(Missing.Where.File, {Missing.Name, /*Angled=*/true});
  return Supplied() != Before;
}

} // namespace hiptidy::driver
