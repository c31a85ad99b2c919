#include "checks/lower/Clamps.h"
#include "checks/lower/Kernels.h"
#include "checks/lower/Recognise.h"
#include "checks/lower/Syntax.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/ParentMap.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;
using namespace llvm;

namespace hiptidy::lower {
namespace {

/// No fix makes a bound lower than this.
constexpr int64_t LowestLimit = 65535;

struct Clamp {
  const Stmt *Whole;
  /// The bound as the result, and then as it is tested, if that is written.
  SmallVector<const Expr *, 2> Bounds;
  const Expr *Test = nullptr;
  /// The expression whose value depends on the bound.
  const Expr *Result;
};

const Expr *bare(const Expr *E) {
  return E->IgnoreParens()
      ->IgnoreUnlessSpelledInSource()
      ->IgnoreParenImpCasts();
}

bool isLibraryCall(const Stmt *S, ArrayRef<StringRef> Names) {
  const auto *Call = dyn_cast<CallExpr>(S);
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  return Callee && is_contained(Names, identifier(Callee)) && isSystem(Callee);
}

bool isDim3(QualType T) {
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  return Class && identifier(Class) == "dim3" && isHipDecl(Class);
}

std::optional<Clamp> recognise(const Stmt *S, const ASTContext &Context) {
  const auto WideBound = [&](const Expr *E) {
    const std::optional<APSInt> Value = integerValue(E, Context);
    return Value && *Value > LowestLimit ? Value : std::nullopt;
  };
  const auto Tested = [&](const Expr *Chosen, const Expr *Test,
                          const Expr *Result) -> std::optional<Clamp> {
    const auto *Comparison = dyn_cast<BinaryOperator>(bare(Test));
    if (!Comparison || !Comparison->isRelationalOp())
      return std::nullopt;
    if (const std::optional<APSInt> Bound = WideBound(Chosen))
      for (const Expr *Side : {Comparison->getLHS(), Comparison->getRHS()})
        if (hasValue(Side, *Bound, Context) && !Result->HasSideEffects(Context))
          return Clamp{S, {bare(Chosen), bare(Side)}, Comparison, Result};
    return std::nullopt;
  };

  if (isLibraryCall(S, {"min", "clamp"})) {
    const auto *Call = cast<CallExpr>(S);
    const bool IsMin = identifier(Call->getDirectCallee()) == "min";
    if (Call->getNumArgs() != (IsMin ? 2 : 3))
      return std::nullopt;
    // std::clamp needs its lower bound to stay below the upper one.
    if (const auto Least = integerValue(bare(Call->getArg(1)), Context);
        !IsMin && !(Least && *Least <= LowestLimit))
      return std::nullopt;
    for (const Expr *Arg : drop_begin(Call->arguments(), IsMin ? 0 : 2))
      if (WideBound(bare(Arg)))
        return Clamp{S, {bare(Arg)}, nullptr, Call};
  } else if (const auto *Choice = dyn_cast<ConditionalOperator>(S)) {
    for (const Expr *Arm : {Choice->getTrueExpr(), Choice->getFalseExpr()})
      if (std::optional<Clamp> Found = Tested(Arm, Choice->getCond(), Choice))
        return Found;
  } else if (const auto *If = dyn_cast<IfStmt>(S);
             If && If->getCond() && !If->getElse()) {
    const auto *Block = dyn_cast<CompoundStmt>(If->getThen());
    const auto *Assignment = dyn_cast<BinaryOperator>(
        Block && Block->size() == 1 ? Block->body_front() : If->getThen());
    if (Assignment && Assignment->getOpcode() == BO_Assign)
      return Tested(Assignment->getRHS(), If->getCond(), Assignment->getRHS());
  }
  return std::nullopt;
}

/// Whether any token of a piece of source matches, comments and code that the
/// preprocessor skips included.
bool anyToken(CharSourceRange Range, const ASTContext &Context,
              function_ref<bool(const Token &)> Matches) {
  const SourceManager &SM = Context.getSourceManager();
  const auto [File, Offset] = SM.getDecomposedLoc(Range.getBegin());
  const StringRef Text = SM.getBufferData(File);
  Lexer Raw(SM.getLocForStartOfFile(File), Context.getLangOpts(), Text.begin(),
            Text.begin() + Offset, Text.end());
  Raw.SetCommentRetentionState(true);
  Token Next;
  for (Raw.LexFromRawLexer(Next);
       Next.isNot(tok::eof) && Next.getLocation() < Range.getEnd();
       Raw.LexFromRawLexer(Next))
    if (Matches(Next))
      return true;
  return false;
}

/// Follows the result of a clamp to all of its uses.
class ResultFlow {
public:
  ResultFlow(ProgramBuilder &Builder, const FunctionDecl *Function,
             const Clamp &C)
      : Builder(Builder), Context(Builder.Context),
        SM(Context.getSourceManager()), Function(Function), C(C),
        Parents(Function->getBody()) {}

  bool reachesOnlyGrids() { return follow(C.Result, {}) && Launches > 0; }

