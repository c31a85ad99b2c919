#include "checks/ir/Names.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace hiptidy::ir {

SmallVector<std::string, 4> splitWords(StringRef Identifier) {
  SmallVector<std::string, 4> Words;
  char Previous = '_';
  for (auto [Index, C] : enumerate(Identifier)) {
    const bool LowerFollows =
        Index + 1 < Identifier.size() && isLower(Identifier[Index + 1]);
    if (isAlpha(C)) {
      if (!isAlpha(Previous) ||
          (isUpper(C) && (isLower(Previous) || LowerFollows)))
        Words.emplace_back();
      Words.back() += toLower(C);
    }
    Previous = C;
  }
  return Words;
}

bool hasWord(StringRef Identifier, ArrayRef<StringRef> Words) {
  return any_of(splitWords(Identifier), [&](StringRef Word) {
    return is_contained(Words, Word) ||
           (Word.consume_back("s") && is_contained(Words, Word));
  });
}

std::optional<Topology> namesTopology(StringRef Identifier) {
  // Words that do not change what is being counted.
  static constexpr StringRef Fillers[] = {
      "k",      "m",     "g",     "n",        "num", "number", "nr",
      "count",  "total", "max",   "default",  "get", "of",     "size",
      "device", "gpu",   "hw",    "host",     "hip", "amd",    "amdgcn",
      "mi",     "x",     "a",     "gfx",      "for", "arch",   "physical",
      "bytes",  "limit", "width", "capacity", "the", "active", "available"};
  std::string Core;
  bool IsSize = false;
  for (const StringRef Word : splitWords(Identifier)) {
    IsSize |= is_contained({"size", "width"}, Word);
    if (!is_contained(Fillers, Word))
      Core += Word;
  }
  StringRef Noun = Core;
  if (Noun != "lds")
    Noun.consume_back("s");
  if (is_contained({"xcd", "xcc", "die", "chiplet"}, Noun))
    return Topology::Dies;
  if (is_contained({"cu", "sm", "computeunit", "multiprocessor"}, Noun))
    return Topology::ComputeUnits;
  if (is_contained({"lds", "ldsperblock", "ldspercu", "sharedmemperblock"},
                   Noun))
    return Topology::SharedBytes;
  // "waves" and "num_warps" are counts.
  if (is_contained({"wave", "warp", "wavefront"}, Noun) &&
      (IsSize ||
       (Noun == Core && !hasWord(Identifier, {"n", "num", "count", "max"}))))
    return Topology::WaveSize;
  if (is_contained({"wavesize", "warpsize", "wavelane", "lanesperwave",
                    "threadsperwave", "threadsperwarp"},
                   Noun))
    return Topology::WaveSize;
  return std::nullopt;
}

} // namespace hiptidy::ir
