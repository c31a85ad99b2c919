// Marks on values that say how they are written: under a name that makes them a
// fact about the GPU, or as the bound of a clamp that a fix could change.

#include "checks/lower/BodyBuilder.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;
using namespace llvm;

namespace hiptidy::lower {

using ir::Reg;

/// Whether a definition lies in an #if on macros that only device code has.
static bool dependsOnDevicePass(const SourceManager &SM, SourceLocation Loc) {
  const auto [File, Offset] = SM.getDecomposedSpellingLoc(Loc);
  StringRef Before = SM.getBufferData(File).take_front(Offset);
  for (unsigned Closed = 0; Before.contains('\n');) {
    StringRef Line;
    std::tie(Before, Line) = Before.rsplit('\n');
    Line = Line.ltrim();
    if (!Line.consume_front("#"))
      continue;
    Line = Line.ltrim();
    if (Line.starts_with("endif"))
      ++Closed;
    else if (Closed)
      Closed -= Line.starts_with("if");
    else if (Line.starts_with("if") || Line.starts_with("elif"))
      for (const StringRef Macro : {"__HIP_DEVICE_COMPILE__", "__GFX", "__gfx",
                                    "__AMDGCN", "__CUDA_ARCH__"})
        if (Line.contains(Macro))
          return true;
  }
  return false;
}

Reg BodyBuilder::label(Reg Value, StringRef Name, SourceLocation Definition) {
  const std::optional<ir::Topology> Kind =
      F.IsSystem ? std::nullopt : Builder.topology(Name);
  if (!Kind)
    return Value;
  const bool Differs =
      Kind == ir::Topology::WaveSize &&
      (Name.starts_with("__AMDGCN") ||
       dependsOnDevicePass(Context.getSourceManager(), Definition));
  return emit(Opcode::Label, {}, {Value},
              Builder.add(ir::Label{*Kind, Name.str(), Differs}));
}

/// Labels the constants that are folded rather than loaded: macros, enumerators
/// and constexpr variables.
Reg BodyBuilder::labelUse(Reg Value, const Expr *E) {
  if (F.Body[Value].Op != Opcode::Constant)
    return Value;
  if (const auto *Use = dyn_cast<DeclRefExpr>(E->IgnoreImpCasts()))
    return label(Value, identifier(Use->getDecl()),
                 Use->getDecl()->getLocation());
  if (!isa<IntegerLiteral>(E))
    return Value;
  const SourceManager &SM = Context.getSourceManager();
  for (SourceLocation Loc = E->getExprLoc(); Loc.isMacroID();) {
    if (SM.isMacroArgExpansion(Loc)) {
      Loc = SM.getImmediateSpellingLoc(Loc);
      continue;
    }
    Value = label(Value,
                  Lexer::getImmediateMacroName(Loc, SM, Context.getLangOpts()),
                  Loc);
    Loc = SM.getImmediateExpansionRange(Loc).getBegin();
  }
  return Value;
}

static const Expr *bare(const Expr *E) {
  return E->IgnoreParens()
      ->IgnoreUnlessSpelledInSource()
      ->IgnoreParenImpCasts();
}

static std::optional<APSInt> valueOf(const Expr *E, const ASTContext &Context) {
  Expr::EvalResult Result;
  if (!E->getType()->isIntegerType() || !E->EvaluateAsInt(Result, Context))
    return std::nullopt;
  return Result.Val.getInt();
}

/// Recognises min(n, K), n < K ? n : K, and if (n > K) n = K.
void BodyBuilder::findBounds(const Stmt *S) {
  auto Consider = [&](const Expr *Chosen, const Expr *Test) {
    const auto *Comparison = dyn_cast<BinaryOperator>(bare(Test));
    if (!Comparison || !Comparison->isRelationalOp())
      return;
    for (const Expr *Side : {Comparison->getLHS(), Comparison->getRHS()})
      if (Expr::isSameComparisonOperand(bare(Side), bare(Chosen)))
        Bounds[bare(Chosen)] = bare(Side);
      else if (const auto A = valueOf(Side, Context))
        if (const auto B = valueOf(Chosen, Context);
            B && APSInt::isSameValue(*A, *B))
          Bounds[bare(Chosen)] = bare(Side);
  };
  if (const auto *Call = dyn_cast<CallExpr>(S)) {
    const FunctionDecl *Callee = Call->getDirectCallee();
    if (Callee && is_contained({"min", "clamp"}, identifier(Callee)))
      for (const Expr *Arg : Call->arguments())
        Bounds[bare(Arg)] = nullptr;
  } else if (const auto *Choice = dyn_cast<ConditionalOperator>(S)) {
    Consider(Choice->getTrueExpr(), Choice->getCond());
    Consider(Choice->getFalseExpr(), Choice->getCond());
  } else if (const auto *If = dyn_cast<IfStmt>(S); If && If->getCond()) {
    const auto *Block = dyn_cast<CompoundStmt>(If->getThen());
    const auto *Assignment = dyn_cast<BinaryOperator>(
        Block && Block->size() == 1 ? Block->body_front() : If->getThen());
    if (Assignment && Assignment->getOpcode() == BO_Assign)
      Consider(Assignment->getRHS(), If->getCond());
  }
}

/// The text of an expression, if it is written in one piece in the user's code.
static std::optional<ir::Spelling> spell(ProgramBuilder &Builder, const Expr *E,
                                         bool InMacroBody = false) {
  const ASTContext &Context = Builder.Context;
  const SourceManager &SM = Context.getSourceManager();
  SourceRange Tokens = E->getSourceRange();
  if (InMacroBody)
    Tokens = SM.getSpellingLoc(E->getExprLoc());
  const CharSourceRange Range = Lexer::makeFileCharRange(
      CharSourceRange::getTokenRange(Tokens), SM, Context.getLangOpts());
  const ir::Position Where = Builder.position(Range.getBegin());
  if (!Where)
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
  if (Known == std::end(Suffixes) ||
      (!isa<IntegerLiteral>(E) &&
       isa<SubstTemplateTypeParmType>(E->getType().getTypePtr())))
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

/// The places that give a chunk size: the definition of a named constant, or
/// each literal with its value in the loop.
static std::vector<ir::Spelling>
spellChunkSize(ProgramBuilder &Builder, const Expr *Bound, const Stmt *Loop) {
  Bound = Bound->IgnoreParenCasts();
  const std::optional<APSInt> Size = valueOf(Bound, Builder.Context);
  if (!Size || !Loop)
    return {};
  std::vector<ir::Spelling> Found;
  bool IsComplete = true;
  SmallVector<const Stmt *> Work = {Loop};
  while (!Work.empty() && IsComplete) {
    const Stmt *S = Work.pop_back_val();
    const auto *E = dyn_cast_if_present<Expr>(S);
    const std::optional<APSInt> Own =
        E ? valueOf(E, Builder.Context) : std::nullopt;
    if (!Own || !APSInt::isSameValue(*Own, *Size)) {
      if (S)
        append_range(Work, S->children());
      continue;
    }
    E = E->IgnoreParenCasts();
    const auto *Use = dyn_cast<DeclRefExpr>(E);
    if (const auto *Variable =
            Use ? dyn_cast<VarDecl>(Use->getDecl()) : nullptr)
      E = Variable->hasInit() ? Variable->getInit()->IgnoreImpCasts() : E;
    const bool IsOwnMacro =
        isa<IntegerLiteral>(E) && E->getExprLoc().isMacroID();
    std::optional<ir::Spelling> Text = spell(Builder, E, IsOwnMacro);
    if (!Text)
      Text = spell(Builder, E);
    IsComplete = Text.has_value();
    if (Text)
      Found.push_back(*Text);
  }
  return IsComplete ? Found : std::vector<ir::Spelling>();
}

Reg BodyBuilder::markBound(Reg Value, const Expr *E) {
  auto Found = Bounds.find(E);
  // Anything with a parameter or a mutable variable in it is what gets clamped.
  if (Found == Bounds.end() || !typeOf(E).isInteger() ||
      E->HasSideEffects(Context) ||
      (E->isGLValue() && !E->getType().isConstQualified() &&
       !isa<ArraySubscriptExpr>(E)))
    return Value;
  ir::Bound Marked;
  const std::optional<ir::Spelling> Own = spell(Builder, E);
  const std::optional<ir::Spelling> Tested =
      Found->second ? spell(Builder, Found->second) : Own;
  if (Own && Tested)
    Marked.AtClamp = {*Own, *Tested};
  Marked.WithStep = spellChunkSize(Builder, E, InnermostLoop);
  const uint32_t Number = Builder.add(std::move(Marked));
  if (E->isPRValue())
    return emit(Opcode::Bound, {}, {Value}, Number);
  return spill(emit(Opcode::Bound, {}, {load(Value, typeOf(E))}, Number),
               typeOf(E));
}

} // namespace hiptidy::lower
