#include "tool/companions/Companions.h"
#include "tool/companions/Source.h"
#include "tool/support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"
#include <map>

using namespace llvm;
using namespace hiptidy::driver;

namespace hiptidy::companions {

/// Contents by path, relative to the directory that is written.
using FileSet = std::map<std::string, std::string>;

/// Adds a last line by which a file can be known as ours and as unedited.
static std::string stamped(StringRef Path, StringRef Text) {
  return formatv("{0}{1} Written by hip-tidy, checksum {2:x-16}\n", Text,
                 Path.ends_with(".py") ? "#" : "//", xxh3_64bits(Text));
}

static Error requireOursOrAbsent(StringRef Path) {
  sys::fs::file_status Status;
  if (sys::fs::status(Path, Status, /*follow=*/false))
    return Error::success();
  if (sys::fs::is_regular_file(Status)) {
    Expected<std::string> Text = readText(Path);
    if (!Text)
      return Text.takeError();
    const StringRef All = *Text;
    if (*Text == stamped(Path, All.substr(0, All.rtrim().rfind('\n') + 1)))
      return Error::success();
  }
  return fileError(Path, "hip-tidy did not write this file, or it was edited "
                         "since; move it, or choose another directory");
}

static Error addSupportFiles(StringRef Data, FileSet &Files) {
  std::error_code Failure;
  for (sys::fs::recursive_directory_iterator It(Data, Failure), End;
       It != End && !Failure; It.increment(Failure)) {
    if (!is_contained({".py", ".h", ".cpp"}, sys::path::extension(It->path())))
      continue;
    if (Error E = readText(It->path())
                      .moveInto(Files[relativePath(It->path(), Data).str()]))
      return E;
  }
  return Failure ? createFileError(Data, Failure) : Error::success();
}

/// A name that is safe in any command, and the same in every run.
static std::string fileName(const Finding &F) {
  std::string Stem = sys::path::stem(F.Where.File).take_front(64).str();
  std::ranges::replace_if(Stem, [](char C) { return !isAlnum(C); }, '_');
  const uint64_t Place = xxh3_64bits(F.Where.File + utostr(F.Where.Column));
  return formatv("{0}-{1}-{2}-{3:x-6}.hip", Stem, F.Where.Line,
                 StringRef(F.Check).split('-').second, Place >> 40);
}

static Error writeAll(StringRef Dir, FileSet Files) {
  std::vector<NewFile> Stamped;
  for (auto &[Name, Text] : Files) {
    Text = stamped(Name, Text);
    Stamped.push_back({joinPath(Dir, Name), {Text}});
    if (Error E = requireOursOrAbsent(Stamped.back().Path))
      return E;
  }
  for (const NewFile &File : Stamped)
    if (const std::error_code Failure =
            sys::fs::create_directories(sys::path::parent_path(File.Path)))
      return createFileError(File.Path, Failure);
  return replaceFiles(Stamped);
}

Error emitCompanions(ArrayRef<Finding> Findings, StringRef Dir,
                     raw_ostream &Log) {
  const std::string Data = dataPath("companions");
  Expected<Templates> Sections = Templates::read(joinPath(Data, "templates"));
  if (!Sections)
    return Sections.takeError();

  FileSet Files;
  for (const Finding &F : Findings) {
    if (Expected<std::string> Source = companionSource(F, *Sections))
      Files[fileName(F)] = std::move(*Source);
    else
      Log << formatv("{0}:{1}:{2}: no companion for {3}: {4}\n",
                     displayPath(F.Where.File), F.Where.Line, F.Where.Column,
                     F.Check, toString(Source.takeError()));
  }
  const size_t Count = Files.size();
  if (Count > 0) {
    if (Error E = addSupportFiles(Data, Files))
      return E;
    if (Error E = writeAll(Dir, std::move(Files)))
      return E;
  }
  Log << formatv("wrote {0} companion{1} to {2}\n", Count,
                 Count == 1 ? "" : "s", Dir);
  return Error::success();
}

} // namespace hiptidy::companions
