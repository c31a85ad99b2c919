// The clang-tidy module. Its checks share one analysis of each file.

#include "checks/comments/NoLint.h"
#include "checks/diagnostics/Grouping.h"
#include "checks/lower/Lower.h"
#include "checks/models/ModelSet.h"
#include "checks/run/Analysis.h"
#include "checks/run/Validation.h"
#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyModule.h"
#include "llvm/Config/llvm-config.h"
#if LLVM_VERSION_MAJOR < 22
#include "clang-tidy/ClangTidyModuleRegistry.h"
#endif
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/Path.h"

using namespace clang;
using namespace llvm;

namespace hiptidy {
namespace {

/// Lives as long as the checks of one file, which clang-tidy makes anew each
/// time.
struct SharedAnalysis {
  std::vector<EnabledCheck> Checks;
  std::shared_ptr<const lower::ErrorLocations> Errors;
  models::ModelSet Models;
  std::optional<Report> Result;

  static std::shared_ptr<SharedAnalysis> get() {
    thread_local std::weak_ptr<SharedAnalysis> Current;
    std::shared_ptr<SharedAnalysis> Shared = Current.lock();
    if (!Shared || Shared->Result)
      Current = Shared = std::make_shared<SharedAnalysis>();
    return Shared;
  }

  const Report &run(ASTContext &Context) {
    if (Result)
      return *Result;
    Result =
        analyse(lower::lowerTranslationUnit(Context, *Errors, Models), Checks);
    // clang-tidy sees the NOLINT comments only at the place of a whole group.
    const auto Comments = NoLint::create(
        &Context.getSourceManager().getFileManager().getVirtualFileSystem());
    erase_if(Result->Findings, [&](const Finding &F) {
      return F.Grid.Line && Comments->silences(F);
    });
    Result->Findings = groupByGrid(std::move(Result->Findings));
    // These are about the analysis, and belong to no check that could be
    // disabled.
    for (const Gap &G : Result->Gaps)
      errs() << G.Where.File << ':' << G.Where.Line << ':' << G.Where.Column
             << ": hip-tidy: " << G.Message << '\n';
    return *Result;
  }
};

class HipCheck : public tidy::ClangTidyCheck {
public:
  HipCheck(const Check &Which, tidy::ClangTidyContext *Context)
      : ClangTidyCheck(Which.Name, Context), Enabled{&Which, {}},
        ModelFiles(Context->getOptions()
                       .CheckOptions.lookup(models::ModelsKey)
                       .Value) {
    validate(Context->getOptions());
    // validate() has reported the values that are wrong.
    for (const OptionKey &Key : hiptidy::Options::keys())
      consumeError(Enabled.Settings.set(Key.Name, written(Key)));
  }

  void storeOptions(tidy::ClangTidyOptions::OptionMap &Map) override {
    for (const OptionKey &Key : hiptidy::Options::keys())
      Options.store(Map, Key.Name, written(Key));
  }

  void registerMatchers(ast_matchers::MatchFinder *Finder) override {
    Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
  }

  void registerPPCallbacks(const SourceManager &SM, Preprocessor *PP,
                           Preprocessor *) override {
    Shared = SharedAnalysis::get();
    Shared->Checks.push_back(Enabled);
    if (Shared->Errors)
      return;
    readModels(SM);
    Shared->Errors = lower::watchErrors(PP->getDiagnostics());
  }

  void check(const ast_matchers::MatchFinder::MatchResult &Match) override {
    const SourceManager &SM = *Match.SourceManager;
    auto Translate = [&](const Location &Where) {
      const OptionalFileEntryRef File =
          SM.getFileManager().getOptionalFileRef(Where.File);
      return File ? SM.translateFileLineCol(*File, Where.Line, Where.Column)
                  : SourceLocation();
    };
    for (const Finding &F : Shared->run(*Match.Context).Findings) {
      if (F.Check != Enabled.Which->Name)
        continue;
      SmallVector<FixItHint> Hints;
      for (const Edit &E : F.Fix)
        if (const SourceLocation Start = Translate(E.Where);
            Start.isValid() &&
            StringRef(SM.getCharacterData(Start)).starts_with(E.Old))
          Hints.push_back(FixItHint::CreateReplacement(
              CharSourceRange::getCharRange(
                  Start, Start.getLocWithOffset(E.Old.size())),
              E.New));
      if (Hints.size() != F.Fix.size())
        Hints.clear();
      diag(Translate(F.Where), "%0") << F.Message << Hints;
      for (const Note &N : F.Notes)
        diag(Translate(N.Where), "%0", DiagnosticIDs::Note) << N.Message;
    }
  }

private:
  void readModels(const SourceManager &SM) const {
    SmallString<256> Source(
        SM.getFilename(SM.getLocForStartOfFile(SM.getMainFileID())));
    SM.getFileManager().makeAbsolutePath(Source);
    for (const std::string &Path :
         models::findModelFiles(ModelFiles, sys::path::parent_path(Source))) {
      const auto Text = MemoryBuffer::getFile(Path);
      if (Error E = Text ? Shared->Models.add(Path, (*Text)->getBuffer())
                         : createFileError(Path, Text.getError()))
        configurationDiag("%0", DiagnosticIDs::Error) << toString(std::move(E));
    }
  }

  /// Every check does this, and clang-tidy shows each message once.
  void validate(const tidy::ClangTidyOptions &Given) const {
    const auto Warn = [&](const Twine &Text) {
      configurationDiag("%0") << Text.str();
    };
    const auto Report = [&](Error Problem) {
      if (Problem)
        configurationDiag("%0", DiagnosticIDs::Error)
            << toString(std::move(Problem));
    };
    Report(validateChecks(Given.Checks.value_or(""), Warn));
    for (const auto &Option : Given.CheckOptions)
      Report(validateOption(Option.first(), Option.second.Value, Warn));
  }

  StringRef written(const OptionKey &Key) const {
    return Options.getLocalOrGlobal(Key.Name, Key.Default);
  }

  EnabledCheck Enabled;
  std::string ModelFiles;
  std::shared_ptr<SharedAnalysis> Shared;
};

class HipModule : public tidy::ClangTidyModule {
public:
  void addCheckFactories(tidy::ClangTidyCheckFactories &Factories) override {
    for (const Check &Which : allChecks())
      Factories.registerCheckFactory(
          Which.Name, [&Which](StringRef, tidy::ClangTidyContext *Context) {
            return std::make_unique<HipCheck>(Which, Context);
          });
  }
};

const tidy::ClangTidyModuleRegistry::Add<HipModule>
    Registration("hip-module",
                 "Finds mistakes on the host side of HIP programs.");

} // namespace
} // namespace hiptidy
