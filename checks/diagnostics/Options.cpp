#include "checks/diagnostics/Options.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;

namespace hiptidy {

static Error parseBool(StringRef Text, bool &Out) {
  if (std::optional<bool> Parsed = yaml::parseBool(Text))
    Out = *Parsed;
  else if (Text == "0" || Text == "1")
    Out = Text == "1";
  else
    return createStringError("'" + Text + "' is neither true nor false");
  return Error::success();
}

Options::Options() {
  for (const OptionKey &Key : keys())
    cantFail(set(Key.Name, Key.Default));
}

ArrayRef<OptionKey> Options::keys() {
  static const std::vector<OptionKey> Keys = [] {
    std::vector<OptionKey> All = {{"Strict", "false"},
                                  {"HipVersion", "all"},
                                  {"Gpu", "any"},
                                  {"AssumeCaptured", "false"}};
    for (const ir::Hints::Row &Row : ir::Hints::table())
      All.push_back({Row.Option, Row.Default});
    return All;
  }();
  return Keys;
}

Error Options::set(StringRef Key, StringRef Value, WarningHandler Warn) {
  Value = Value.trim();
  if (Key == "Strict")
    return parseBool(Value, Strict);
  if (Key == "AssumeCaptured")
    return parseBool(Value, AssumeCaptured);
  if (Key == "HipVersion")
    return hip::parseReleases(Value, Warn).moveInto(Target.Versions);
  if (Key == "Gpu")
    return hip::parseGpus(Value, Target, Warn);
  for (const auto [Which, Row] : enumerate(ir::Hints::table()))
    if (Key == Row.Option) {
      Hints.set(ir::Hints::Kind(Which), Value);
      return Error::success();
    }
  return createStringError(
      "unknown option '" + Key + "'" +
      didYouMean(nearestName(
          Key, to_vector(map_range(keys(), std::mem_fn(&OptionKey::Name))))));
}

} // namespace hiptidy
