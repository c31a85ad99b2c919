#include "tool/flags/Database.h"
#include "tool/support/Files.h"
#include "tool/support/Overlay.h"
#include "clang/Tooling/JSONCompilationDatabase.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;
namespace tooling = clang::tooling;

namespace hiptidy::driver {

static std::string databaseIn(StringRef Directory) {
  for (const StringRef Name : {"compile_commands.json", "compile_flags.txt"})
    if (std::string Path = joinPath(Directory, Name); userFiles()->exists(Path))
      return Path;
  return "";
}

/// The directories in \p Parent whose name starts with \p Prefix, sorted.
static std::vector<std::string> subdirectories(StringRef Parent,
                                               StringRef Prefix) {
  std::vector<std::string> Found;
  std::error_code EC;
  for (fs::directory_iterator Entry(Parent, EC), End; !EC && Entry != End;
       Entry.increment(EC))
    if (path::filename(Entry->path()).starts_with(Prefix))
      Found.push_back(Entry->path());
  sort(Found);
  return Found;
}

std::string Database::find(StringRef Directory, StringRef Root) {
  for (const StringRef Above : ancestors(Directory, Root)) {
    std::vector<std::string> Places = {Above.str()};
    for (const StringRef Prefix : {"build", "_build", "cmake-build", "out"})
      append_range(Places, subdirectories(Above, Prefix));
    // As in build/release and out/build/PRESET.
    for (const StringRef Nest : {"build", "out/build"})
      append_range(Places, subdirectories(joinPath(Above, Nest), ""));
    for (const StringRef Place : Places)
      if (std::string Found = databaseIn(Place); !Found.empty())
        return Found;
  }
  return "";
}

Expected<Database> Database::load(StringRef Path) {
  Database Result;
  Result.Path = fs::is_directory(Path) ? databaseIn(Path) : Path.str();
  if (Result.Path.empty())
    return fileError(Path, "holds no compile_commands.json");
  Expected<std::string> Text = readText(Result.Path);
  if (!Text)
    return Text.takeError();
  const StringRef Home = path::parent_path(Result.Path);

  std::string Message;
  if (path::extension(Result.Path) == ".txt") {
    const auto Fixed =
        tooling::FixedCompilationDatabase::loadFromBuffer(Home, *Text, Message);
    Result.ForAll = {Home.str(), Fixed->getCompileCommands("")[0].CommandLine};
    if (is_contained(Result.ForAll->Arguments, "--driver-mode=cl"))
      Result.ForAll->Compiler = Dialect::Cl;
    return Result;
  }

  // Clang accepts a truncated database, so the JSON is validated first.
  if (Error E = json::parse(json::isUTF8(*Text) ? *Text : json::fixUTF8(*Text))
                    .takeError())
    return fileError(Result.Path, "not valid JSON: " + toString(std::move(E)));
  const auto Parsed = tooling::JSONCompilationDatabase::loadFromBuffer(
      *Text, Message, tooling::JSONCommandLineSyntax::Gnu);
  if (!Parsed)
    return fileError(Result.Path, "not a compile database: " + Message);
  // Only Windows' rules keep the backslashes in a command, but the syntax must
  // be chosen before the compiler is known.
  std::vector<tooling::CompileCommand> Entries =
                                           Parsed->getAllCompileCommands(),
                                       AsWindows;
  if (StringRef(*Text).contains_insensitive(".exe") ||
      StringRef(*Text).contains("cl "))
    AsWindows = tooling::JSONCompilationDatabase::loadFromBuffer(
                    *Text, Message, tooling::JSONCommandLineSyntax::Windows)
                    ->getAllCompileCommands();
  for (const auto [Index, Entry] : enumerate(Entries)) {
    const std::string Directory = joinPath(Home, Entry.Directory);
    CompileCommand Command =
        readCommand(Directory, std::move(Entry.CommandLine));
    if (!AsWindows.empty())
      if (CompileCommand Other =
              readCommand(Directory, std::move(AsWindows[Index].CommandLine));
          Other.IsFromWindows)
        Command = std::move(Other);
    const std::string File =
        CompileCommand{.Directory = Directory,
                       .IsFromWindows = Command.IsFromWindows}
            .resolve(Entry.Filename);
    Command.Source = File;
    Result.ByDirectory.try_emplace(path::parent_path(File), Command);
    Result.ByFile[File].push_back(std::move(Command));
  }
  return Result;
}

ArrayRef<CompileCommand> Database::commandsFor(StringRef File) const {
  const auto Found = ByFile.find(File);
  if (Found == ByFile.end())
    return {};
  return Found->second;
}

StringRef Database::foreignFile() const {
  if (ByFile.empty() ||
      any_of(ByFile.keys(), [](StringRef File) { return fs::exists(File); }))
    return "";
  return *min_element(ByFile.keys());
}

const CompileCommand *Database::commandNear(StringRef File) const {
  if (ForAll)
    return &*ForAll;
  const auto Found = ByDirectory.find(path::parent_path(File));
  return Found == ByDirectory.end() ? nullptr : &Found->second;
}

} // namespace hiptidy::driver
