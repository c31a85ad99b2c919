// Records the errors and the inclusions of a parse.

#ifndef HIP_TIDY_TOOL_FRONTEND_LISTENERS_H
#define HIP_TIDY_TOOL_FRONTEND_LISTENERS_H

#include "tool/project/Unit.h"
#include "tool/support/Files.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/PPCallbacks.h"
#include <set>

namespace hiptidy::driver {

inline Location locate(clang::SourceLocation Loc,
                       const clang::SourceManager &SM) {
  Loc = SM.getFileLoc(Loc);
  const clang::OptionalFileEntryRef File =
      SM.getFileEntryRefForID(SM.getFileID(Loc));
  if (!File)
    return {};
  return {canonicalPath(File->getName()), SM.getSpellingLineNumber(Loc),
          SM.getSpellingColumnNumber(Loc)};
}

class ErrorCollector final : public clang::DiagnosticConsumer {
public:
  ErrorCollector(const Unit &U, UnitResult &Result) : U(U), Result(Result) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override {
    if (Level < clang::DiagnosticsEngine::Error)
      return;
    llvm::SmallString<128> Message;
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

class IncludeRecorder final : public clang::PPCallbacks {
public:
  IncludeRecorder(const clang::SourceManager &SM, UnitResult &Result,
                  std::set<std::string> &SearchedNames)
      : SM(SM), Result(Result), SearchedNames(SearchedNames) {}

  // A missing header is fatal to Clang, which then instantiates no template.
  bool FileNotFound(llvm::StringRef) override { return true; }

  void InclusionDirective(clang::SourceLocation, const clang::Token &,
                          llvm::StringRef Name, bool,
                          clang::CharSourceRange NameRange,
                          clang::OptionalFileEntryRef File, llvm::StringRef,
                          llvm::StringRef, const clang::Module *, bool,
                          clang::SrcMgr::CharacteristicKind) override {
    SearchedNames.emplace(Name);
    if (!File)
      Result.Missing.push_back({locate(NameRange.getBegin(), SM), Name.str()});
  }

  void HasInclude(clang::SourceLocation, llvm::StringRef Name, bool,
                  clang::OptionalFileEntryRef,
                  clang::SrcMgr::CharacteristicKind) override {
    SearchedNames.emplace(Name);
  }

  void LexedFileChanged(clang::FileID ID, LexedFileChangeReason Reason,
                        clang::SrcMgr::CharacteristicKind Kind, clang::FileID,
                        clang::SourceLocation) override {
    const clang::OptionalFileEntryRef File = SM.getFileEntryRefForID(ID);
    if (Reason != LexedFileChangeReason::EnterFile || !File ||
        clang::SrcMgr::isSystem(Kind))
      return;
    InclusionOf[ID] = Result.Inclusions.size();
    Result.Inclusions.push_back({canonicalPath(File->getName())});
  }

  void SourceRangeSkipped(clang::SourceRange Range,
                          clang::SourceLocation End) override {
    const auto Found = InclusionOf.find(SM.getFileID(Range.getBegin()));
    if (Found != InclusionOf.end())
      Result.Inclusions[Found->second].Skipped.push_back(
          {SM.getSpellingLineNumber(Range.getBegin()),
           SM.getSpellingLineNumber(End.isValid() ? End : Range.getEnd())});
  }

private:
  const clang::SourceManager &SM;
  UnitResult &Result;
  std::set<std::string> &SearchedNames;
  llvm::DenseMap<clang::FileID, size_t> InclusionOf;
};

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_FRONTEND_LISTENERS_H
