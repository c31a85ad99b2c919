// Scopes, and how an exception leaves them. Each cleanup has at most one
// landing pad, which runs it and goes on to the pad of the cleanup before it. A
// pad is placed where its scope ends, after all calls that name it.

#include "checks/lower/BodyBuilder.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using namespace llvm;

namespace hiptidy::lower {

using ir::Reg;

static constexpr llvm::StringLiteral ThrownObject = "_Object";

void BodyBuilder::destroyLater(Reg Address, QualType T) {
  if (Builder.needsDestruction(T))
    Cleanups.push_back({.Address = Address, .Ty = T});
}

void BodyBuilder::runCleanup(Cleanup C) {
  // Destructors do not throw.
  const SaveAndRestore NoPads(IsCleaningUp, true);
  if (C.Function)
    emit(Opcode::Call, {}, {C.Address}, Builder.function(C.Function));
  else if (!C.isTry())
    destroy(C.Address, C.Ty);
}

void BodyBuilder::runCleanups(size_t Keep) {
  for (size_t I = Cleanups.size(); I-- > Keep;)
    runCleanup(Cleanups[I]);
}

void BodyBuilder::popCleanups(size_t Keep) {
  std::optional<Label> End;
  while (Cleanups.size() > Keep) {
    const Cleanup Last = Cleanups.back();
    Cleanups.pop_back();
    if (!Last.Pad)
      continue;
    if (!End)
      jump(*(End = newLabel()));
    place(*Last.Pad);
    runCleanup(Last);
    unwindFrom(emit(Opcode::Throw));
  }
  if (End)
    place(*End);
}

void BodyBuilder::scoped(Action Body) {
  const size_t Outer = Cleanups.size();
  Body();
  runCleanups(Outer);
  popCleanups(Outer);
}

bool BodyBuilder::isInTry() const {
  return any_of(Cleanups, std::mem_fn(&Cleanup::isTry));
}

Reg BodyBuilder::unwindFrom(Reg Instruction) {
  if (Cleanups.empty() || IsCleaningUp)
    return Instruction;
  std::optional<Label> &Pad = Cleanups.back().Pad;
  if (!Pad)
    Pad = newLabel();
  F.Body[Instruction].IsInTry = isInTry();
  PadUses.emplace_back(Instruction, *Pad);
  return Instruction;
}

Reg BodyBuilder::throwUnknown() {
  return unwindFrom(emit(Opcode::Throw, {}, {unknown()}));
}

Reg BodyBuilder::throwExpression(const CXXThrowExpr *E) {
  const Expr *Thrown = E->getSubExpr();
  if (!Thrown)
    return unwindFrom(emit(Opcode::Throw, {}, {emit(Opcode::Exception)}));
  const Reg Exception = spill(unknown());
  setDynamicType(Exception, Thrown->getType());
  // Putting a message together takes many steps, and tells nothing.
  if (!anyDescendant(Thrown, [](const Stmt *S) {
        return isa<Expr>(S) &&
               modelOf(cast<Expr>(S)->getType()) == Model::String;
      }))
    scoped([&] { initialize(field(Exception, ThrownObject), Thrown); });
  return unwindFrom(emit(Opcode::Throw, {}, {load(Exception)}));
}

void BodyBuilder::tryStatement(const CXXTryStmt *S) {
  Cleanups.emplace_back();
  statement(S->getTryBlock());
  const std::optional<Label> Pad = Cleanups.back().Pad;
  Cleanups.pop_back();
  const Label End = newLabel();
  jump(End);
  if (Pad)
    place(*Pad);

  const Reg Exception = spill(emit(Opcode::Exception));
  for (unsigned I = 0; I < S->getNumHandlers(); ++I) {
    const CXXCatchStmt *Handler = S->getHandler(I);
    const VarDecl *Caught = Handler->getExceptionDecl();
    const QualType T = Caught ? Caught->getType() : QualType();
    ifThen(Caught ? hasDynamicType(Exception, T.getNonReferenceType())
                  : constant(1),
           [&] {
             if (Caught) {
               const Reg Object = field(Exception, ThrownObject);
               const ir::Type Ty = Builder.type(T);
               Slots[Caught] = F.Locals.size();
               const Reg Variable = temporary(identifier(Caught));
               store(Variable, T->isReferenceType() ? Object : load(Object, Ty),
                     Ty);
             }
             statement(Handler->getHandlerBlock());
             jump(End);
           });
  }
  unwindFrom(emit(Opcode::Throw));
  place(End);
}

} // namespace hiptidy::lower
