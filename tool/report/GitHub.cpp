// Workflow commands, which GitHub Actions shows as annotations.

#include "tool/report/Formats.h"
#include "tool/support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using hiptidy::driver::relativePath;

namespace hiptidy::report {

static std::string escape(StringRef Text, StringRef Special) {
  std::string Out;
  for (const char C : asUtf8(Text))
    if (Special.contains(C))
      Out += "%" + toHex(StringRef(&C, 1));
    else
      Out += C;
  return Out;
}

static void annotate(StringRef Level, const Location &Where, StringRef Title,
                     StringRef Text, StringRef Root, raw_ostream &OS) {
  OS << "::" << Level << ' ';
  if (!Where.File.empty())
    OS << "file=" << escape(relativePath(Where.File, Root), "%\r\n:,") << ',';
  if (Where.Line)
    OS << "line=" << Where.Line << ",col=" << Where.Column << ',';
  OS << "title=" << Title << "::" << escape(Text, "%\r\n") << '\n';
}

void writeGitHub(const Outcome &O, StringRef Root, raw_ostream &OS) {
  for (const Finding &F : O.Findings) {
    std::string Text = F.Message;
    for (const Note &N : F.Notes)
      Text += formatv("\n{0}:{1}: {2}", relativePath(N.Where.File, Root),
                      N.Where.Line, N.Message);
    annotate("warning", F.Where, F.Check, Text, Root, OS);
  }
  for (const Notice &N : O.Notices)
    if (N.Severity != Notice::Note)
      annotate(LevelNames[N.Severity], N.Where, "hip-tidy", N.Message, Root,
               OS);
}

} // namespace hiptidy::report
