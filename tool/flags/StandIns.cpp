#include "tool/flags/StandIns.h"
#include "tool/support/Files.h"
#include "llvm/Support/LineIterator.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace hiptidy::driver {

std::optional<std::string> standInHeader(StringRef Name) {
  static const auto Index = [] {
    std::vector<std::pair<Regex, std::string>> Rows;
    const std::string Text =
        expectedToOptional(readText(dataPath("stand-ins/index.txt")))
            .value_or("");
    for (line_iterator Line(MemoryBufferRef(Text, ""), /*SkipBlanks=*/true,
                            '#');
         !Line.is_at_end(); ++Line) {
      const auto [File, Names] = Line->split(' ');
      Rows.emplace_back(Regex(("^(" + Names.trim() + ")$").str()),
                        dataPath(("stand-ins/" + File).str()));
    }
    return Rows;
  }();
  for (const auto &[Names, File] : Index)
    if (Names.match(Name))
      return "#include \"" + File + "\"\n";
  return std::nullopt;
}

} // namespace hiptidy::driver
