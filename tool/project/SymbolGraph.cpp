#include "tool/project/SymbolGraph.h"
#include "tool/text/Names.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace hiptidy::driver {
/// Whether a file that is included is a piece of a source, and no header.
static bool holdsDefinitions(StringRef File) {
  const StringRef Extension = sys::path::extension(File);
  return !Extension.contains('h') || Extension == ".hip";
}

SymbolGraph::SymbolGraph(ArrayRef<const Unit *> Sources)
    : Neighbours(Sources.size()) {
  StringMap<Names> Files;
  StringMap<std::vector<unsigned>> Definers;
  for (const auto [Index, U] : enumerate(Sources)) {
    for (const std::string &File : U->ReachableFiles)
      if (!Files.contains(File))
        Files[File] = readNames(File);
    for (const std::string &File : U->ReachableFiles)
      if (File == U->Source || holdsDefinitions(File))
        for (const StringRef Name : Files[File].Defined.keys())
          Definers[Name].push_back(Index);
  }
  // Each file's names are filtered once, since many sources include a header.
  StringMap<std::vector<StringRef>> Calls;
  // No structured binding: in LLVM 19 it copies, and the keys would dangle.
  for (const auto &File : Files)
    copy_if(File.second.Used.keys(), std::back_inserter(Calls[File.first()]),
            [&](StringRef Name) { return Definers.contains(Name); });

  const auto HeadersWith = [&](const Unit &U, StringRef Name) {
    SmallVector<StringRef> Headers;
    copy_if(
        drop_begin(U.ReachableFiles), std::back_inserter(Headers),
        [&](StringRef File) { return Files[File].Declared.contains(Name); });
    return Headers;
  };
  for (const auto [User, U] : enumerate(Sources)) {
    SetVector<StringRef> Used;
    for (const std::string &File : U->ReachableFiles)
      Used.insert(Calls[File].begin(), Calls[File].end());
    for (const StringRef Name : Used) {
      const SmallVector<StringRef> Headers = HeadersWith(*U, Name);
      const Names &Own = Files[U->Source];
      if (Headers.empty() &&
          (!Own.Declared.contains(Name) || Own.Defined.contains(Name)))
        continue;
      for (const unsigned Provider : Definers[Name]) {
        const SmallVector<StringRef> Theirs =
            HeadersWith(*Sources[Provider], Name);
        if (!Headers.empty() && !Theirs.empty() &&
            none_of(Headers,
                    [&](StringRef H) { return is_contained(Theirs, H); }))
          continue;
        Neighbours[User].push_back(Provider);
        Neighbours[Provider].push_back(User);
      }
    }
  }
}

void SymbolGraph::addNeighbours(BitVector &Chosen, const BitVector &Eligible,
                                size_t Most) const {
  SmallVector<unsigned> Latest(Chosen.set_bits());
  for (size_t Added = 0; !Latest.empty(); Added += Latest.size()) {
    SetVector<unsigned> Next;
    for (const unsigned Source : Latest)
      for (const unsigned Neighbour : Neighbours[Source])
        if (Eligible[Neighbour] && !Chosen[Neighbour])
          Next.insert(Neighbour);
    if (Added && Added + Next.size() > Most)
      return;
    Latest.assign(Next.begin(), Next.end());
    for (const unsigned Source : Latest)
      Chosen.set(Source);
  }
}

std::map<StringRef, std::vector<unsigned>>
findPrivateHeaders(ArrayRef<const Unit *> Sources) {
  constexpr size_t Few = 8;
  std::map<StringRef, std::vector<unsigned>> Includers;
  for (const auto [Index, U] : enumerate(Sources))
    for (const StringRef Header : drop_begin(U->ReachableFiles))
      Includers[Header].push_back(Index);
  std::erase_if(Includers, [&](const auto &Entry) {
    return Entry.second.size() > Few || any_of(Entry.second, [&](unsigned I) {
             return sys::path::parent_path(Sources[I]->Source) !=
                    sys::path::parent_path(Entry.first);
           });
  });
  return Includers;
}

} // namespace hiptidy::driver
