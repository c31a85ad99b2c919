#include "tool/driver/Flags.h"
#include "tool/driver/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/StringSaver.h"
#include <deque>

using namespace llvm;

namespace hiptidy::driver {
namespace {

/// The arguments that are still to be read.
class ArgumentQueue {
public:
  explicit ArgumentQueue(ArrayRef<std::string> Arguments)
      : Rest(Arguments.begin(), Arguments.end()) {}

  bool empty() const { return Rest.empty(); }

  std::string take() {
    std::string First = std::move(Rest.front());
    Rest.pop_front();
    return First;
  }

  /// Takes "NAME VALUE" or "NAME=VALUE" for one of \p Names. Where a name ends
  /// in '*', the value may also follow it directly.
  bool takeOption(std::initializer_list<StringRef> Names, std::string &Value) {
    for (StringRef Name : Names) {
      const bool Joins = Name.consume_back("*");
      StringRef Tail = Rest.front();
      if (!Tail.consume_front(Name))
        continue;
      if (Tail.empty() && Rest.size() > 1) {
        take();
        Value = take();
        return true;
      }
      if (!Tail.empty() && (Tail.consume_front("=") || Joins)) {
        Value = Tail;
        take();
        return true;
      }
    }
    return false;
  }

  /// Puts the words of \p Text at the front.
  void expand(StringRef Text) {
    BumpPtrAllocator Allocator;
    StringSaver Saver(Allocator);
    SmallVector<const char *> Words;
    cl::TokenizeGNUCommandLine(Text, Saver, Words);
    Rest.insert(Rest.begin(), Words.begin(), Words.end());
  }

private:
  std::deque<std::string> Rest;
};

} // namespace

/// Flags with no separate value that change the language or its macros.
static bool changesParse(StringRef Flag) {
  static const Regex Kept(
      "^-(f(no-)?(exceptions|cxx-exceptions|rtti|ms-extensions|declspec|"
      "(un)?signed-char|short-(enums|wchar)|char8_t|sized-deallocation|"
      "aligned-(new|allocation)|operator-names|access-control|blocks|wrapv|"
      "gnu-keywords|delayed-template-parsing|fast-math|openmp|gpu-rdc|"
      "gpu-defer-diag|gpu-exclude-wrong-side-overloads|"
      "cuda-host-device-constexpr|experimental-library)|"
      "f(template-depth|constexpr-depth|constexpr-steps|bracket-depth)=[0-9]+|"
      "fgpu-default-stream=(legacy|per-thread)|stdlib=lib(std)?c\\+\\+|"
      "m(no-)?(s?sse[0-9.]*|avx2?|avx512(f|bw|cd|dq|vl)|f16c|fma|bmi2?)|"
      "march=(native|x86-64(-v[234])?)|O[0-3sz]?|pthread|nostdinc(\\+\\+)?)$");
  return Kept.match(Flag);
}

Error Flags::add(ArrayRef<std::string> Arguments, StringRef Directory) {
  constexpr unsigned MaxResponseFiles = 1000;
  unsigned ResponseFiles = 0;
  std::string Value;
  const auto Path = [&] { return canonicalPath(joinPath(Directory, Value)); };

  for (ArgumentQueue Queue(Arguments); !Queue.empty();) {
    const auto Option = [&](auto... Names) {
      return Queue.takeOption({Names...}, Value);
    };
    if (Option("@*", "--options-file", "-optf")) {
      Expected<std::string> Text = readText(Path());
      if (!Text)
        return createStringError("cannot read the response file " +
                                 toString(Text.takeError()));
      if (++ResponseFiles > MaxResponseFiles)
        return fileError(Path(), "the response file includes itself");
      Queue.expand(*Text);
    } else if (Option("-Xcompiler", "--compiler-options", "-Wp,*")) {
      std::replace(Value.begin(), Value.end(), ',', ' ');
      Queue.expand(Value);
    } else if (Option("-Xarch_device", "-mllvm", "-Xlinker", "-Xptxas", "-o",
                      "-Xoffload-linker", "-Xcudafe", "-MF", "-MT", "-MQ")) {
      // The value may look like a flag of its own.
    } else if (Option("-Xclang", "-Xpreprocessor", "-Xarch_host")) {
      // CMake wraps both words of "-include FILE".
      const std::string Wrapped = Value;
      const bool IsPair = Wrapped == "-include" && !Queue.empty() &&
                          Option("-Xclang", "-Xpreprocessor");
      if (Error E = IsPair ? add({Wrapped, Value}, Directory)
                           : add(Wrapped, Directory))
        return E;
    } else if (Option("-I*", "--include-path", "--include-directory")) {
      UserDirectories.push_back(Path());
    } else if (Option("-iquote*")) {
      QuoteDirectories.push_back(Path());
    } else if (Option("-isystem*", "--system-include", "-idirafter*")) {
      SystemDirectories.push_back(Path());
    } else if (Option("-include", "--include", "--pre-include", "-imacros")) {
      ForcedIncludes.push_back(sys::fs::exists(Path()) ? Path() : Value);
    } else if (Option("-D*", "--define-macro")) {
      Macros.push_back("-D" + Value);
    } else if (Option("-U*", "--undefine-macro")) {
      Macros.push_back("-U" + Value);
    } else if (Option("-x*", "--x", "--language")) {
      Language = Value;
    } else if (Option("-std", "--std")) {
      Standard = Value;
    } else if (Option("--rocm-path", "--hip-path")) {
      RocmPath = Path();
    } else if (Option("--default-stream", "-default-stream")) {
      if (Value == "per-thread")
        Others.push_back("-fgpu-default-stream=per-thread");
    } else if (Option("--target", "-target")) {
      Others.push_back("--target=" + Value);
    } else if (Option("--sysroot", "-isysroot*")) {
      Others.push_back("--sysroot=" + Path());
    } else if (Option("--gcc-toolchain")) {
      if (sys::fs::exists(Path()))
        Others.push_back("--gcc-toolchain=" + Path());
    } else if (Option("--gcc-install-dir")) {
      if (sys::fs::exists(Path()))
        Others.push_back("--gcc-install-dir=" + Path());
    } else if (Value = Queue.take(); changesParse(Value)) {
      Others.push_back(Value);
    }
  }
  return Error::success();
}

bool Flags::mentions(StringRef Macro) const {
  return any_of(Macros, [&](StringRef Flag) {
    return Flag.drop_front(2).split('=').first == Macro;
  });
}

} // namespace hiptidy::driver
