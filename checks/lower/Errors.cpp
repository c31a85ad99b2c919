#include "checks/lower/Compat.h"
#include "checks/lower/Lower.h"
#include "clang/Basic/Diagnostic.h"

using namespace clang;

namespace hiptidy::lower {
namespace {

class ErrorWatcher : public DiagnosticConsumer {
public:
  explicit ErrorWatcher(DiagnosticsEngine &Diagnostics)
      : Next(*Diagnostics.getClient()), Owned(Diagnostics.takeClient()) {
    NumErrors = Next.getNumErrors();
    NumWarnings = Next.getNumWarnings();
  }

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    // A warning leaves the AST whole, even when it counts as an error.
    if (Level >= DiagnosticsEngine::Error && !isWarning(Info))
      Errors->push_back(Info.getLocation());
    Next.HandleDiagnostic(Level, Info);
    NumErrors = Next.getNumErrors();
    NumWarnings = Next.getNumWarnings();
  }
  void BeginSourceFile(const LangOptions &Language,
                       const Preprocessor *PP) override {
    Next.BeginSourceFile(Language, PP);
  }
  void EndSourceFile() override { Next.EndSourceFile(); }
  void finish() override { Next.finish(); }

  std::shared_ptr<ErrorLocations> Errors = std::make_shared<ErrorLocations>();

private:
  DiagnosticConsumer &Next;
  std::unique_ptr<DiagnosticConsumer> Owned;
};

} // namespace

std::shared_ptr<const ErrorLocations>
watchErrors(DiagnosticsEngine &Diagnostics) {
  auto Watcher = std::make_unique<ErrorWatcher>(Diagnostics);
  std::shared_ptr<const ErrorLocations> Errors = Watcher->Errors;
  Diagnostics.setClient(Watcher.release(), /*ShouldOwnClient=*/true);
  return Errors;
}

} // namespace hiptidy::lower
