#include "tool/frontend/Parse.h"
#include "checks/lower/Lower.h"
#include "checks/lower/Recognise.h"
#include "checks/models/ModelSet.h"
#include "tool/cache/Dependencies.h"
#include "tool/frontend/Instantiation.h"
#include "tool/frontend/Listeners.h"
#include "tool/project/Invocation.h"
#include "tool/project/Toolchain.h"
#include "clang/AST/Attr.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Serialization/ASTReader.h"
#include "clang/Serialization/ASTWriter.h"
using namespace clang;

namespace hiptidy::driver {
namespace {

/// The paths of the prefix header and its PCH, which exist only in memory.
constexpr llvm::StringLiteral PrefixSource = "/hip-tidy-prefix/prefix.h",
                              PrefixOutput = "/hip-tidy-prefix/prefix.pch";

class PrefixWriter final : public PCHGenerator {
public:
  // Without timestamps, since it is contents that the cache compares.
  PrefixWriter(CompilerInstance &Compiler, Prefix &Output)
      : PCHGenerator(Compiler.getPreprocessor(), Compiler.getModuleCache(),
                     PrefixOutput, "", std::make_shared<PCHBuffer>(),
#if LLVM_VERSION_MAJOR >= 21
                     Compiler.getCodeGenOpts(),
#endif
                     Compiler.getFrontendOpts().ModuleFileExtensions,
                     /*AllowASTWithErrors=*/false, /*IncludeTimestamps=*/false),
        Output(Output) {
  }

  void HandleTranslationUnit(ASTContext &Context) override {
    PCHGenerator::HandleTranslationUnit(Context);
    if (!hasEmittedPCH() || !Output.Parsed.Errors.empty())
      return;
    Output.Precompiled.assign(getPCH().data(), getPCH().size());
    noteOwnDeclarations(Context.getTranslationUnitDecl());
  }

private:
  void noteOwnDeclarations(const DeclContext *Scope) {
    for (const Decl *D : Scope->decls()) {
      const auto *Function = dyn_cast<FunctionDecl>(D);
      if (lower::isSystem(D) ||
          (Function && !Function->doesThisDeclarationHaveABody()))
        continue;
      if (isa<NamespaceDecl, LinkageSpecDecl>(D))
        noteOwnDeclarations(cast<DeclContext>(D));
      else
        Output.OwnDeclarations.push_back(
            getWriter().getDeclID(D).getRawValue());
    }
  }

  Prefix &Output;
};

/// Lowers a file, or precompiles a prefix.
class Action final : public ASTFrontendAction {
public:
  Action(UnitResult &Result, const ParseSettings &How,
         const models::ModelSet &Models)
      : Result(Result), IsLazy(How.IsLazy), Start(How.Start), Models(&Models) {}
  explicit Action(Prefix &Output) : Result(Output.Parsed), Output(&Output) {}

  // Clang instantiates nothing at the end of a prefix.
  TranslationUnitKind getTranslationUnitKind() override {
    return IsLazy ? TU_Prefix : TU_Complete;
  }

  // In C++20, Clang 22 crashes on a main file that it cannot decode.
  bool BeginSourceFileAction(CompilerInstance &Compiler) override {
    const SourceManager &SM = Compiler.getSourceManager();
    return SM.getBufferOrNone(SM.getMainFileID()).has_value();
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    Compiler.getPreprocessor().addPPCallbacks(std::make_unique<IncludeRecorder>(
        Compiler.getSourceManager(), Result, SearchedNames));
    Errors = lower::watchErrors(Compiler.getDiagnostics());
    std::vector<std::unique_ptr<ASTConsumer>> Consumers;
    Consumers.push_back(std::make_unique<Consumer>(*this));
    if (!Output)
      return std::move(Consumers.front());
    Consumers.push_back(std::make_unique<PrefixWriter>(Compiler, *Output));
    return std::make_unique<MultiplexConsumer>(std::move(Consumers));
  }

  std::optional<ir::Program> Program;
  std::set<std::string> SearchedNames;

private:
  struct Consumer final : ASTConsumer {
    explicit Consumer(Action &Owner) : Owner(Owner) {}
    bool shouldSkipFunctionBody(Decl *D) override {
      return D->getAsFunction() && Owner.skips(D->getAsFunction());
    }
    void HandleTranslationUnit(ASTContext &Context) override {
      Owner.finish(Context);
    }
    Action &Owner;
  };

  // Old HIP headers use intrinsics that Clang no longer has, in device
  // functions and in half-precision arithmetic. So those are always skipped.
  bool skips(const FunctionDecl *D) const {
    return (IsLazy || D->hasAttr<CUDADeviceAttr>()) && lower::ignoresBody(D);
  }

