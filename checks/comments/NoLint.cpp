#include "checks/comments/NoLint.h"
#include "checks/comments/Compat.h"
#include "clang-tidy/NoLintDirectiveHandler.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Tooling/Core/Diagnostic.h"

using namespace clang;

namespace hiptidy {
namespace {

/// clang-tidy's handler works only on a diagnostic that is being emitted, so
/// each query emits a dummy warning.
class TidyNoLint final : public NoLint, DiagnosticConsumer {
public:
  explicit TidyNoLint(IntrusiveRefCntPtr<llvm::vfs::FileSystem> System)
      : Files({}, std::move(System)) {}

  bool silences(const Location &Where, StringRef Name) override {
    const OptionalFileEntryRef File = Files.getOptionalFileRef(Where.File);
    if (!File || !Where.Line)
      return false;
    const FileID ID = Sources.getOrCreateFileID(*File, SrcMgr::C_User);
    Check = Name;
    Silenced = false;
    Engine->Report(
        Sources.translateLineCol(ID, Where.Line, std::max(Where.Column, 1u)),
        Engine->getCustomDiagID(DiagnosticsEngine::Warning, "finding"));
    for (const tooling::Diagnostic &Error : std::exchange(Unmatched, {})) {
      const unsigned Offset = Error.Message.FileOffset;
      Errors.push_back({{Where.File, Sources.getLineNumber(ID, Offset),
                         Sources.getColumnNumber(ID, Offset)},
                        Error.Message.Message});
    }
    return Silenced;
  }

private:
  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    if (Level == DiagnosticsEngine::Warning)
      Silenced = Handler.shouldSuppress(Level, Info, Check, Unmatched,
                                        /*AllowIO=*/true,
                                        /*EnableNoLintBlocks=*/true);
  }

  IntrusiveRefCntPtr<DiagnosticsEngine> Engine = makeDiagnostics(*this);
  FileManager Files;
  SourceManager Sources{*Engine, Files};
  tidy::NoLintDirectiveHandler Handler;
  StringRef Check;
  bool Silenced = false;
  SmallVector<tooling::Diagnostic, 0> Unmatched;
};

} // namespace

std::unique_ptr<NoLint>
NoLint::create(IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files) {
  return std::make_unique<TidyNoLint>(std::move(Files));
}

} // namespace hiptidy
