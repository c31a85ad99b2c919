#include "tool/driver/UnitFlags.h"
#include "tool/driver/Files.h"
#include "tool/driver/Toolchain.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace hiptidy::driver {

/// Whether the compiler of \p Command, behind any launcher, matches \p Name.
static bool isCompiledBy(const CompileCommand &Command, const Regex &Name) {
  for (const StringRef Word : Command.Arguments) {
    if (Word.starts_with("-"))
      break;
    if (Name.match(sys::path::filename(Word)))
      return true;
  }
  return false;
}

/// Host code parses as HIP too, so that is the language unless the build says
/// that the file is plain C++.
static StringRef chooseLanguage(const Unit &U, const CompileCommand *Command) {
  static const Regex Gcc("(^|-)(g\\+\\+|gcc)(-[0-9.]+)?$");
  const StringRef Asked = U.Given.Language;
  const FileKind Kind = kindOf(U.Source);
  if (is_contained({"hip", "cuda", "cu"}, Asked))
    return "hip";
  if (Kind == FileKind::C)
    return Asked == "c++" ? "c++" : "c";
  if (Kind == FileKind::Cxx &&
      (Asked == "c++" ||
       (U.Origin == CommandOrigin::Exact && isCompiledBy(*Command, Gcc))))
    return "c++";
  return "hip";
}

static void inferDefinitions(Unit &U, ArrayRef<std::string> Definitions) {
  for (const std::string &Definition : Definitions) {
    const StringRef Name = StringRef(Definition).split('=').first;
    if (!U.Given.mentions(Name) &&
        none_of(U.Inferred.Definitions, [&](StringRef Known) {
          return Known.split('=').first == Name;
        }))
      U.Inferred.Definitions.push_back(Definition);
  }
}

Expected<Unit> makeUnit(StringRef File, const CompileCommand *Command,
                        CommandOrigin Origin, const Settings &S,
                        ArrayRef<std::string> ExtraFlags, Workspace &W) {
  std::vector<Settings::ExtraFlags> Layers = S.FlagsBefore;
  if (Command)
    Layers.push_back({Command->Directory, Command->Arguments});
  append_range(Layers, S.FlagsAfter);
  Layers.push_back({currentDirectory().str(), ExtraFlags});

  Unit U{.Source = File.str(), .Origin = Origin, .Checks = S.Checks};
  for (const auto &[Directory, Arguments] : Layers)
    if (Error E = U.Given.add(Arguments, Directory))
      return E;
  if (Error E = requireHipHeaders(U.Given))
    return E;
  U.Given.Language = chooseLanguage(U, Command);

  const IncludeFacts Facts = followIncludes(U, W);
  const FileKind Kind = kindOf(File);
  // nvcc includes the runtime unasked, and a header may count on its includer.
  if (!Facts.IncludesRuntime &&
      (File.ends_with(".cu") || (Kind == FileKind::Header && U.UsesHip)))
    U.Inferred.ForcedIncludes.push_back("cuda_runtime.h");
  U.UsesHip |= Kind == FileKind::Gpu;

  static const Regex Nvcc("^nvcc");
  if (Origin != CommandOrigin::Exact || isCompiledBy(*Command, Nvcc))
    inferDefinitions(U, Facts.HipSwitches);
  if (!Command) {
    const BuildHints &Hints = W.hintsFor(File);
    inferDefinitions(U, Hints.definitionsFor(File));
    if (is_contained({20u, 23u, 26u}, Hints.Standard) &&
        U.Given.Standard.empty())
      U.Inferred.Standard = "gnu++" + std::to_string(Hints.Standard);
  }
  return U;
}

} // namespace hiptidy::driver
