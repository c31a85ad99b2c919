#include "tool/flags/Arguments.h"
#include "tool/support/Files.h"
#include "llvm/ADT/STLExtras.h"
#include <deque>
#include <optional>

using namespace llvm;

namespace hiptidy::driver {

namespace {
/// An option that is written "NAME VALUE" or "NAME=VALUE".
struct Spelling {
  enum Kind { Single, List, HostFlags, ResponseFiles, Unused };
  StringRef Name;
  Kind Value;
  /// What comes before the value in Clang's spelling.
  StringRef InClang = "";
  /// Clang has this option too, but takes a comma as part of its value.
  bool IsOnlyNvcc = false;
};

// hipcc hands these on to nvcc, so most are read in any command.
constexpr Spelling Spellings[] = {
    {"-D", Spelling::List, "-D", true},
    {"--define-macro", Spelling::List, "-D", true},
    {"-U", Spelling::List, "-U", true},
    {"--undefine-macro", Spelling::List, "-U", true},
    {"-I", Spelling::List, "-I", true},
    {"--include-path", Spelling::List, "-I"},
    {"-isystem", Spelling::List, "-isystem", true},
    {"--system-include", Spelling::List, "-isystem"},
    {"-include", Spelling::List, "--include=", true},
    {"--pre-include", Spelling::List, "--include="},
    {"-std", Spelling::Single, "-std="},
    {"--x", Spelling::Single, "-x"},
    {"-default-stream", Spelling::Single, "-fgpu-default-stream="},
    {"--default-stream", Spelling::Single, "-fgpu-default-stream="},
    {"--rocm-path", Spelling::Single, "--rocm-path="},
    {"--hip-path", Spelling::Single, "--hip-path="},
    {"--target", Spelling::Single, "--target="},
    {"--gcc-toolchain", Spelling::Single, "--gcc-toolchain="},
    {"--gcc-install-dir", Spelling::Single, "--gcc-install-dir="},
    {"-Xcompiler", Spelling::HostFlags},
    {"--compiler-options", Spelling::HostFlags},
    {"-optf", Spelling::ResponseFiles},
    {"--options-file", Spelling::ResponseFiles},
    // The values of these look like flags, but are for other programs.
    {"-Xptxas", Spelling::Unused},
    {"--ptxas-options", Spelling::Unused},
    {"-Xnvlink", Spelling::Unused},
    {"--nvlink-options", Spelling::Unused},
    {"--linker-options", Spelling::Unused},
    {"-Xcudafe", Spelling::Unused},
    {"-Xcicc", Spelling::Unused},
    {"-Xfatbin", Spelling::Unused}};

class Expander {
public:
  explicit Expander(const CompileCommand &Command)
      : Command(Command),
        Rest(Command.Arguments.begin(), Command.Arguments.end()) {}

  Expected<std::vector<std::string>> run();

private:
  std::string take() {
    std::string First = std::move(Rest.front());
    Rest.pop_front();
    return First;
  }
  std::optional<std::string> valueOf(const Spelling &Option, StringRef Word);
  void translate(const Spelling &Option, StringRef Value);
  Error readResponseFile(StringRef Name);

  const CompileCommand &Command;
  std::deque<std::string> Rest;
  std::vector<std::string> Out;
  unsigned ResponseFiles = 0;
};
} // namespace

/// Splits one of nvcc's lists. A comma after a backslash or within double
/// quotes separates nothing.
static std::vector<std::string> splitList(StringRef List) {
  std::vector<std::string> Items(1);
  for (bool Quoted = false; !List.empty(); List = List.drop_front()) {
    const bool Escaped = List.starts_with("\\,") && List.consume_front("\\");
    Quoted ^= List.front() == '"';
    if (List.front() == ',' && !Escaped && !Quoted)
      Items.emplace_back();
    else
      Items.back() += List.front();
  }
  llvm::erase(Items, "");
  return Items;
}

/// The value of \p Word if it is \p Option, which may be the next argument.
std::optional<std::string> Expander::valueOf(const Spelling &Option,
                                             StringRef Word) {
  if ((Option.IsOnlyNvcc && Command.Compiler != Dialect::Nvcc) ||
      !Word.consume_front(Option.Name))
    return std::nullopt;
  if (Word.empty())
    return Rest.empty() ? std::nullopt : std::optional(take());
  if (Word.consume_front("=") || Option.Name == Option.InClang)
    return Word.str();
  return std::nullopt;
}

void Expander::translate(const Spelling &Option, StringRef Value) {
  switch (Option.Value) {
  case Spelling::Single:
    Out.push_back((Option.InClang + Value).str());
    break;
  case Spelling::List:
    for (const std::string &Item : splitList(Value))
      Out.push_back((Option.InClang + Item).str());
    break;
  case Spelling::HostFlags:
    // The host compiler's flags go through a shell, whose quotes may remain.
    if (Value.starts_with("\"") && Value.ends_with("\"") &&
        Value.count('"') == 2)
      Value = Value.trim('"');
    for (const std::string &Item : splitList(Value))
      for (std::string &Word : splitWords(Item, Command.IsFromWindows)) {
        // MSVC as the host compiler takes "/D" for "-D".
        if (Command.IsFromWindows && Word.starts_with('/'))
          Word.front() = '-';
        if (Word.starts_with('@'))
          Rest.push_front(std::move(Word));
        else
          Out.push_back(std::move(Word));
      }
    break;
  case Spelling::ResponseFiles: {
    const std::vector<std::string> Files = splitList(Value);
    for (const std::string &File : reverse(Files))
      Rest.push_front("@" + File);
    break;
  }
  case Spelling::Unused:
    break;
  }
}

Error Expander::readResponseFile(StringRef Name) {
  constexpr unsigned MaxResponseFiles = 1000;
  const std::string Path = Command.resolve(Name);
  Expected<std::string> Text = readText(Path);
  if (!Text)
    return createStringError("cannot read the response file " +
                             toString(Text.takeError()));
  if (++ResponseFiles > MaxResponseFiles)
    return fileError(Path, "the response file includes itself");
  const std::vector<std::string> Words =
      splitWords(*Text, Command.IsFromWindows);
  Rest.insert(Rest.begin(), Words.begin(), Words.end());
  return Error::success();
}

Expected<std::vector<std::string>> Expander::run() {
  const auto Translates = [&](StringRef Word) {
    return any_of(Spellings, [&](const Spelling &Option) {
      const std::optional<std::string> Value = valueOf(Option, Word);
      if (Value)
        translate(Option, *Value);
      return Value.has_value();
    });
  };
  while (!Rest.empty()) {
    std::string Word = take();
    if (Word.starts_with('@')) {
      if (Error E = readResponseFile(StringRef(Word).drop_front()))
        return E;
    } else if (Word == "-G" ||
               (Word == "--" && Command.Compiler != Dialect::Cl)) {
      // Both are dropped. Clang would take the flag after nvcc's -G for its
      // value, and read no flag after the "--" that ends a wrapper's options.
    } else if (Word == "-Xclang" && !Rest.empty()) {
      Out.insert(Out.end(), {Word, take()});
    } else if (!Translates(Word)) {
      Out.push_back(std::move(Word));
    }
  }
  return std::move(Out);
}

Expected<std::vector<std::string>>
expandArguments(const CompileCommand &Command) {
  return Expander(Command).run();
}

} // namespace hiptidy::driver
