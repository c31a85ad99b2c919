// The output formats. Each writes to standard output what a run found.

#ifndef HIP_TIDY_TOOL_REPORT_FORMATS_H
#define HIP_TIDY_TOOL_REPORT_FORMATS_H

#include "tool/report/Outcome.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/raw_ostream.h"

namespace hiptidy::report {

/// With \p Excerpts, each line is followed by the source that it points at.
void writeText(const Outcome &O, bool Excerpts, llvm::raw_ostream &OS);
void writeJson(const Outcome &O, llvm::raw_ostream &OS);
/// These give paths relative to \p Root, as code hosts expect.
void writeSarif(const Outcome &O, llvm::StringRef Root, llvm::raw_ostream &OS);
void writeGitHub(const Outcome &O, llvm::StringRef Root, llvm::raw_ostream &OS);
void writeGitLab(const Outcome &O, llvm::StringRef Root, llvm::raw_ostream &OS);
void writeHtml(const Outcome &O, llvm::StringRef Root, llvm::raw_ostream &OS);

/// Writes "file:line:col: level: message" as one line.
void writeDiagnostic(const Location &Where, Notice::Level Severity,
                     const llvm::Twine &Message, llvm::raw_ostream &OS);

/// Keeps the user's text from breaking a line or driving the terminal.
std::string printable(std::string Text);

/// Source text and paths can hold any bytes; JSON cannot.
inline std::string asUtf8(llvm::StringRef Text) {
  return llvm::json::isUTF8(Text) ? Text.str() : llvm::json::fixUTF8(Text);
}

} // namespace hiptidy::report

#endif // HIP_TIDY_TOOL_REPORT_FORMATS_H
