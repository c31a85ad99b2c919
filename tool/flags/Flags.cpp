#include "tool/flags/Flags.h"
#include "tool/flags/Arguments.h"
#include "tool/support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Option/OptTable.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

#if LLVM_VERSION_MAJOR >= 22
#include "clang/Options/Options.h"
using clang::getDriverOptTable;
using namespace clang::options;
#else
#include "clang/Driver/Options.h"
using clang::driver::getDriverOptTable;
using namespace clang::driver::options;
#endif

using namespace llvm;

namespace hiptidy::driver {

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
      "fopenmp=lib(omp|gomp|iomp5)|"
      "fgpu-default-stream=(legacy|per-thread)|stdlib=lib(std)?c\\+\\+|"
      "m(no-)?(s?sse[0-9.]*|avx2?|avx512(f|bw|cd|dq|vl)|f16c|fma|bmi2?)|"
      "march=(native|x86-64(-v[234])?)|O[0-3sz]?|pthread|nostdinc(\\+\\+)?)$");
  return Kept.match(Flag);
}

/// Adds one option that Clang's table has read.
static void addOption(const opt::Arg &A, const CompileCommand &Command,
                      Flags &Out) {
  StringRef Value = A.getNumValues() ? StringRef(A.getValue()).trim() : "";
  // nvcc allows "-D=NAME".
  Value.consume_front("=");
  const auto Path = [&] { return Command.resolve(Value); };
  switch (A.getOption().getID()) {
  case OPT_I:
    return Out.UserDirectories.push_back(Path());
  case OPT_iquote:
    return Out.QuoteDirectories.push_back(Path());
  case OPT_isystem:
  case OPT_cxx_isystem:
  case OPT_idirafter:
  case OPT__SLASH_imsvc:
    return Out.SystemDirectories.push_back(Path());
  case OPT_include:
  case OPT_imacros:
    return Out.ForcedIncludes.push_back(sys::fs::exists(Path()) ? Path()
                                                                : Value.str());
  case OPT_D: {
    std::string &Flag = Out.Macros.emplace_back(("-D" + Value).str());
    // cl takes "NAME#VALUE" for "NAME=VALUE".
    if (const size_t At = Flag.find_first_of("#=");
        At != std::string::npos && Command.Compiler == Dialect::Cl)
      Flag[At] = '=';
    return;
  }
  case OPT_U:
    return Out.Macros.push_back(("-U" + Value).str());
  case OPT_x:
    Out.Language = Value;
    return;
  case OPT_std_EQ:
  case OPT__SLASH_std:
    Out.Standard =
        is_contained({"c++latest", "c++23preview"}, Value) ? "c++23" : Value;
    return;
  case OPT_rocm_path_EQ:
  case OPT_hip_path_EQ:
    Out.RocmPath = Path();
    return;
  case OPT_target:
    return Out.Others.push_back(("--target=" + Value).str());
  case OPT__sysroot_EQ:
  case OPT_isysroot:
    return Out.Others.push_back("--sysroot=" + Path());
  case OPT_gcc_toolchain:
  case OPT_gcc_install_dir_EQ:
    if (sys::fs::exists(Path()))
      Out.Others.push_back((A.getSpelling() + Path()).str());
    return;
  default:
    if (std::string Flag = (A.getSpelling() + Value).str(); changesParse(Flag))
      Out.Others.push_back(std::move(Flag));
    else if (any_of(ArrayRef<ID>{OPT_I_Group, OPT_clang_i_Group, OPT_config,
                                 OPT_specs_EQ, OPT_undef, OPT_m32},
                    [&](ID Kind) { return A.getOption().matches(Kind); }))
      Out.Warnings.push_back(
          "the flag '" + A.getSpelling().str() +
          "' is ignored, though it may change what is compiled");
  }
}

Error Flags::add(const CompileCommand &Command) {
  Expected<std::vector<std::string>> Words = expandArguments(Command);
  if (!Words)
    return Words.takeError();
  const auto Mentions = [&](StringRef Text) {
    return any_of(*Words, [&](StringRef Word) { return Word.contains(Text); });
  };
  if (!Command.Source.empty() && !Mentions(sys::path::filename(Command.Source)))
    Warnings.emplace_back("a compile command does not name the file that it is "
                          "for, so flags may be missing");
  if (Mentions("\u00A0"))
    Warnings.emplace_back(
        "a flag holds a no-break space, which does not separate flags");
  const auto Pointers =
      to_vector(map_range(*Words, std::mem_fn(&std::string::c_str)));
  unsigned MissingIndex = 0, MissingCount = 0;
  const opt::InputArgList Parsed = getDriverOptTable().ParseArgs(
      Pointers, MissingIndex, MissingCount,
      opt::Visibility(Command.Compiler == Dialect::Cl ? CLOption
                                                      : ClangOption));
  if (MissingCount)
    return createStringError("the flag '" + (*Words)[MissingIndex] +
                             "' lacks its value");

  static const Regex SeveralFlags("^-[^[:space:]\"']+[[:space:]]+-[DUI]");
  static const Regex ClFlag("^/[DUI][^/.]+$");
  // The driver puts the flags that it hands on after its own.
  CompileCommand Forwarded{
      Command.Directory, {}, Dialect::Clang, Command.IsFromWindows};
  for (const opt::Arg *A : Parsed) {
    if (const std::string &Word = (*Words)[A->getIndex()];
        SeveralFlags.match(Word))
      Warnings.push_back("'" + Word +
                         "' is read as one flag; write each flag by itself");
    switch (A->getOption().getID()) {
    case OPT_Wp_COMMA:
    case OPT_Xpreprocessor:
    case OPT_Xclang:
    case OPT_Xarch_host:
    case OPT__SLASH_clang:
      append_range(Forwarded.Arguments, A->getValues());
      break;
    case OPT_INPUT:
      if (ClFlag.match(A->getValue()))
        Warnings.push_back("'" + std::string(A->getValue()) +
                           "' is ignored, since only cl reads it as a flag");
      break;
    case OPT_include_pch:
      // CMake names the header that it has precompiled too.
      if (Parsed.hasArg(OPT_include))
        break;
      [[fallthrough]];
    default:
      addOption(*A, Command, *this);
    }
  }
  return Forwarded.Arguments.empty() ? Error::success() : add(Forwarded);
}

bool Flags::mentions(StringRef Macro) const {
  return any_of(Macros, [&](StringRef Flag) {
    return Flag.drop_front(2).split('=').first == Macro;
  });
}

} // namespace hiptidy::driver
