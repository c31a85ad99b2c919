#include "tool/driver/Parse.h"
#include "checks/lower/Lower.h"
#include "tool/driver/Compat.h"
#include "tool/driver/Files.h"
#include "tool/driver/Toolchain.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/Attr.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"
#include <set>
#if LLVM_VERSION_MAJOR >= 22
#include "clang/Driver/CreateInvocationFromArgs.h"
#endif

using namespace clang;

namespace hiptidy::driver {
namespace {

Location locate(SourceLocation Loc, const SourceManager &SM) {
  Loc = SM.getFileLoc(Loc);
  const OptionalFileEntryRef File = SM.getFileEntryRefForID(SM.getFileID(Loc));
  if (!File)
    return {};
  return {canonicalPath(File->getName()), SM.getSpellingLineNumber(Loc),
          SM.getSpellingColumnNumber(Loc)};
}

class ErrorCollector final : public DiagnosticConsumer {
public:
  ErrorCollector(const Unit &U, UnitResult &Result) : U(U), Result(Result) {}

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    if (Level < DiagnosticsEngine::Error)
      return;
    SmallString<128> Message;
    Info.FormatDiagnostic(Message);
    Location Where;
    if (Info.getLocation().isValid() && Info.hasSourceManager())
      Where = locate(Info.getLocation(), Info.getSourceManager());
    if (Where.File.empty())
      Where.File = U.Source;
    // Each instantiation of a template repeats its errors.
    if (const auto [Error, IsNew] = Seen.insert({Where, Message.str().str()});
        IsNew)
      Result.Errors.push_back(*Error);
  }

private:
  const Unit &U;
  UnitResult &Result;
  std::set<Problem> Seen;
};

class IncludeObserver final : public PPCallbacks {
public:
  IncludeObserver(const SourceManager &SM, UnitResult &Result)
      : SM(SM), Result(Result) {}

  // A missing header is fatal to Clang, which then instantiates no template.
  bool FileNotFound(StringRef) override { return true; }

  void InclusionDirective(SourceLocation, const clang::Token &, StringRef Name,
                          bool, CharSourceRange NameRange,
                          OptionalFileEntryRef File, StringRef, StringRef,
                          const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    if (!File)
      Result.Missing.push_back({locate(NameRange.getBegin(), SM), Name.str()});
  }

  void LexedFileChanged(FileID ID, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind Kind, FileID,
                        SourceLocation) override {
    const OptionalFileEntryRef File = SM.getFileEntryRefForID(ID);
    if (Reason != LexedFileChangeReason::EnterFile || !File ||
        SrcMgr::isSystem(Kind))
      return;
    VisitOf[ID] = Result.Visits.size();
    Result.Visits.push_back({canonicalPath(File->getName())});
  }

  void SourceRangeSkipped(SourceRange Range, SourceLocation End) override {
    const auto Found = VisitOf.find(SM.getFileID(Range.getBegin()));
    if (Found != VisitOf.end())
      Result.Visits[Found->second].Skipped.push_back(
          {SM.getSpellingLineNumber(Range.getBegin()),
           SM.getSpellingLineNumber(End.isValid() ? End : Range.getEnd())});
  }

private:
  const SourceManager &SM;
  UnitResult &Result;
  llvm::DenseMap<FileID, size_t> VisitOf;
};

class LoweringConsumer final : public ASTConsumer {
public:
  LoweringConsumer(DiagnosticsEngine &Diagnostics,
                   std::optional<ir::Program> &Program)
      : Errors(lower::watchErrors(Diagnostics)), Program(Program) {}

  // Old HIP headers use intrinsics that Clang no longer has, in device
  // functions and in half-precision arithmetic. The analysis needs neither.
  bool shouldSkipFunctionBody(Decl *D) override {
    const SourceManager &SM = D->getASTContext().getSourceManager();
    const FunctionDecl *Function = D->getAsFunction();
    return Function && Function->hasAttr<CUDADeviceAttr>() &&
           SM.isInSystemHeader(D->getLocation()) &&
           (!Function->hasAttr<CUDAHostAttr>() ||
            SM.getFilename(D->getLocation()).ends_with("/amd_hip_fp16.h"));
  }

