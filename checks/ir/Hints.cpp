#include "checks/ir/Hints.h"
#include "checks/ir/Names.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace hiptidy::ir {

ArrayRef<Hints::Row> Hints::table() {
  static constexpr Row Rows[] = {
      {"SmallCounts", "head;expert;stream;seqs;height;ny;nz"},
      {"GridWords", "grid"},
      {"GridQualifiers", "x;y;z;dim;size;block;max;limit;n;num;m;launch"},
      {"BlockWords",
       "thread;block;local;tile;shared;smem;shmem;lds;bytes;warp;wave"},
      {"BoundWords",
       "max;maximum;limit;cap;bound;most;chunk;slice;slab;budget;per"},
      {"ValidatorWords",
       "check;validate;valid;verify;ensure;require;assert;expect;enforce;fit;"
       "within;support;supported;limit;exceed;launchable"},
      {"DeviceWords", "device;dev;gpu;ordinal;deviceid;devid;gpuid"},
      {"DeviceQualifiers", "id;index;idx;no;get;m;my;own;hip;cuda;owning;home;"
                           "local;owner;target"},
      {"SwitchWords", "guard;scope;scoped;context;ctx;current;activate;select;"
                      "bind;switch;restore;enter;init;setdevice"},
      {"SetterWords", "set;use;push;pop;reset;change"},
      {"GetterWords", "get;current;active;getdevice"},
      {"CaptureWords", "capture;graph;record;recorder"},
      {"HardwareWords", "hw;hardware;arch;topology;die;xcd;xcc;cu;wave;gpu"},
      {"WaitWords", "sync;synchronize;synchronise;wait;barrier;fence;finish;"
                    "drain;join;acquire"},
  };
  static_assert(std::size(Rows) == NumKinds);
  return Rows;
}

const Hints &Hints::defaults() {
  static const Hints Defaults = [] {
    Hints All;
    for (const auto [Which, Entry] : enumerate(table()))
      All.set(Kind(Which), Entry.Default);
    return All;
  }();
  return Defaults;
}

void Hints::set(Kind Which, StringRef List) {
  SmallVector<StringRef> Given;
  SplitString(List, Given, ",; \t\r\n");
  Words[Which].clear();
  for (const StringRef Word : Given)
    Words[Which].push_back(Word.lower());
}

bool Hints::contains(Kind Which, StringRef Word) const {
  return is_contained(Words[Which], Word) ||
         (Word.consume_back("s") && is_contained(Words[Which], Word));
}

bool Hints::matches(Kind Which, StringRef Identifier) const {
  return any_of(splitWords(Identifier),
                [&](StringRef Word) { return contains(Which, Word); });
}

/// Whether an identifier has one of \p Nouns in the singular, and no other
/// words but \p Qualifiers.
static bool consistsOf(const Hints &Table, StringRef Identifier,
                       Hints::Kind Nouns, Hints::Kind Qualifiers) {
  bool HasNoun = false;
  for (const StringRef Word : splitWords(Identifier)) {
    if (is_contained(Table.Words[Nouns], Word))
      HasNoun = true;
    else if (!Table.contains(Qualifiers, Word))
      return false;
  }
  return HasNoun;
}

bool Hints::namesOwnDevice(StringRef Identifier) const {
  return consistsOf(*this, Identifier, DeviceWords, DeviceQualifiers);
}

bool Hints::namesGrid(StringRef Identifier) const {
  return consistsOf(*this, Identifier, GridWords, GridQualifiers);
}

} // namespace hiptidy::ir
