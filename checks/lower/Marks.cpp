// Marks on values that say how they are written: under a name that makes them a
// fact about the GPU, or as the bound of a clamp that a fix could change.

#include "checks/lower/BodyBuilder.h"
#include "checks/lower/Clamps.h"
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

void BodyBuilder::findBound(const Stmt *S) {
  if (!Current)
    return;
  if (std::optional<EditableClamp> Clamp =
          findEditableClamp(Builder, Current, S))
    Bounds[Clamp->Operand] = Builder.add(std::move(Clamp->Bound));
}

Reg BodyBuilder::markBound(Reg Value, const Expr *E) {
  const auto Found = Bounds.find(E);
  if (Found == Bounds.end())
    return Value;
  if (E->isPRValue())
    return emit(Opcode::Bound, {}, {Value}, Found->second);
  return spill(emit(Opcode::Bound, {}, {load(Value, typeOf(E))}, Found->second),
               typeOf(E));
}

} // namespace hiptidy::lower
