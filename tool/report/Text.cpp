// The format that compilers print and editors read.

#include "tool/report/Formats.h"
#include "tool/report/SourceLines.h"
#include "tool/support/Files.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Unicode.h"

using namespace llvm;

namespace hiptidy::report {

std::string printable(std::string Text) {
  std::replace_if(
      Text.begin(), Text.end(),
      [](unsigned char Byte) { return Byte < ' ' || Byte == 0x7F; }, ' ');
  return Text;
}

void writeDiagnostic(const Location &Where, Notice::Level Severity,
                     const Twine &Message, raw_ostream &OS) {
  constexpr raw_ostream::Colors Colours[] = {
      raw_ostream::CYAN, raw_ostream::MAGENTA, raw_ostream::RED};
  OS.changeColor(raw_ostream::SAVEDCOLOR, /*Bold=*/true);
  OS << (Where.File.empty() ? "hip-tidy"
                            : printable(driver::displayPath(Where.File)));
  if (Where.Line)
    OS << ':' << Where.Line << ':' << Where.Column;
  OS << ": ";
  OS.changeColor(Colours[Severity], /*Bold=*/true);
  OS << LevelNames[Severity] << ": ";
  OS.resetColor() << printable(Message.str()) << '\n';
}

static void writeExcerpt(const Location &Where, SourceLines &Lines,
                         raw_ostream &OS) {
  const auto [Before, After] = Lines.around(Where);
  if (After.empty())
    return;
  const int Width = sys::unicode::columnWidthUTF8(printable(Before));
  OS << formatv("{0,5} | {1}\n      | ", Where.Line, printable(Before + After));
  OS.indent(Width < 0 ? Before.size() : Width);
  OS.changeColor(raw_ostream::GREEN, /*Bold=*/true) << '^';
  OS.resetColor() << '\n';
}

void writeText(const Outcome &O, bool Excerpts, raw_ostream &OS) {
  SourceLines Lines;
  for (const Finding &F : O.Findings) {
    writeDiagnostic(F.Where, Notice::Warning, F.Message + " [" + F.Check + "]",
                    OS);
    if (Excerpts)
      writeExcerpt(F.Where, Lines, OS);
    for (const Note &N : F.Notes) {
      writeDiagnostic(N.Where, Notice::Note, N.Message, OS);
      if (Excerpts && N.Where != F.Where)
        writeExcerpt(N.Where, Lines, OS);
    }
  }
}

} // namespace hiptidy::report
