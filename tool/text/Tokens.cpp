#include "tool/text/Tokens.h"
#include "tool/support/Limits.h"
#include "tool/text/SourceFile.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Basic/IdentifierTable.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"

using namespace llvm;

namespace hiptidy::driver {

static const clang::LangOptions &language() {
  static const clang::LangOptions Cuda = [] {
    clang::LangOptions Options;
    Options.CPlusPlus = Options.CPlusPlus11 = Options.CPlusPlus14 = true;
    Options.LineComment = Options.RawStringLiterals = Options.CUDA = true;
    Options.Bool = Options.WChar = true;
    return Options;
  }();
  return Cuda;
}

bool isIdentifier(StringRef Word) {
  static const clang::IdentifierTable Keywords(language());
  const auto Found = Keywords.find(Word);
  return !Word.empty() && clang::isAsciiIdentifierStart(Word.front()) &&
         (Found == Keywords.end() ||
          Found->second->getTokenID() == clang::tok::identifier);
}

TokenizedFile::TokenizedFile(StringRef Path) {
  if (errorToBool(readSource(Path).moveInto(Buffer)))
    return;

  const char *Counted = Buffer->getBufferStart(), *LineStart = Counted;
  clang::Lexer Lexer({}, language(), Counted, Counted, Buffer->getBufferEnd());
  unsigned Line = 1;
  std::vector<Token> *Into = &Code;
  while (true) {
    clang::Token Next;
    Lexer.LexFromRawLexer(Next);
    if (Next.is(clang::tok::eof))
      return;
    const char *Start = Lexer.getBufferLocation() - Next.getLength();
    for (; Counted < Start; ++Counted)
      if (*Counted == '\n' || (*Counted == '\r' && Counted[1] != '\n')) {
        ++Line;
        LineStart = Counted + 1;
      }
    if (Next.isAtStartOfLine() && Next.is(clang::tok::hash)) {
      Into = &Directives.emplace_back();
      continue;
    }
    if (Next.isAtStartOfLine())
      Into = &Code;
    // A token that opens a continued line starts with the continuation.
    const StringRef Text(Start, Next.getLength());
    Into->push_back({Next.needsCleaning() ? Text.ltrim("\\\r\n") : Text, Line,
                     unsigned(Start - LineStart) + 1,
                     Next.is(clang::tok::raw_identifier)});
  }
}

size_t closingParenthesis(ArrayRef<Token> Code, size_t From) {
  unsigned Depth = 0;
  // Without the limit, each of many unclosed ones would search to the end.
  for (size_t I = From; I < Code.size() && Depth <= limits::BracketDepth; ++I) {
    Depth += Code[I].Text == "(";
    if (Code[I].Text != ")" || !Depth)
      continue;
    if (--Depth == 0)
      return I;
  }
  return From;
}

/// Marks the braces that enclose statements, as opposed to initializers.
static std::vector<bool> findBlockBraces(ArrayRef<Token> Code) {
  std::vector<bool> IsBlock(Code.size());
  std::vector<size_t> Open;
  for (const auto [I, T] : enumerate(Code)) {
    if (T.Text == "{") {
      IsBlock[I] = I && Code[I - 1].Text == ")";
      Open.push_back(I);
    } else if (T.Text == "}" && !Open.empty()) {
      IsBlock[I] = IsBlock[Open.back()];
      Open.pop_back();
    }
    if (!Open.empty() && (T.Text == ";" || (T.Text == "}" && IsBlock[I])))
      IsBlock[Open.back()] = true;
  }
  return IsBlock;
}

std::vector<ArrayRef<Token>> splitStatements(ArrayRef<Token> Code) {
  const std::vector<bool> IsBlock = findBlockBraces(Code);
  std::vector<ArrayRef<Token>> Statements;
  size_t Begin = 0;
  for (size_t I = 0; I < Code.size(); ++I) {
    const StringRef Text = Code[I].Text;
    const bool IsHead =
        I == Begin && is_contained({"if", "for", "while", "switch"}, Text);
    const bool IsLabel =
        Text == ":" && is_contained({"case", "default"}, Code[Begin].Text);
    if (IsHead)
      I = closingParenthesis(Code, I);
    if (IsHead || IsLabel || IsBlock[I] || I + 1 == Code.size() ||
        is_contained({";", "else", "do"}, Text)) {
      Statements.push_back(Code.slice(Begin, I + 1 - Begin));
      Begin = I + 1;
    }
  }
  return Statements;
}

} // namespace hiptidy::driver
