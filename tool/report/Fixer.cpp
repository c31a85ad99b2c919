#include "tool/report/Fixer.h"
#include "tool/support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace hiptidy::driver;
namespace fs = llvm::sys::fs;

namespace hiptidy::report {
namespace {

/// An edit, placed in the bytes of a real file.
struct Splice {
  std::string File;
  size_t Begin;
  size_t End;
  std::string New;

  auto operator<=>(const Splice &) const = default;

  bool conflictsWith(const Splice &Other) const {
    return File == Other.File && *this != Other &&
           (Begin == Other.Begin || (Begin < Other.End && Other.Begin < End));
  }
};

struct Fix {
  const Finding *For;
  std::vector<Splice> Splices;
};

/// The files that are being edited, as they are on disk.
class Originals {
public:
  explicit Originals(const StringMap<uint64_t> &Hashes) : Hashes(Hashes) {}

  Expected<std::vector<Splice>> place(ArrayRef<Edit> Edits);
  EditedFiles edit(const std::set<Splice> &Splices) const;
  bool remains(const Finding &F, const std::set<Splice> &Splices,
               const EditedFiles &Edited, const Reports &Found) const;

  /// Fails if \p File must not be edited.
  Expected<StringRef> load(StringRef File);

private:
  const StringMap<uint64_t> &Hashes;
  StringMap<std::string> Texts;
};

} // namespace

/// Lines end as Clang ends them: at LF, CR LF or CR.
static size_t offsetOf(const Location &Where, StringRef Text) {
  size_t Offset = 0;
  for (unsigned Line = 1; Line < Where.Line; ++Line) {
    Offset = Text.find_first_of("\r\n", Offset);
    if (Offset == StringRef::npos)
      return Offset;
    Offset += Text.substr(Offset).starts_with("\r\n") ? 2 : 1;
  }
  return Offset + Where.Column - 1;
}

Expected<StringRef> Originals::load(StringRef File) {
  if (const auto Known = Texts.find(File); Known != Texts.end())
    return Known->second;
  if (!Hashes.contains(File))
    return fileError(File, "it is excluded, or not among the project's files");
  const auto Buffer = MemoryBuffer::getFile(File);
  if (!Buffer)
    return fileError(File, Buffer.getError().message());
  if (xxh3_64bits((*Buffer)->getBuffer()) != Hashes.lookup(File))
    return fileError(File, "it changed during the run");
  if (!fs::can_write(File))
    return fileError(File, "it is read-only");
  return Texts[File] = (*Buffer)->getBuffer();
}

Expected<std::vector<Splice>> Originals::place(ArrayRef<Edit> Edits) {
  std::vector<Splice> Splices;
  for (const auto &[Where, Old, New] : Edits) {
    const std::string File = realPath(Where.File);
    Expected<StringRef> Text = load(File);
    if (!Text)
      return Text.takeError();
    const size_t Begin = offsetOf(Where, *Text);
    if (Begin > Text->size() || !Text->substr(Begin).starts_with(Old))
      return fileError(File,
                       "'" + Old + "' is not on line " + Twine(Where.Line));
    Splices.push_back({File, Begin, Begin + Old.size(), New});
  }
  return Splices;
}

EditedFiles Originals::edit(const std::set<Splice> &Splices) const {
  EditedFiles Edited;
  for (const Splice &S : reverse(Splices))
    Edited.try_emplace(S.File, Texts.at(S.File))
        .first->second.replace(S.Begin, S.End - S.Begin, S.New);
  return Edited;
}

/// Whether \p Found has \p F at the place to which the edits have moved it.
bool Originals::remains(const Finding &F, const std::set<Splice> &Splices,
                        const EditedFiles &Edited, const Reports &Found) const {
  const std::string File = realPath(F.Where.File);
  const auto IsSamePlace = [&](const Location &Where) {
    if (!Edited.contains(File))
      return Where == F.Where;
    size_t Offset = offsetOf(F.Where, Texts.at(File));
    for (const Splice &S : reverse(Splices))
      if (S.File == File && S.Begin < Offset)
        Offset = Offset < S.End ? S.Begin
                                : Offset - (S.End - S.Begin) + S.New.size();
    return Where.File == F.Where.File &&
           offsetOf(Where, Edited.at(File)) == Offset;
  };
  return any_of(make_second_range(Found), [&](const Report &R) {
    return any_of(R.Findings, [&](const Finding &Other) {
      return Other.Check == F.Check &&
             (IsSamePlace(Other.Where) || IsSamePlace(Other.Grid));
    });
  });
}

static void decline(const Finding &F, const std::string &Why, Outcome &O) {
  O.Notices.push_back({F.Where, Notice::Warning, "not fixed: " + Why});
}

/// The fixes that can be placed, and that no other fix contradicts.
static std::vector<Fix> collectFixes(Originals &Files, Outcome &O) {
  std::vector<Fix> Fixes;
  std::set<Splice> Proposed;
  for (const Finding &F : O.Findings) {
    if (F.Fix.empty())
      continue;
    Expected<std::vector<Splice>> Splices = Files.place(F.Fix);
    if (!Splices) {
      decline(F, toString(Splices.takeError()), O);
      continue;
    }
    Proposed.insert(Splices->begin(), Splices->end());
    Fixes.push_back({&F, std::move(*Splices)});
  }
  const auto IsContested = [&](const Splice &S) {
    return any_of(Proposed,
                  [&](const Splice &Other) { return S.conflictsWith(Other); });
  };
  erase_if(Fixes, [&](const Fix &F) {
    if (none_of(F.Splices, IsContested))
      return false;
    decline(*F.For, "another finding needs a different edit in the same place",
            O);
    return true;
  });
  return Fixes;
}

/// Drops the fixes of each file that fails its trial, until the rest pass
/// together. Returns their text.
static EditedFiles keepVerified(std::vector<Fix> &Fixes, const Originals &Files,
                                function_ref<Trial(const EditedFiles &)> Try,
                                Outcome &O) {
  while (!Fixes.empty()) {
    std::set<Splice> All;
    for (const Fix &F : Fixes)
      All.insert(F.Splices.begin(), F.Splices.end());
    EditedFiles Edited = Files.edit(All);
    const Trial Result = Try(Edited);

    StringMap<std::string> Refused;
    for (const auto &[File, Error] : Result.NewErrors)
      Refused[File] = "the edited text has a new error: " + Error.Message;
    for (const Fix &F : Fixes)
      if (Files.remains(*F.For, All, Edited, Result.Found))
        for (const Splice &S : F.Splices)
          Refused[S.File] = "the edited text still has the finding of line " +
                            std::to_string(F.For->Where.Line);
    if (Refused.empty())
      return Edited;

    erase_if(Fixes, [&](const Fix &F) {
      const auto Bad = find_if(
          F.Splices, [&](const Splice &S) { return Refused.contains(S.File); });
      if (Bad != F.Splices.end())
        decline(*F.For, displayPath(Bad->File) + ": " + Refused[Bad->File], O);
      return Bad != F.Splices.end();
    });
  }
  return {};
}

Expected<Fixer> Fixer::watch(const Plan &P, Configuration &Config) {
  Fixer Result;
  StringSet<> Seen;
  for (const Unit &U : P.Units) {
    Expected<const Settings &> S = Config.settingsFor(U.Source);
    if (!S)
      return S.takeError();
    for (const std::string &File : U.ReachableFiles)
      if (Seen.insert(File).second && !S->excludes(File))
        if (const auto Buffer = MemoryBuffer::getFile(File))
          Result.Hashes[realPath(File)] = xxh3_64bits((*Buffer)->getBuffer());
  }
  return Result;
}

void Fixer::apply(Outcome &O,
                  function_ref<Trial(const EditedFiles &)> Try) const {
  Originals Files(Hashes);
  std::vector<Fix> Fixes = collectFixes(Files, O);
  const EditedFiles Edited = keepVerified(Fixes, Files, Try, O);

  // A fix can span files, so they are replaced together.
  std::vector<NewFile> Replacements;
  Replacements.reserve(Edited.size());
  for (const auto &[File, Text] : Edited) {
    // The trial took time, in which the user may have saved the file.
    if (Error E = Originals(Hashes).load(File).takeError()) {
      O.Notices.push_back({{},
                           Notice::Warning,
                           "nothing was fixed: " + toString(std::move(E))});
      O.Fixed = 0;
      return;
    }
    Replacements.push_back({File, {Text}});
  }
  if (Error E = replaceFiles(Replacements))
    O.Notices.push_back(
        {{}, Notice::Error, "cannot fix " + toString(std::move(E))});
  else
    O.Fixed = Fixes.size();
}

} // namespace hiptidy::report
