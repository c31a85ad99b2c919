#include "tool/project/UnitFlags.h"
#include "tool/project/Toolchain.h"
#include "tool/support/Files.h"

using namespace llvm;

namespace hiptidy::driver {

/// Host code parses as HIP too, so that is the language unless the build says
/// that the file is plain C++.
static StringRef chooseLanguage(const Unit &U, const CompileCommand *Command) {
  const StringRef Asked = U.Given.Language;
  const FileKind Kind = kindOf(U.Source);
  if (is_contained({"hip", "cuda", "cu"}, Asked))
    return "hip";
  if (Kind == FileKind::C)
    return Asked == "c++" ? "c++" : "c";
  if (Kind == FileKind::Cxx &&
      (Asked == "c++" ||
       (U.Origin == CommandOrigin::Exact && Command->Compiler == Dialect::Gcc)))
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
  std::vector<CompileCommand> Layers = S.FlagsBefore;
  if (Command)
    Layers.push_back(*Command);
  append_range(Layers, S.FlagsAfter);
  Layers.push_back({currentDirectory().str(), ExtraFlags,
                    is_contained(ExtraFlags, "--driver-mode=cl")
                        ? Dialect::Cl
                        : Dialect::Clang});

  Unit U{.Source = File.str(),
         .Origin = Origin,
         .Checks = S.Checks,
         .Models = S.Models};
  for (const CompileCommand &Layer : Layers)
    if (Error E = U.Given.add(Layer))
      return E;
  if (Error E = requireHipHeaders(U.Given))
    return E;
  U.Given.Language = chooseLanguage(U, Command);

  const IncludeFacts Facts = followIncludes(U, W);
  const FileKind Kind = kindOf(File);
  // nvcc includes the runtime unasked, and a header may count on its includer.
  if (!Facts.IncludesHip &&
      (File.ends_with(".cu") || (Kind == FileKind::Header && U.UsesHip)))
    U.Inferred.ForcedIncludes.push_back("cuda_runtime.h");
  U.UsesHip |= Kind == FileKind::Gpu;

  if (Origin != CommandOrigin::Exact || Command->Compiler == Dialect::Nvcc)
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
