#include "tool/report/SourceLines.h"
#include "tool/report/Formats.h"
#include "tool/support/Files.h"
#include "tool/support/Overlay.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace hiptidy::report {

std::pair<std::string, std::string> SourceLines::around(const Location &Where) {
  const auto [Entry, IsNew] = Files.try_emplace(Where.File);
  std::vector<std::string> &Lines = Entry->second;
  if (IsNew)
    if (const auto Buffer = driver::userFiles()->getBufferForFile(Where.File))
      for (const StringRef Line : split((*Buffer)->getBuffer(), '\n'))
        Lines.push_back(Line.rtrim('\r').str());
  if (!Where.Line || !Where.Column || Where.Line > Lines.size())
    return {};
  const StringRef Line = Lines[Where.Line - 1];
  return {asUtf8(driver::decodeText(Line.take_front(Where.Column - 1))),
          asUtf8(Line.substr(Where.Column - 1))};
}

unsigned SourceLines::characterColumn(const Location &Where) {
  const auto StartsCharacter = [](char Byte) { return (Byte & 0xC0) != 0x80; };
  return count_if(around(Where).first, StartsCharacter) + 1;
}

} // namespace hiptidy::report