  void HandleTranslationUnit(ASTContext &Context) override {
    Program = lower::lowerTranslationUnit(Context, *Errors);
  }

private:
  std::shared_ptr<const lower::ErrorLocations> Errors;
  std::optional<ir::Program> &Program;
};

class LoweringAction final : public ASTFrontendAction {
public:
  explicit LoweringAction(UnitResult &Result) : Result(Result) {}

  // In C++20, Clang 22 crashes on a main file that it cannot decode.
  bool BeginSourceFileAction(CompilerInstance &Compiler) override {
    const SourceManager &SM = Compiler.getSourceManager();
    return SM.getBufferOrNone(SM.getMainFileID()).has_value();
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    Compiler.getPreprocessor().addPPCallbacks(
        std::make_unique<IncludeObserver>(Compiler.getSourceManager(), Result));
    return std::make_unique<LoweringConsumer>(Compiler.getDiagnostics(),
                                              Program);
  }

  std::optional<ir::Program> Program;

private:
  UnitResult &Result;
};

} // namespace

static std::shared_ptr<CompilerInvocation>
makeInvocation(const Unit &U, DiagnosticConsumer &Consumer) {
  const std::vector<std::string> Command = clangCommand(U);
  const auto Arguments = llvm::to_vector(
      llvm::map_range(Command, std::mem_fn(&std::string::c_str)));
  CreateInvocationOptions Options;
  Options.Diags = makeDiagnostics(Consumer);
  return createInvocation(Arguments, Options);
}

static IntrusiveRefCntPtr<llvm::vfs::FileSystem> makeFileSystem(const Unit &U) {
  auto Generated = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  for (const auto &[Name, Header] : U.Inferred.Generated)
    Generated->addFile(joinPath(GeneratedDirectory, Name), 0,
                       llvm::MemoryBuffer::getMemBuffer(Header.Text));
  auto Both = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(
      llvm::vfs::getRealFileSystem());
  Both->pushOverlay(Generated);
  return Both;
}

std::optional<ir::Program> parseUnit(const Unit &U, UnitResult &Result) {
  Result.Inferred = U.Inferred;
  ErrorCollector Errors(U, Result);
  std::shared_ptr<CompilerInvocation> Invocation = makeInvocation(U, Errors);
  if (!Invocation) {
    Result.Errors.push_back({{U.Source}, "Clang does not accept its flags"});
    return std::nullopt;
  }
  Invocation->getFrontendOpts().SkipFunctionBodies = true;
  // This would print "N errors generated".
  Invocation->getDiagnosticOpts().ShowCarets = false;

#if LLVM_VERSION_MAJOR >= 22
  CompilerInstance Compiler(std::move(Invocation));
  Compiler.createVirtualFileSystem(makeFileSystem(U));
  Compiler.createDiagnostics(&Errors, /*ShouldOwnClient=*/false);
#else
  CompilerInstance Compiler;
  Compiler.setInvocation(std::move(Invocation));
  Compiler.createDiagnostics(&Errors, /*ShouldOwnClient=*/false);
  Compiler.createFileManager(makeFileSystem(U));
#endif
  LoweringAction Action(Result);
  Compiler.ExecuteAction(Action);
  return std::move(Action.Program);
}

ArrayRef<std::string> standardDirectories() {
  static const std::vector<std::string> Directories = [] {
    Unit Empty{"/dev/null"};
    Empty.Given.Language = "c++";
    IgnoringDiagConsumer Ignore;
    std::vector<std::string> Found;
    if (const auto Invocation = makeInvocation(Empty, Ignore))
      for (const auto &Entry : Invocation->getHeaderSearchOpts().UserEntries)
        Found.push_back(Entry.Path);
    return Found;
  }();
  return Directories;
}

} // namespace hiptidy::driver
