#include "tool/report/Fixer.h"
#include "tool/driver/Files.h"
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

/// The files that are being edited, as they are on disk.
class Originals {
public:
  explicit Originals(const StringMap<uint64_t> &Hashes) : Hashes(Hashes) {}

  Expected<std::vector<Splice>> place(ArrayRef<Edit> Edits);
  Error rewrite(const std::set<Splice> &Splices) const;

private:
  Expected<StringRef> load(StringRef File);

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

Error Originals::rewrite(const std::set<Splice> &Splices) const {
  std::map<std::string, std::string> Edited;
  for (const Splice &S : reverse(Splices))
    Edited.try_emplace(S.File, Texts.at(S.File))
        .first->second.replace(S.Begin, S.End - S.Begin, S.New);

  // A fix can span files, so they are replaced together.
  std::vector<NewFile> Files;
  Files.reserve(Edited.size());
  for (const auto &[File, Text] : Edited)
    Files.push_back({File, {Text}});
  return replaceFiles(Files);
}

Expected<Fixer> Fixer::watch(const Plan &P, Configuration &Config) {
  Fixer Result;
  StringSet<> Seen;
  for (const Unit &U : P.Units) {
    Expected<const Settings &> S = Config.settingsFor(U.Source);
    if (!S)
      return S.takeError();
    for (const std::string &File : U.Reach)
      if (Seen.insert(File).second && !S->excludes(File))
        if (const auto Buffer = MemoryBuffer::getFile(File))
          Result.Hashes[realPath(File)] = xxh3_64bits((*Buffer)->getBuffer());
  }
  return Result;
}

void Fixer::apply(Outcome &O) const {
  const auto Decline = [&](const Finding &F, const std::string &Why) {
    O.Notices.push_back({F.Where, Notice::Warning, "not fixed: " + Why});
  };
  Originals Files(Hashes);
  std::vector<std::pair<const Finding *, std::vector<Splice>>> Fixes;
  std::set<Splice> Proposed;
  for (const Finding &F : O.Findings) {
    if (F.Fix.empty())
      continue;
    Expected<std::vector<Splice>> Splices = Files.place(F.Fix);
    if (!Splices) {
      Decline(F, toString(Splices.takeError()));
      continue;
    }
    Proposed.insert(Splices->begin(), Splices->end());
    Fixes.emplace_back(&F, std::move(*Splices));
  }

  const auto IsContested = [&](const Splice &S) {
    return any_of(Proposed,
                  [&](const Splice &Other) { return S.conflictsWith(Other); });
  };
  std::set<Splice> Accepted;
  unsigned Count = 0;
  for (const auto &[F, Splices] : Fixes) {
    if (any_of(Splices, IsContested)) {
      Decline(*F, "another finding needs a different edit in the same place");
      continue;
    }
    Accepted.insert(Splices.begin(), Splices.end());
    ++Count;
  }
  if (Error E = Files.rewrite(Accepted))
    O.Notices.push_back(
        {{}, Notice::Error, "cannot fix " + toString(std::move(E))});
  else
    O.Fixed = Count;
}

} // namespace hiptidy::report
