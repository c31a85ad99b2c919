#include "tool/project/Project.h"
#include "tool/support/Files.h"
#include "tool/support/Git.h"
#include "tool/support/Overlay.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace hiptidy::driver {

static bool holds(StringRef Directory, StringRef Name) {
  return fs::exists(joinPath(Directory, Name));
}

static bool isBuildOutput(StringRef Directory) {
  // A build made in the source tree leaves its cache among the sources.
  return path::filename(Directory) == "CMakeFiles" ||
         holds(Directory, "CACHEDIR.TAG") || holds(Directory, "pyvenv.cfg") ||
         holds(Directory, "meson-private") ||
         ((holds(Directory, "CMakeCache.txt") ||
           holds(Directory, ".ninja_log")) &&
          !holds(Directory, "CMakeLists.txt"));
}

bool isInBuildOutput(StringRef File, StringRef Root) {
  return any_of(ancestors(path::parent_path(File), Root),
                [&](StringRef D) { return D != Root && isBuildOutput(D); });
}

static bool isSkippedOutsideGit(StringRef Directory) {
  const StringRef Name = path::filename(Directory);
  return Name.starts_with(".") || Name == "build" || isBuildOutput(Directory);
}

/// Whether to list \p Path. One that cannot be examined is listed, so that its
/// error is reported.
static bool mayBeFile(StringRef Path, bool IsKnownRegular = false) {
  // Archives made on macOS keep a file's attributes under such a name.
  if (path::filename(Path).starts_with("._"))
    return false;
  if (IsKnownRegular)
    return true;
  fs::file_status Status;
  const std::error_code EC = fs::status(Path, Status);
  return EC ? EC != std::errc::no_such_file_or_directory &&
                  EC != std::errc::not_a_directory
            : fs::is_regular_file(Status);
}

static void walk(StringRef Directory, std::vector<std::string> &Files,
                 std::vector<std::string> &Unreadable) {
  std::error_code EC;
  for (fs::directory_iterator Entry(Directory, EC, /*follow_symlinks=*/false),
       End;
       !EC && Entry != End; Entry.increment(EC)) {
    const std::string &Path = Entry->path();
    if (mayBeFile(Path, Entry->type() == fs::file_type::regular_file))
      Files.push_back(Path);
    else if (fs::get_file_type(Path, /*Follow=*/false) ==
                 fs::file_type::directory_file &&
             !isSkippedOutsideGit(Path))
      walk(Path, Files, Unreadable);
  }
  if (EC)
    Unreadable.push_back(Directory.str());
}

static bool listWithGit(StringRef Directory, StringRef Root,
                        std::vector<std::string> &Files,
                        std::vector<std::string> &Unreadable) {
  const std::optional<Printed> Names =
      git(Directory,
          {"ls-files", "-z", "--cached", "--others", "--exclude-standard"});
  if (!Names)
    return false;
  // Git only warns of these, and names them from the top of the work tree.
  for (StringRef Line : split(Names->Errors, '\n'))
    if (Line.consume_front("warning: could not open directory '"))
      Unreadable.push_back(joinPath(Root, Line.rsplit("/': ").first));
  StringMap<bool> BuildOutput;
  const auto IsSkipped = [&](StringRef Parent) {
    const auto [Known, IsNew] = BuildOutput.try_emplace(Parent);
    if (IsNew)
      Known->second = Parent != Directory && isBuildOutput(Parent);
    return Known->second;
  };
  for (const StringRef Name : split(Names->Output, '\0')) {
    std::string Path = joinPath(Directory, Name);
    if (Name.empty() ||
        any_of(ancestors(path::parent_path(Path), Directory), IsSkipped))
      continue;
    if (mayBeFile(Path))
      Files.push_back(std::move(Path));
    else if (holds(Path, ".git") && !fs::is_symlink_file(Path))
      listWithGit(Path, Path, Files, Unreadable); // A submodule.
  }
  return true;
}

std::vector<std::string>
Project::list(StringRef Directory, std::vector<std::string> &Unreadable) const {
  std::vector<std::string> Found;
  if (!InGit || !listWithGit(Directory, Root, Found, Unreadable))
    walk(Directory, Found, Unreadable);
  applyOverlay(Directory, Found);
  sort(Found);
  Found.erase(unique(Found), Found.end());
  return Found;
}

ArrayRef<std::string> Project::files() {
  if (!Files) {
    std::vector<std::string> Unreadable;
    Files = list(Root, Unreadable);
    for (const std::string &File : *Files)
      ByFileName[path::filename(File)].push_back(File);
  }
  return *Files;
}

std::vector<StringRef> Project::filesNamed(StringRef Name) {
  (void)files();
  std::vector<StringRef> Found = ByFileName.lookup(path::filename(Name));
  const std::string Suffix = ("/" + Name).str();
  erase_if(Found, [&](StringRef File) { return !File.ends_with(Suffix); });
  return Found;
}

static Project findProject(StringRef Directory) {
  SmallVector<StringRef> Above = ancestors(Directory);
  auto *Top = find_if(Above, [](StringRef D) { return holds(D, ".git"); });
  if (Top != Above.end() &&
      (*Top == Directory || !git(Directory, {"check-ignore", "-q", "."})))
    return {Top->str(), /*InGit=*/true};

  // A tree that the repository around it ignores is a project of its own.
  Above.erase(Top, Above.end());
  SmallString<128> Home;
  path::home_directory(Home);
  StringRef Root = Directory;
  bool IsListed = true; // Whether a walk from Candidate reaches Directory.
  for (const StringRef Candidate : Above) {
    if (Candidate != "/" && Candidate != Home &&
        (Candidate == currentDirectory() ||
         (IsListed && holds(Candidate, "CMakeLists.txt"))))
      Root = Candidate;
    IsListed = IsListed && !isSkippedOutsideGit(Candidate);
  }
  return {Root.str(), /*InGit=*/false};
}

Project &Projects::containing(StringRef Directory) {
  for (const StringRef Above : ancestors(Directory))
    if (Project *Owner = Claimed.lookup(Above))
      return *Owner;
  Project *&Known = ByDirectory[Directory];
  if (!Known) {
    Project Found = findProject(Directory);
    const std::string Root = Found.root().str();
    Known = &ByRoot.try_emplace(Root, std::move(Found)).first->second;
  }
  return *Known;
}

Project &Projects::claim(StringRef Directory) {
  Project &Owner = containing(Directory);
  Claimed[Directory] = &Owner;
  return Owner;
}

} // namespace hiptidy::driver