  std::vector<const Decl *> topLevel(const TranslationUnitDecl &File) const {
    if (!Start)
      return {File.decls_begin(), File.decls_end()};
    ASTReader &Reader = *getCompilerInstance().getASTReader();
    auto &Module = Reader.getModuleManager().getPrimaryModule();
    std::vector<const Decl *> Found;
    Found.reserve(Start->OwnDeclarations.size());
    for (const uint64_t Id : Start->OwnDeclarations)
      Found.push_back(
          Reader.GetLocalDecl(Module, LocalDeclID::get(Reader, Module, Id)));
    llvm::copy_if(File.noload_decls(), std::back_inserter(Found),
                  [](const Decl *D) { return !D->isFromASTFile(); });
    return Found;
  }

  void finish(ASTContext &Context) {
    Sema &S = getCompilerInstance().getSema();
    if (IsLazy)
      instantiateHostCode(S);
    const auto Instantiate = [&](const NamedDecl *D) {
      if (IsLazy)
        instantiate(S, D);
    };
    if (!Output)
      Program = lower::lowerTranslationUnit(
          Context, *Errors, *Models, Instantiate,
          topLevel(*Context.getTranslationUnitDecl()));
  }

  UnitResult &Result;
  bool IsLazy = true;
  const Prefix *Start = nullptr;
  const models::ModelSet *Models = nullptr;
  Prefix *Output = nullptr;
  std::shared_ptr<const lower::ErrorLocations> Errors;
};

} // namespace

static IntrusiveRefCntPtr<llvm::vfs::FileSystem>
makeFileSystem(const Unit &U, RecordingFileSystem &Real, const Prefix *Start) {
  using llvm::MemoryBuffer;
  auto Made = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  for (const auto &[Name, Header] : U.Inferred.Generated)
    Made->addFile(joinPath(GeneratedDirectory, Name), 0,
                  MemoryBuffer::getMemBuffer(Header.Text));
  if (Start) {
    Made->addFile(
        PrefixSource, 0,
        MemoryBuffer::getMemBufferCopy(llvm::join(Start->Lines, "\n")));
    Made->addFile(PrefixOutput, 0,
                  MemoryBuffer::getMemBuffer(Start->Precompiled));
  }
  auto Both = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(&Real);
  Both->pushOverlay(Made);
  return Both;
}

static void run(Action &What, const Unit &U, RecordingFileSystem &Real,
                const Prefix *Start, UnitResult &Result) {
  Result.Inferred = U.Inferred;
  ErrorCollector Errors(U, Result);
  const auto Files = makeFileSystem(U, Real, Start);
  std::shared_ptr<CompilerInvocation> Invocation =
      makeInvocation(U, Errors, Files);
  if (!Invocation) {
    Result.Errors.push_back({{U.Source}, "Clang does not accept its flags"});
    return;
  }
  Invocation->getFrontendOpts().SkipFunctionBodies = true;
  for (const auto &[File, Text] : U.EditedFiles)
    Invocation->getPreprocessorOpts().addRemappedFile(
        File, llvm::MemoryBuffer::getMemBuffer(Text, File).release());
  // This would print "N errors generated".
  Invocation->getDiagnosticOpts().ShowCarets = false;
  if (Start && !Start->Precompiled.empty()) {
    // The flags have had their effect in the prefix, which is known to be
    // valid.
    PreprocessorOptions &Options = Invocation->getPreprocessorOpts();
    Options.ImplicitPCHInclude = PrefixOutput;
    Options.DisablePCHOrModuleValidation = DisableValidationForModuleKind::PCH;
    Options.Macros.clear();
    Options.Includes.clear();
  }

#if LLVM_VERSION_MAJOR >= 22
  CompilerInstance Compiler(std::move(Invocation));
  Compiler.createVirtualFileSystem(Files);
  Compiler.createDiagnostics(&Errors, /*ShouldOwnClient=*/false);
#else
  CompilerInstance Compiler;
  Compiler.setInvocation(std::move(Invocation));
  Compiler.createDiagnostics(&Errors, /*ShouldOwnClient=*/false);
  Compiler.createFileManager(Files);
#endif
  Compiler.ExecuteAction(What);
}

std::optional<ir::Program> parseUnit(const Unit &U, const ParseSettings &How,
                                     UnitResult &Result) {
  if (How.Start) {
    Result.Missing = How.Start->Parsed.Missing;
    Result.Inclusions = How.Start->Parsed.Inclusions;
    How.Files.include(How.Start->Parsed.Dependencies);
  }
  Action Lower(Result, How, *U.Models);
  run(Lower, U, How.Files, How.Start, Result);
  return std::move(Lower.Program);
}

Prefix precompile(const Unit &Model, std::vector<std::string> Lines,
                  RecordingFileSystem &Files) {
  Prefix Made{std::move(Lines)};
  Action Precompile(Made);
  run(Precompile,
      {.Source = PrefixSource.str(),
       .Given = Model.Given,
       .Inferred = Model.Inferred},
      Files, &Made, Made.Parsed);
  llvm::erase_if(Made.Parsed.Inclusions,
                 [](const Inclusion &V) { return V.File == PrefixSource; });
  Made.Parsed.Dependencies = Files.pack();
  Made.SearchedNames.assign(Precompile.SearchedNames.begin(),
                            Precompile.SearchedNames.end());
  return Made;
}

} // namespace hiptidy::driver
