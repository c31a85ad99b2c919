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

/// The wave size that differs on the device and goes into a constant, if any.
/// Folding the constant hides the functions and variables that it came from.
static const NamedDecl *findDeviceWaveSize(ProgramBuilder &Builder,
                                           const NamedDecl *D) {
  if (auto [Known, IsNew] = Builder.DeviceWaveSizes.try_emplace(D); !IsNew)
    return Known->second;
  const auto *Variable = dyn_cast<VarDecl>(D);
  const auto *Function = dyn_cast<FunctionDecl>(D);
  const Stmt *Definition = Variable ? Variable->getInit() : nullptr;
  if (Function && Function->isConstexpr())
    Definition = Function->getBody();
  if (isSystem(D) || (Variable && !Variable->getType().isConstQualified()))
    return nullptr;
  const bool IsNamed =
      Builder.topology(identifier(D)) == ir::Topology::WaveSize;
  const NamedDecl *Found = nullptr;
  anyDescendant(Definition, [&](const Stmt *S) {
    if (const auto *Use = dyn_cast<DeclRefExpr>(S))
      Found = findDeviceWaveSize(Builder, Use->getDecl());
    else if (IsNamed && isa<IntegerLiteral>(S) &&
             dependsOnDevicePass(Builder.Context.getSourceManager(),
                                 S->getBeginLoc()))
      Found = D;
    return Found != nullptr;
  });
  return Builder.DeviceWaveSizes[D] = Found;
}

/// Labels the constants that are folded rather than loaded: macros, enumerators
/// and constexpr variables.
Reg BodyBuilder::labelUse(Reg Value, const Expr *E) {
  if (F.Body[Value].Op != Opcode::Constant)
    return Value;
  const auto *Call = dyn_cast<CallExpr>(E);
  const auto *Use = dyn_cast<DeclRefExpr>(E->IgnoreImpCasts());
  const NamedDecl *Source = Use ? Use->getDecl() : nullptr;
  if (Call)
    Source = Call->getDirectCallee();
  if (const NamedDecl *Wave =
          Source ? findDeviceWaveSize(Builder, Source) : nullptr)
    return emit(Opcode::Label, {}, {Value},
                Builder.add(ir::Label{ir::Topology::WaveSize,
                                      identifier(Wave).str(), true}));
  if (Use)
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
