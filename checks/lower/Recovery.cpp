// Lowers a body that has compile errors. A statement that Clang has marked or
// dropped becomes a call of unseen code, which is given the variables that the
// statement names.

#include "checks/lower/BodyBuilder.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using namespace llvm;

namespace hiptidy::lower {

static bool isMarked(const Stmt *S) {
  if (const auto *Decls = dyn_cast<DeclStmt>(S))
    return any_of(Decls->decls(), [](Decl *D) { return D->isInvalidDecl(); });
  const auto *E = dyn_cast<Expr>(S);
  return E && E->containsErrors();
}

/// Visits \p Root and what is in it. \p Visit says whether to look inside.
static void walk(const Stmt *Root, function_ref<bool(const Stmt *)> Visit) {
  for (SmallVector<const Stmt *> Work = {Root}; !Work.empty();)
    if (const Stmt *S = Work.pop_back_val(); S && Visit(S))
      append_range(Work, S->children());
}

bool canRecover(const FunctionDecl *D) {
  // An initializer that Clang has dropped leaves no trace in the body.
  bool Can = !D->isInvalidDecl() && !isa<CXXConstructorDecl>(D) &&
             isa<CompoundStmt>(D->getBody());
  // The target of a jump must not be left out.
  walk(D->getBody(), [&](const Stmt *S) {
    const auto *Case = dyn_cast<CaseStmt>(S);
    Can &= !isa<LabelStmt>(S) && !(Case && isMarked(Case->getLHS()));
    return Can;
  });
  return Can;
}

/// Whether \p S is marked, or has an error outside the blocks within it.
bool BodyBuilder::isBroken(const Stmt *S) const {
  const SourceManager &SM = Context.getSourceManager();
  bool IsMarked = false;
  SmallVector<const Stmt *> Blocks;
  walk(S, [&](const Stmt *Part) {
    IsMarked |= isMarked(Part);
    if (Part == S || !isa<CompoundStmt>(Part))
      return !IsMarked;
    Blocks.push_back(Part);
    return false;
  });
  return IsMarked || any_of(Builder.errors(), [&](SourceLocation Error) {
           const auto Holds = [&](const Stmt *Part) {
             return Error.isValid() && Part->getSourceRange().isValid() &&
                    SM.isPointWithin(Error, Part->getBeginLoc(),
                                     Part->getEndLoc());
           };
           return Holds(S) && none_of(Blocks, Holds);
         });
}

/// The identifiers in a range of a file, or nothing if it is no such range.
static std::optional<StringSet<>> wordsIn(CharSourceRange Range,
                                          const ASTContext &Context) {
  bool IsInvalid = false;
  const std::string Text(Lexer::getSourceText(
      Range, Context.getSourceManager(), Context.getLangOpts(), &IsInvalid));
  if (IsInvalid)
    return std::nullopt;
  Lexer Raw({}, Context.getLangOpts(), Text.data(), Text.data(),
            Text.data() + Text.size());
  StringSet<> Words;
  Token Next;
  for (Raw.LexFromRawLexer(Next); Next.isNot(tok::eof);
       Raw.LexFromRawLexer(Next))
    if (Next.is(tok::raw_identifier))
      Words.insert(Next.getRawIdentifier());
  return Words;
}

/// Calls unseen code with the variables in \p Words, or with all of them.
void BodyBuilder::unseenStatement(SourceLocation Where,
                                  const std::optional<StringSet<>> &Words) {
  const SaveAndRestore At(Here, Builder.position(Where));
  SmallVector<const ValueDecl *> Named;
  const auto Consider = [&](const Decl *D) {
    if (const auto *Variable = dyn_cast<ValueDecl>(D);
        Variable && (!Words || Words->contains(identifier(Variable))))
      Named.push_back(Variable);
  };
  for_each(make_first_range(Slots), Consider);
  for_each(make_first_range(Captures), Consider);
  sort(Named, [](const ValueDecl *A, const ValueDecl *B) {
    return A->getLocation() < B->getLocation();
  });

  ir::Function Unseen{.Name = F.Name, .IsSystem = true, .IsBroken = true};
  SmallVector<ir::Reg> Passed;
  const auto Pass = [&](ir::Reg Address, QualType T) {
    Passed.push_back(Address);
    Unseen.Parameters.push_back({.Indirect = true,
                                 .Mutable = !T.isConstQualified(),
                                 .Reference = true});
    Unseen.Locals.emplace_back();
  };
  for (const ValueDecl *Variable : Named)
    Pass(variable(Variable), Variable->getType().getNonReferenceType());
  // A member can be named without its object.
  if (const auto *Method = dyn_cast<CXXMethodDecl>(Current);
      F.IsMethod && (CapturedThis || !Method->getParent()->isLambda()))
    Pass(thisPointer(), Context.IntTy);
  emit(Opcode::Call, {}, Passed, Builder.add(std::move(Unseen)));
}

void BodyBuilder::recoverBlock(const CompoundStmt *Block) {
  const auto InFile = [&](SourceRange Range) {
    return Lexer::makeFileCharRange(CharSourceRange::getTokenRange(Range),
                                    Context.getSourceManager(),
                                    Context.getLangOpts());
  };
  // Clang drops a statement that uses a broken declaration without an error,
  // so any word between two statements is taken for one.
  SourceLocation Done = InFile(Block->getLBracLoc()).getEnd();
  const auto CatchUp = [&](CharSourceRange Next) {
    if (Next.isInvalid() || Done.isInvalid())
      return;
    const auto Words =
        wordsIn(CharSourceRange::getCharRange(Done, Next.getBegin()), Context);
    if (Words && !Words->empty())
      unseenStatement(Done, Words);
    Done = Next.getEnd();
  };
  if (Done.isInvalid() && isBroken(Block))
    unseenStatement(Block->getBeginLoc(), std::nullopt);

  for (const Stmt *S : Block->body()) {
    const CharSourceRange Text = InFile(S->getSourceRange());
    CatchUp(Text);
    for (; isa<SwitchCase>(S); S = cast<SwitchCase>(S)->getSubStmt())
      place(labelOf(S));
    if (isa<CompoundStmt>(S) || !isBroken(S)) {
      statement(S);
      continue;
    }
    unseenStatement(S->getBeginLoc(), wordsIn(Text, Context));
    if (isa<ReturnStmt>(S)) {
      const ir::Reg Result = unknown(F.Result);
      runCleanups(0);
      emit(Opcode::Return, F.Result, Result);
    }
  }
  CatchUp(InFile(Block->getRBracLoc()));
}

} // namespace hiptidy::lower