  unsigned Axis = 0, Launches = 0;

private:
  /// Which member of a dim3 holds the result. Empty for the number itself.
  using Member = std::optional<unsigned>;

  bool follow(const Expr *E, Member In) {
    if (!isWideInteger(E->getType(), Context) && !isDim3(E->getType()))
      return false;
    const Stmt *Parent = Parents.getParent(E);
    if (!Parent)
      return false;
    if (Parent == C.Test)
      return true;
    if (isa<ParenExpr, CastExpr, FullExpr, MaterializeTemporaryExpr>(Parent) ||
        Parent == C.Result || isLibraryCall(Parent, {"min", "max"}))
      return follow(cast<Expr>(Parent), In);
    if (const auto *Construction = dyn_cast<CXXConstructExpr>(Parent)) {
      const auto Args = Construction->arguments();
      return follow(Construction,
                    In.value_or(std::distance(Args.begin(), find(Args, E))));
    }
    if (const auto *Access = dyn_cast<MemberExpr>(Parent))
      return axisOf(Access) == In ? follow(Access, {})
                                  : isRead(Access) || isOverwritten(Access);
    if (const auto *Declarations = dyn_cast<DeclStmt>(Parent))
      return any_of(Declarations->decls(), [&](const Decl *D) {
        const auto *Variable = dyn_cast<VarDecl>(D);
        return Variable && Variable->getInit() == E && follow(Variable, In);
      });
    if (const auto *Assignment = dyn_cast<BinaryOperator>(Parent)) {
      const Expr *Target = Assignment->getLHS();
      if (Target == E || !isOverwritten(Target))
        return isOverwritten(E);
      const auto *Access = dyn_cast<MemberExpr>(Target);
      if (Access && isDim3(Access->getBase()->getType()))
        return follow(referencedVariable(Access->getBase()), axisOf(Access));
      return follow(referencedVariable(Target), In);
    }
    return In && isGridOfStridingKernel(E, *In);
  }

  bool follow(const VarDecl *Variable, Member In) {
    if (!Variable || !Variable->hasLocalStorage() || Variable->hasAttrs() ||
        Variable->getDeclContext() != Function ||
        Variable->getType()->isReferenceType())
      return false;
    if (const auto [Known, IsNew] = Followed.try_emplace(Variable, In); !IsNew)
      return Known->second == In;
    DenseSet<SourceLocation> Seen = {SM.getFileLoc(Variable->getLocation())};
    const bool Leaks = anyDescendant(Function->getBody(), [&](const Stmt *S) {
      if (referencedVariable(S) != Variable)
        return false;
      const auto *Use = cast<Expr>(S);
      Seen.insert(SM.getFileLoc(Use->getExprLoc()));
      return !(isRead(Use) && runsBeforeClamp(Use)) && !follow(Use, In);
    });
    // Another configuration may have uses that this one does not compile.
    return !Leaks &&
           !anyToken(
               SM.getExpansionRange(Function->getBody()->getSourceRange()),
               Context, [&](const Token &T) {
                 return T.is(tok::raw_identifier) &&
                        T.getRawIdentifier() == identifier(Variable) &&
                        !Seen.contains(T.getLocation());
               });
  }

  static Member axisOf(const MemberExpr *Access) {
    const auto *Field = dyn_cast<FieldDecl>(Access->getMemberDecl());
    return Field ? Member(Field->getFieldIndex()) : std::nullopt;
  }

  bool isRead(const Expr *E) const {
    const auto *Cast =
        dyn_cast_if_present<CastExpr>(Parents.getParentIgnoreParens(E));
    return Cast && Cast->getCastKind() == CK_LValueToRValue;
  }

  /// Whether \p E is the target of an assignment that is a whole statement.
  bool isOverwritten(const Expr *E) const {
    const auto *Assignment =
        dyn_cast_if_present<BinaryOperator>(Parents.getParent(E));
    if (!Assignment || Assignment->getOpcode() != BO_Assign ||
        Assignment->getLHS() != E)
      return false;
    const Stmt *Whole = Assignment;
    if (isa<FullExpr>(Parents.getParent(Whole)))
      Whole = Parents.getParent(Whole);
    const Stmt *Outer = Parents.getParent(Whole);
    return isa<IfStmt>(Outer) ||
           (isa<CompoundStmt>(Outer) &&
            !isa_and_present<StmtExpr>(Parents.getParent(Outer)));
  }

  bool runsBeforeClamp(const Expr *Use) const {
    for (const Stmt *S = C.Whole; S; S = Parents.getParent(S))
      if (isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(S))
        return false;
    return SM.isBeforeInTranslationUnit(
               SM.getExpansionLoc(Use->getExprLoc()),
               SM.getExpansionLoc(C.Whole->getBeginLoc())) &&
           !anyDescendant(Function->getBody(),
                          [](const Stmt *S) { return isa<LabelStmt>(S); });
  }

