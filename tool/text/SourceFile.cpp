#include "tool/text/SourceFile.h"
#include "tool/support/Files.h"
#include "tool/support/Limits.h"
#include "tool/support/Overlay.h"
#include "tool/text/Tokens.h"
#include "llvm/Support/ConvertUTF.h"

using namespace llvm;

namespace hiptidy::driver {

Expected<std::unique_ptr<MemoryBuffer>> readSource(StringRef Path) {
  const ErrorOr<vfs::Status> Status = userFiles()->status(Path);
  if (!Status)
    return errorCodeToError(Status.getError());
  // A pipe or a device may never end.
  if (!Status->isRegularFile())
    return createStringError("it is not a regular file");
  if (Status->getSize() > limits::FileBytes)
    return createStringError("it is larger than the limit of " +
                             Twine(limits::FileBytes >> 20) + " MiB");
  auto Buffer = userFiles()->getBufferForFile(Path);
  if (!Buffer)
    return errorCodeToError(Buffer.getError());
  // UTF-16 is decoded so that HIP code in it is noticed. Clang then rejects the
  // file, and the user learns of it.
  if (const StringRef Bytes = (*Buffer)->getBuffer();
      hasUTF16ByteOrderMark({Bytes.data(), Bytes.size()}))
    Buffer = MemoryBuffer::getMemBufferCopy(decodeText(Bytes));

  // Like git, take a file for binary if a zero byte comes early in it.
  constexpr size_t BytesProbed = 8000;
  const StringRef Text = (*Buffer)->getBuffer();
  if (Text.take_front(BytesProbed).contains('\0'))
    return createStringError("it is binary, or text that is not UTF-8");
  return std::move(*Buffer);
}

static unsigned longestElseIfChain(ArrayRef<Token> Code) {
  unsigned Longest = 0;
  // One for each open brace.
  std::vector<unsigned> Chains(1);
  for (const auto &[Before, T] : zip(Code, drop_begin(Code, !Code.empty()))) {
    if (T.Text == "{")
      Chains.push_back(0);
    else if (T.Text == "}" && Chains.size() > 1)
      Chains.pop_back();
    else if (T.Text == "if")
      Chains.back() = Before.Text == "else" ? Chains.back() + 1 : 0;
    Longest = std::max(Longest, Chains.back());
  }
  return Longest;
}

Error checkSource(StringRef Path) {
  Expected<std::unique_ptr<MemoryBuffer>> Buffer = readSource(Path);
  if (!Buffer)
    return Buffer.takeError();
  // Counting the word first spares tokenizing nearly every file.
  if ((*Buffer)->getBuffer().count("else") > limits::ElseIfs &&
      longestElseIfChain(TokenizedFile(Path).Code) > limits::ElseIfs)
    return createStringError(
        "a chain of 'else if' is longer than the limit of " +
        Twine(limits::ElseIfs));
  return Error::success();
}

} // namespace hiptidy::driver
