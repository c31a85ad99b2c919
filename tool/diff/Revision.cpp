#include "tool/diff/Revision.h"
#include "tool/support/Files.h"
#include "tool/support/Git.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace hiptidy::driver;

namespace hiptidy::diff {

/// The one line that git answers with, or nothing if it fails.
static std::string ask(StringRef Root, ArrayRef<StringRef> Arguments) {
  const std::optional<Printed> Answer = git(Root, Arguments);
  return Answer ? StringRef(Answer->Output).trim().str() : "";
}

static std::string resolve(StringRef Root, StringRef Name) {
  if (Name.starts_with("-"))
    return "";
  return ask(Root, {"rev-parse", "--verify", (Name + "^{commit}").str()});
}

static TextLoader blobLoader(StringRef Root, StringRef Object) {
  return [Root = Root.str(), Object = Object.str()]() -> ErrorOr<std::string> {
    if (std::optional<Printed> Blob = git(Root, {"cat-file", "blob", Object}))
      return std::move(Blob->Output);
    return std::errc::io_error;
  };
}

/// Adds what differs between \p Commit and the work tree at \p Root. With no
/// commit, every file is new.
static Error addChanges(StringRef Root, StringRef Commit, OverlaidFiles &Out) {
  constexpr StringLiteral Submodule = "160000", Regular = "100";
  const std::string Tree =
      Commit.empty() ? ask(Root, {"hash-object", "-t", "tree", "/dev/null"})
                     : Commit.str();
  // Unlike `git diff`, this never refreshes the index.
  const std::optional<Printed> Changes =
      git(Root, {"diff-index", "--raw", "-z", "--no-abbrev", "--no-renames",
                 "--ignore-submodules=none", Tree, "--"});
  if (!Changes)
    return fileError(Root, "git cannot read commit " + Commit +
                               " here; run 'git fetch' in this directory, with "
                               "--unshallow if it is a shallow clone");
  // Each change is ":OLD-MODE NEW-MODE OLD-HASH NEW-HASH STATUS", and a name.
  for (StringRef Rest = Changes->Output; !Rest.empty();) {
    StringRef Change, Name;
    std::tie(Change, Rest) = Rest.split('\0');
    std::tie(Name, Rest) = Rest.split('\0');
    const auto Fields = to_vector(split(Change.drop_front(), ' '));
    const StringRef OldMode = Fields[0], NewMode = Fields[1], Old = Fields[2];
    const std::string Path = joinPath(Root, Name);
    if (NewMode == Submodule && sys::fs::exists(Path + "/.git")) {
      if (Error E = addChanges(Path, OldMode == Submodule ? Old : "", Out))
        return E;
    } else if (sys::fs::is_symlink_file(Path)) {
      // Replacing a link's text would replace its target's.
      continue;
    } else if (OldMode.starts_with(Regular)) {
      Out[Path] = blobLoader(Root, Old);
    } else if (NewMode.starts_with(Regular)) {
      Out[Path] = nullptr;
    }
  }

  // Untracked code is part of the change. Other untracked files, such as a
  // compile database, describe this machine and serve both sides.
  const std::optional<Printed> Untracked =
      git(Root, {"ls-files", "-z", "--others", "--exclude-standard"});
  if (!Untracked)
    return fileError(Root, "git cannot list the untracked files");
  for (const StringRef Name : split(Untracked->Output, '\0'))
    if (const std::string Path = joinPath(Root, Name);
        kindOf(Path) != FileKind::Other && !sys::fs::is_symlink_file(Path) &&
        !isInBuildOutput(Path, Root))
      Out.try_emplace(Path);
  return Error::success();
}

static Expected<std::string> findCommit(StringRef Root, StringRef Name) {
  const std::string Shallow =
      ask(Root, {"rev-parse", "--is-shallow-repository"});
  if (Shallow.empty())
    return fileError(Root, "git is missing, or cannot read this repository; "
                           "'git status' tells which");
  const std::string Cure =
      Shallow == "true"
          ? "; this is a shallow clone, so fetch the history with 'git fetch "
            "--unshallow' and the branch with 'git fetch origin BRANCH', or "
            "clone with 'fetch-depth: 0' on GitHub or 'GIT_DEPTH: 0' on GitLab"
          : "";
  const std::string Other = resolve(Root, Name);
  // The hook also runs before a repository's first commit.
  if (Other.empty() && Name == "HEAD")
    return "";
  if (Other.empty())
    return createStringError(
        "there is no revision '" + Name + "'" +
        (Cure.empty() ? "; check the name, or get it with 'git fetch'" : Cure));
  std::string Base = ask(Root, {"merge-base", Other, "HEAD"});
  if (Base.empty())
    return createStringError(
        "HEAD and '" + Name + "' have no commit in common" +
        (Cure.empty() ? "; name the branch that this one started from" : Cure));
  return Base;
}

Expected<Revision> findMergeBase(const Project &Tree, StringRef Name) {
  if (!Tree.inGit())
    return fileError(Tree.root(), "not in a git work tree; outside git, "
                                  "--baseline hides old findings");
  Revision Base;
  if (Error E = findCommit(Tree.root(), Name).moveInto(Base.Commit))
    return E;
  if (Error E = addChanges(Tree.root(), Base.Commit, Base.Files))
    return E;
  return Base;
}

} // namespace hiptidy::diff