  bool isGridOfStridingKernel(const Expr *E, unsigned On) {
    const Stmt *Config = Parents.getParent(E);
    const auto *Launch =
        dyn_cast_if_present<CUDAKernelCallExpr>(Parents.getParent(Config));
    if (!Launch || Launch->getConfig() != Config ||
        Launch->getConfig()->getArg(0) != E || !Launch->getDirectCallee() ||
        (Launches++ && Axis != On))
      return false;
    Axis = On;
    return isGridStrideKernel(Launch->getDirectCallee(), Axis,
                              Builder.Instantiate);
  }

  ProgramBuilder &Builder;
  const ASTContext &Context;
  const SourceManager &SM;
  const FunctionDecl *Function;
  const Clamp &C;
  const ParentMap Parents;
  DenseMap<const VarDecl *, Member> Followed;
};

/// Whether the macro whose body holds \p Loc is the platform's, or has a body
/// that is one conditional operator on its parameters, as MIN(a, b) has.
bool isPlainMacro(SourceLocation Loc, const ASTContext &Context) {
  const SourceManager &SM = Context.getSourceManager();
  const FileID Expansion = SM.getFileID(Loc);
  const SourceLocation Body =
      SM.getSLocEntry(Expansion).getExpansion().getSpellingLoc();
  if (SM.isInSystemHeader(Body))
    return true;
  unsigned Names = 0, Choices = 0;
  const bool HasMore = anyToken(
      CharSourceRange::getCharRange(
          Body, Body.getLocWithOffset(SM.getFileIDSize(Expansion))),
      Context, [&](const Token &T) {
        Names += T.is(tok::raw_identifier);
        Choices += T.is(tok::question);
        return !T.isOneOf(tok::raw_identifier, tok::question, tok::colon,
                          tok::l_paren, tok::r_paren, tok::less, tok::lessequal,
                          tok::greater, tok::greaterequal);
      });
  return !HasMore && Names == 4 && Choices == 1;
}

/// The text of a bound, if it is one piece of the user's code that serves
/// nothing else and holds no comment.
std::optional<ir::Spelling> spell(ProgramBuilder &Builder, const Expr *E) {
  const ASTContext &Context = Builder.Context;
  const SourceManager &SM = Context.getSourceManager();
  for (SourceLocation Loc = E->getBeginLoc(); Loc.isMacroID();
       Loc = SM.getImmediateMacroCallerLoc(Loc))
    if (SM.isMacroArgExpansion(Loc) &&
        !isPlainMacro(SM.getImmediateExpansionRange(Loc).getBegin(), Context))
      return std::nullopt;
  const CharSourceRange Range = Lexer::makeFileCharRange(
      CharSourceRange::getTokenRange(E->getSourceRange()), SM,
      Context.getLangOpts());
  const ir::Position Where = Builder.position(Range.getBegin());
  if (!Where || anyToken(Range, Context, [](const Token &T) {
        return T.isOneOf(tok::comment, tok::hash);
      }))
    return std::nullopt;

  ir::Spelling Result{
      Where, Lexer::getSourceText(Range, SM, Context.getLangOpts()).str()};
  const QualType T = E->getType().getCanonicalType().getUnqualifiedType();
  const std::pair<QualType, StringRef> Suffixes[] = {
      {Context.IntTy, ""},        {Context.UnsignedIntTy, "u"},
      {Context.LongTy, "l"},      {Context.UnsignedLongTy, "ul"},
      {Context.LongLongTy, "ll"}, {Context.UnsignedLongLongTy, "ull"}};
  const auto *Known =
      find_if(Suffixes, [&](auto Row) { return Row.first == T; });
  if (Known == std::end(Suffixes))
    return std::nullopt;
  // int64_t is long on one platform and long long on another.
  if (!isa<IntegerLiteral>(E) && Context.getIntWidth(T) > 32)
    Result.Prefix = "static_cast<" +
                    E->getType().getUnqualifiedType().getAsString(
                        Context.getPrintingPolicy()) +
                    ">(";
  Result.Suffix = Result.Prefix.empty() ? Known->second : ")";
  return Result;
}

} // namespace

std::optional<EditableClamp> findEditableClamp(ProgramBuilder &Builder,
                                               const FunctionDecl *Function,
                                               const Stmt *S) {
  const std::optional<Clamp> Found = recognise(S, Builder.Context);
  if (!Found)
    return std::nullopt;
  // The text of a template also serves instances that are not seen.
  for (const DeclContext *C = Function; C; C = C->getParent())
    if (isa<FunctionDecl>(C) &&
        cast<FunctionDecl>(C)->isTemplateInstantiation())
      return std::nullopt;
  ResultFlow Flow(Builder, Function, *Found);
  if (!Flow.reachesOnlyGrids())
    return std::nullopt;
  ir::Bound Bound{{}, Flow.Axis, Flow.Launches > 1};
  for (const Expr *Written : Found->Bounds) {
    const std::optional<ir::Spelling> Text = spell(Builder, Written);
    if (!Text)
      return std::nullopt;
    if (Bound.Spellings.empty() || Bound.Spellings[0].Where != Text->Where)
      Bound.Spellings.push_back(*Text);
  }
  return EditableClamp{Found->Bounds.front(), std::move(Bound)};
}

} // namespace hiptidy::lower
