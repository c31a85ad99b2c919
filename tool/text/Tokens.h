// Splits a file into tokens, directives and statements with Clang's raw lexer.
// Nothing is preprocessed, so the code under every #if is seen.

#ifndef HIP_TIDY_TOOL_TEXT_TOKENS_H
#define HIP_TIDY_TOOL_TEXT_TOKENS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/MemoryBuffer.h"
#include <memory>
#include <vector>

namespace hiptidy::driver {

struct Token {
  llvm::StringRef Text;
  unsigned Line;
  unsigned Column;
  bool IsWord;
};

struct TokenizedFile {
  /// A file that cannot be read has no tokens.
  explicit TokenizedFile(llvm::StringRef Path);

  /// The tokens after the '#' of each directive.
  std::vector<std::vector<Token>> Directives;
  /// All other tokens.
  std::vector<Token> Code;

  llvm::StringRef text() const { return Buffer ? Buffer->getBuffer() : ""; }

private:
  std::unique_ptr<llvm::MemoryBuffer> Buffer;
};

/// Whether Clang's lexer takes \p Word for an identifier, and not a keyword.
bool isIdentifier(llvm::StringRef Word);

/// The index of the ')' for the first '(' at or after \p From, or \p From if
/// there is none.
size_t closingParenthesis(llvm::ArrayRef<Token> Code, size_t From);

/// Cuts code at semicolons, at the braces of blocks and after the heads of
/// control statements, so that adding braces to a body changes no piece.
std::vector<llvm::ArrayRef<Token>> splitStatements(llvm::ArrayRef<Token> Code);

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_TEXT_TOKENS_H
