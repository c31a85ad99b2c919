#include "tool/flags/Command.h"
#include "tool/support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/StringSaver.h"
#include <optional>

using namespace llvm;

namespace hiptidy::driver {

std::vector<std::string> splitWords(StringRef Text, bool IsFromWindows) {
  BumpPtrAllocator Allocator;
  StringSaver Saver(Allocator);
  SmallVector<const char *> Words;
  if (IsFromWindows)
    cl::TokenizeWindowsCommandLine(Text, Saver, Words);
  else
    cl::TokenizeGNUCommandLine(Text, Saver, Words);
  return {Words.begin(), Words.end()};
}

std::string CompileCommand::resolve(StringRef Path) const {
  using sys::path::Style;
  return canonicalPath(joinPath(
      Directory, sys::path::convert_to_slash(
                     Path, IsFromWindows ? Style::windows : Style::posix)));
}

static StringRef programName(StringRef Word) {
  Word = sys::path::filename(Word, sys::path::Style::windows);
  Word.consume_back_insensitive(".exe");
  return Word;
}

/// The dialect of the compiler that \p Word names, if it names one.
static std::optional<Dialect> dialectOf(StringRef Word) {
  static const std::pair<Regex, Dialect> Names[] = {
      {Regex("(^|clang-|icx-)cl(-[0-9.]+)?$", Regex::IgnoreCase), Dialect::Cl},
      {Regex("^nvcc", Regex::IgnoreCase), Dialect::Nvcc},
      {Regex("(^|-)(g\\+\\+|gcc)(-[0-9.]+)?$"), Dialect::Gcc},
      {Regex("^(hipcc|(amd)?clang|c\\+\\+$|cc$)"), Dialect::Clang}};
  if (!Word.starts_with("-") && !Word.contains('='))
    for (const auto &[Name, Which] : Names)
      if (Name.match(programName(Word)))
        return Which;
  return std::nullopt;
}

static bool endsCommand(StringRef Word) {
  return is_contained({"&&", "||", ";", "|"}, Word);
}

/// The word that names a known compiler, or the end of \p Words.
static auto findCompiler(std::vector<std::string> &Words) {
  // A word after these flags is a path, even if it looks like a compiler.
  const auto Limit = find_if(Words, [](StringRef Word) {
    return is_contained({"-c", "-o", "-I", "-isystem"}, Word);
  });
  const auto Found = std::find_if(Words.begin(), Limit, [](StringRef Word) {
    return dialectOf(Word).has_value();
  });
  return Found == Limit ? Words.end() : Found;
}

/// Replaces `sh -c TEXT` by the words of TEXT.
static void openShell(std::vector<std::string> &Words) {
  for (size_t I = 0; I + 2 < Words.size() && !dialectOf(Words[I]); ++I)
    if (programName(Words[I]).ends_with("sh") &&
        StringRef(Words[I + 1]).starts_with("-") &&
        Words[I + 1].ends_with("c")) {
      Words = splitWords(Words[I + 2], /*IsFromWindows=*/false);
      return;
    }
}

/// Adds the flags that a compiler takes from the variable in \p Assignment.
static void readVariable(StringRef Assignment, std::vector<std::string> &Before,
                         std::vector<std::string> &After) {
  const auto [Name, Value] = Assignment.split('=');
  if (is_contained({"NVCC_PREPEND_FLAGS", "CL"}, Name))
    append_range(Before, splitWords(Value, /*IsFromWindows=*/false));
  else if (is_contained(
               {"NVCC_APPEND_FLAGS", "HIPCC_COMPILE_FLAGS_APPEND", "_CL_"},
               Name))
    append_range(After, splitWords(Value, /*IsFromWindows=*/false));
  else if (is_contained({"CPATH", "CPLUS_INCLUDE_PATH"}, Name))
    for (const StringRef Directory : split(Value, ':'))
      After.insert(After.end(),
                   {Name == "CPATH" ? "-I" : "-isystem", Directory.str()});
}

CompileCommand readCommand(std::string Directory,
                           std::vector<std::string> Words) {
  openShell(Words);
  CompileCommand Result{std::move(Directory)};
  const auto Compiler = findCompiler(Words);
  if (Compiler != Words.end()) {
    Result.Compiler = *dialectOf(*Compiler);
    Result.IsFromWindows = StringRef(*Compiler).ends_with_insensitive(".exe");
  }
  if (is_contained(Words, "--driver-mode=cl"))
    Result.Compiler = Dialect::Cl;
  Result.IsFromWindows |= Result.Compiler == Dialect::Cl;

  // A wrapper may take compiler flags too, so its words are kept.
  std::vector<std::string> After;
  auto First = Words.begin();
  for (auto Word = Words.begin(); Word != Compiler; ++Word) {
    readVariable(*Word, Result.Arguments, After);
    if (*Word == "cd" && Word + 1 != Compiler)
      Result.Directory = joinPath(Result.Directory, Word[1]);
    if (endsCommand(*Word) && Compiler != Words.end())
      First = Word + 1;
  }
  // cl would take the path of a program for a flag.
  if (Result.Compiler == Dialect::Cl && Compiler != Words.end())
    First = Compiler + 1;
  Result.Arguments.insert(Result.Arguments.end(), First,
                          std::find_if(Compiler, Words.end(), endsCommand));
  append_range(Result.Arguments, After);
  return Result;
}

} // namespace hiptidy::driver
