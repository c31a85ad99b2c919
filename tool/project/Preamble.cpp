#include "tool/project/Preamble.h"
#include "checks/ir/Archive.h"
#include "tool/project/Invocation.h"
#include "tool/project/Toolchain.h"
#include "tool/support/Files.h"
#include "llvm/ADT/DenseSet.h"
#include <numeric>

using namespace llvm;

namespace hiptidy::driver {
namespace {

class PreambleFinder {
public:
  PreambleFinder(const Unit &U, Workspace &W, const IncludeTargets &Targets)
      : U(U), W(W), Targets(Targets), System(systemDirectories(U.Given)) {}

  /// Returns whether the preamble goes on after the leading includes of \p
  /// File.
  bool enter(StringRef File) {
    Open.insert(File);
    const Outline &Text = W.Texts.outline(File);
    const bool GoesOn = all_of(
        ArrayRef(Text.Includes).take_front(Text.LeadingIncludes),
        [&](const Include &Wanted) {
          const StringRef Header = Targets.lookup(&Wanted);
          // A generated header leads to its template.
          return Header.empty() || U.Inferred.Generated.contains(Wanted.Name)
                     ? addInstalled(Wanted)
                     : addOwn(Header);
        });
    Open.erase(File);
    return GoesOn;
  }

  std::vector<PreambleHeader> Found;

private:
  bool isIn(ArrayRef<std::string> Directories, StringRef Name) {
    return any_of(Directories, [&](StringRef Directory) {
      return !W.findFile(Directory, Name).empty();
    });
  }

  void add(std::string Line, bool IsStandard = false) {
    if (none_of(Found, [&](const PreambleHeader &H) { return H.Line == Line; }))
      Found.push_back({std::move(Line), IsStandard});
  }

  bool addInstalled(const Include &Wanted) {
    const StringRef Name = Wanted.Name;
    const bool IsLibrary =
        isIn(System, Name) || U.Inferred.Generated.contains(Name.str());
    if (!IsLibrary && !isIn(standardDirectories(), Name))
      return false;
    // <cassert> cannot be precompiled if the unit changes NDEBUG.
    if (Name.contains("assert") &&
        any_of(U.ReachableFiles, [&](StringRef File) {
          return W.Texts.outline(File).Macros.contains("NDEBUG");
        }))
      return false;
    add(("#include <" + Name + ">").str(), !IsLibrary && !Name.contains('/'));
    return true;
  }

  bool addOwn(StringRef Header) {
    if (Open.contains(Header) || !enter(Header))
      return false;
    const Outline &Text = W.Texts.outline(Header);
    if (Text.HasOnlyIncludes)
      return true;
    // The unit will include it again, which must then do nothing.
    if (!Text.IsGuarded || Header.find_first_of("\"\n") != StringRef::npos ||
        leadsToOpenFile(Header))
      return false;
    add(("#include \"" + Header + "\"").str());
    return true;
  }

  /// Whether \p Header includes a file that is still being read, or tests its
  /// include guard. Such a header means something else when precompiled alone.
  bool leadsToOpenFile(StringRef Header) {
    if (!Followed.insert(Header).second)
      return false;
    const Outline &Text = W.Texts.outline(Header);
    const auto IsAskedAbout = [&](StringRef File) {
      return Text.Tested.contains(W.Texts.outline(File).Guard);
    };
    return any_of(Open, IsAskedAbout) ||
           any_of(Text.Includes, [&](const Include &Wanted) {
             const StringRef Next = Targets.lookup(&Wanted);
             return !Next.empty() &&
                    (Open.contains(Next) || leadsToOpenFile(Next));
           });
  }

  const Unit &U;
  Workspace &W;
  const IncludeTargets &Targets;
  std::vector<std::string> System;
  DenseSet<StringRef> Open, Followed;
};

} // namespace

std::vector<PreambleHeader> findPreamble(const Unit &U, Workspace &W,
                                         const IncludeTargets &Targets) {
  PreambleFinder Finder(U, W, Targets);
  Finder.enter(U.Source);
  return std::move(Finder.Found);
}

std::vector<std::string> prefixKeys(const Unit &U) {
  // Files infer different directories, which mostly lead to the same headers.
  Unit Flags{.Given = U.Given, .Inferred = U.Inferred};
  Flags.Inferred.IncludeDirectories.clear();
  std::vector<std::string> Keys = {
      ir::encode(clangCommand(Flags), standardDirectories().vec())};
  for (const PreambleHeader &Header : U.Preamble)
    if (!Header.IsStandard)
      Keys.push_back(Keys.back() + Header.Line);
  return Keys;
}

std::vector<std::string> prefixLines(const Unit &U, size_t Length) {
  std::vector<std::string> Lines;
  for (const PreambleHeader &Header : U.Preamble) {
    if (!Header.IsStandard && !Length--)
      break;
    Lines.push_back(Header.Line);
  }
  return Lines;
}

std::vector<PrefixGroup> groupByPreamble(ArrayRef<const Unit *> Units) {
  // Making a prefix costs about two parses of it.
  constexpr size_t FewestUnits = 3, ManyUnits = 24;
  std::vector<std::vector<std::string>> Keys;
  for (const Unit *U : Units)
    Keys.push_back(prefixKeys(*U));

  std::vector<PrefixGroup> Groups;
  // Returns the units that are left for a shorter prefix.
  const auto Divide = [&](const auto &Self, ArrayRef<size_t> Members,
                          size_t Length) -> std::vector<size_t> {
    std::vector<size_t> Left;
    std::map<StringRef, std::vector<size_t>> Branches;
    for (const size_t I : Members)
      (Length < Keys[I].size() ? Branches[Keys[I][Length]] : Left).push_back(I);
    for (std::vector<size_t> &Branch : make_second_range(Branches)) {
      const size_t Size = Branch.size();
      // A longer prefix for part of the group must be precompiled too, which
      // pays only if many units use it.
      const bool IsWorthwhile = Length == 0 || Size >= ManyUnits ||
                                Members.size() - Size < FewestUnits;
      if (Size >= FewestUnits && IsWorthwhile)
        Branch = Self(Self, Branch, Length + 1);
      append_range(Left, Branch);
    }
    if (Length == 0 || Left.size() < FewestUnits)
      return Left;
    sort(Left);
    Groups.push_back({std::move(Left), Length - 1});
    return {};
  };
  std::vector<size_t> All(Units.size());
  std::iota(All.begin(), All.end(), 0);
  Divide(Divide, All, 0);
  return Groups;
}

} // namespace hiptidy::driver
