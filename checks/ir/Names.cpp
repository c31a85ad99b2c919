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

bool namesOwnDevice(StringRef Identifier) {
  static constexpr StringRef Nouns[] = {"device",   "dev",   "gpu",  "ordinal",
                                        "deviceid", "devid", "gpuid"};
  static constexpr StringRef Fillers[] = {
      "id",  "index", "idx",    "no",   "get",   "m",     "my",    "own",
      "hip", "cuda",  "owning", "home", "local", "owner", "target"};
  bool HasNoun = false;
  for (const StringRef Word : splitWords(Identifier)) {
    if (is_contained(Nouns, Word))
      HasNoun = true;
    else if (!is_contained(Fillers, Word))
      return false;
  }
  return HasNoun;
}

bool namesValidator(StringRef Identifier) {
  return hasWord(Identifier,
                 {"check", "validate", "valid", "verify", "ensure", "require",
                  "assert", "expect", "enforce", "fit", "within", "support",
                  "supported", "limit", "exceed", "launchable"});
}

bool namesDeviceSwitch(StringRef Identifier) {
  return hasWord(Identifier, {"device", "gpu", "guard", "scope", "scoped",
                              "context", "ctx", "current", "activate", "select",
                              "bind", "switch", "restore", "enter", "init"});
}

bool namesBound(StringRef Identifier) {
  return hasWord(Identifier, {"max", "maximum", "limit", "cap", "bound", "most",
                              "chunk", "slice", "slab", "budget", "per"});
}

} // namespace hiptidy::ir
