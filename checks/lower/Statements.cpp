// Statements become jumps in source order, so that only a loop jumps backwards.

#include "checks/lower/BodyBuilder.h"
#include "clang/AST/Attr.h"
#include "clang/AST/StmtOpenMP.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using namespace llvm;

namespace hiptidy::lower {

/// Whether an initializer only puts constants into the library's containers.
static bool isTableOfConstants(const Expr *Init) {
  return !anyDescendant(Init, [](const Stmt *S) {
    if (const VarDecl *Variable = referencedVariable(S))
      return !Variable->isConstexpr();
    if (const auto *Construction = dyn_cast<CXXConstructExpr>(S))
      return !isInStandardLibrary(Construction->getConstructor());
    return isa<CallExpr, CXXThisExpr, CXXNewExpr, CXXDefaultInitExpr>(S);
  });
}

bool hasFixedValue(const VarDecl *D) {
  return D->getType().isConstant(D->getASTContext()) && D->hasInit() &&
         (D->hasConstantInitialization() || isTableOfConstants(D->getInit()));
}

BodyBuilder::Label BodyBuilder::newLabel() {
  Labels.push_back(0);
  return Labels.size() - 1;
}

BodyBuilder::Label BodyBuilder::labelOf(const void *Target) {
  auto [Known, IsNew] = NamedLabels.try_emplace(Target, Labels.size());
  return IsNew ? newLabel() : Known->second;
}

void BodyBuilder::place(Label L) { Labels[L] = F.Body.size(); }

void BodyBuilder::ifThen(Reg Condition, Action Then, Action Else) {
  const Label Otherwise = newLabel(), End = newLabel();
  emit(Opcode::JumpUnless, {}, {Condition}, Otherwise);
  scoped(Then);
  if (Else)
    jump(End);
  place(Otherwise);
  if (Else)
    scoped(Else);
  place(End);
}

BodyBuilder::Reg BodyBuilder::select(Reg Condition, Reg Then, Reg Else,
                                     ir::Type Ty) {
  const Reg Result = spill(Else, Ty);
  ifThen(Condition, [&] { store(Result, Then, Ty); });
  return load(Result, Ty);
}

void BodyBuilder::countUpTo(Reg Count, function_ref<void(Reg)> Body) {
  const Label Head = newLabel(), End = newLabel();
  const Reg Counter = spill(constant(0), ir::Int64);
  place(Head);
  const Reg Index = load(Counter, ir::Int64);
  emit(Opcode::LoopTest, {}, {compare(BO_LT, Index, Count)}, End);
  scoped([&] { Body(Index); });
  store(Counter, plus(Index, 1), ir::Int64);
  jump(Head);
  place(End);
}

void BodyBuilder::finish() {
  emit(Opcode::Return);
  for (ir::Instruction &I : F.Body)
    if (I.isJump())
      I.Immediate = Labels[I.Immediate];
  for (const auto &[Instruction, Pad] : PadUses)
    F.Body[Instruction].LandingPad = Labels[Pad];
}

void BodyBuilder::lowerFunction(const FunctionDecl *D, bool HasErrors) {
  IsRecovering = HasErrors;
  Current = D;
  Here = F.Where;
  for (auto [Index, Parameter] : enumerate(D->parameters()))
    Slots[Parameter] = Index + F.IsMethod;
  const auto *Method = dyn_cast<CXXMethodDecl>(D);
  const CXXRecordDecl *Class = Method ? Method->getParent() : nullptr;
  if (Class && Class->isLambda())
    Class->getCaptureFields(Captures, CapturedThis);

  scoped([&] {
    const auto *Constructor = dyn_cast<CXXConstructorDecl>(D);
    // A parameter is destroyed here, where it is known what was moved out of
    // it.
    if (!Constructor || !Constructor->isInheritingConstructor())
      for (const ParmVarDecl *Parameter : D->parameters())
        if (Builder.needsDestruction(Parameter->getType()))
          destroyLater(variable(Parameter), Parameter->getType());
    if (Constructor)
      constructorPrologue(Constructor);
    if (F.IsDestructor)
      destroyMembersLater(thisPointer(), Class);
    statement(D->getBody());
  });
  finish();
}

void BodyBuilder::lowerInitializer(const VarDecl *D) {
  Here = F.Where;
  scoped([&] {
    const Reg Address = emit(Opcode::Global, {}, {}, Builder.global(D));
    store(Address, constant(0), Builder.type(D->getType()));
    initializeAs(Address, D, D->getInit());
  });
  finish();
}

void BodyBuilder::declaration(const VarDecl *D) {
  const SaveAndRestore At(Here, Builder.position(D->getLocation()));
  const QualType T = D->getType();
  const Expr *Init = D->getInit();
  if (D->hasGlobalStorage()) {
    if (!D->isStaticLocal() || hasFixedValue(D))
      return;
    const uint32_t Id = Builder.global(D);
    ifThen(emit(Opcode::FirstPass, ir::Bool, {}, Id), [&] {
      const Reg Address = emit(Opcode::Global, {}, {}, Id);
      store(Address, constant(0), Builder.type(T));
      if (Init)
        initializeAs(Address, D, Init);
    });
    return;
  }

  Slots[D] = F.Locals.size();
  const Reg Address = temporary(identifier(D));
  if (!Init || T->isRecordType() || T->isArrayType())
    store(Address, unknown(Builder.type(T)), Builder.type(T));
  const SaveAndRestore Outer(Extended, {});
  if (Init)
    scoped([&] { initializeAs(Address, D, Init); });
  for (const Cleanup &Temporary : Extended)
    destroyLater(Temporary.Address, Temporary.Ty);
  // The object that is returned lives on in the caller.
  if (!D->isNRVOVariable())
    destroyLater(Address, T);
  if (const auto *Attribute = D->getAttr<CleanupAttr>())
    Cleanups.push_back(
        {.Address = Address, .Function = Attribute->getFunctionDecl()});
  if (const auto *Decomposition = dyn_cast<DecompositionDecl>(D))
    for (const BindingDecl *Binding : Decomposition->bindings())
      if (const VarDecl *Holder = Binding->getHoldingVar())
        declaration(Holder);
}

BodyBuilder::Reg BodyBuilder::condition(const Expr *E) {
  Reg Result = 0;
  scoped([&] { Result = value(E); });
  return Result;
}

void BodyBuilder::loop(const Stmt *Variable, const Expr *Test, Action Body,
                       const Expr *Step) {
  const Label Head = newLabel(), Next = newLabel(), End = newLabel();
  // Keeps the heads of nested loops apart.
  constant(0);
  place(Head);
  Breaks.push_back({End, Cleanups.size()});
  Continues.push_back({Next, Cleanups.size()});
  scoped([&] {
    statement(Variable);
    if (Test)
      emit(Opcode::LoopTest, {}, {condition(Test)}, End);
    Body();
  });
  Breaks.pop_back();
  Continues.pop_back();
  place(Next);
  statement(Step);
  jump(Head);
  place(End);
}

void BodyBuilder::doLoop(const DoStmt *S) {
  const Label Head = newLabel(), Next = newLabel(), End = newLabel();
  bool Repeats = true;
  const bool IsMacroWrapper =
      S->getCond()->EvaluateAsBooleanCondition(Repeats, Context) && !Repeats;
  if (!IsMacroWrapper)
    constant(0);
  place(Head);
  Breaks.push_back({End, Cleanups.size()});
  Continues.push_back({Next, Cleanups.size()});
  scoped([&] { statement(S->getBody()); });
  Breaks.pop_back();
  Continues.pop_back();
  place(Next);
  if (!IsMacroWrapper) {
    emit(Opcode::LoopTest, {}, {condition(S->getCond())}, End);
    jump(Head);
  }
  place(End);
}

void BodyBuilder::switchStatement(const SwitchStmt *S) {
  statement(S->getInit());
  statement(S->getConditionVariableDeclStmt());
  const Reg Subject = condition(S->getCond());
  const Label End = newLabel();
  Label Default = End;
  for (const SwitchCase *C = S->getSwitchCaseList(); C;
       C = C->getNextSwitchCase()) {
    const auto *Case = dyn_cast<CaseStmt>(C);
    if (!Case) {
      Default = labelOf(C);
      continue;
    }
    const Reg First = value(Case->getLHS());
    const Reg Misses =
        Case->getRHS()
            ? binary(BinaryOp::Or, ir::Bool, compare(BO_LT, Subject, First),
                     compare(BO_GT, Subject, value(Case->getRHS())))
            : compare(BO_NE, Subject, First);
    emit(Opcode::JumpUnless, {}, {Misses}, labelOf(C));
  }
  jump(Default);
  Breaks.push_back({End, Cleanups.size()});
  scoped([&] { statement(S->getBody()); });
  Breaks.pop_back();
  place(End);
}

void BodyBuilder::returnStatement(const ReturnStmt *S) {
  const size_t Outer = Cleanups.size();
  SmallVector<Reg, 1> Result;
  if (const VarDecl *Named = S->getNRVOCandidate();
      Named && Named->isNRVOVariable()) {
    Result.push_back(load(variable(Named)));
  } else if (const Expr *E = S->getRetValue()) {
    if (E->getType()->isRecordType() && E->isPRValue()) {
      // In place, so that the destructor is left to the caller.
      const Reg Object = spill(unknown());
      initialize(Object, E);
      Result.push_back(load(Object));
    } else {
      Result.push_back(expression(E));
      if (F.Result.isInteger() && Current)
        Result[0] = label(Result[0], identifier(Current), S->getBeginLoc());
    }
  }
  runCleanups(0);
  emit(Opcode::Return, F.Result, Result);
  popCleanups(Outer);
}

void BodyBuilder::statement(const Stmt *S) {
  if (!S)
    return;
  if (const auto *E = dyn_cast<Expr>(S))
    return scoped([&] { expression(E); });
  const SaveAndRestore At(
      Here, F.IsSystem ? Here : Builder.position(S->getBeginLoc()));
  if (IsRecovering && isa<CompoundStmt>(S))
    return scoped([&] { recoverBlock(cast<CompoundStmt>(S)); });
  if (!F.IsSystem && !IsRecovering)
    findBound(S);
  auto Leave = [&](const Exit &To) {
    runCleanups(To.Cleanups);
    jump(To.Target);
  };

  switch (S->getStmtClass()) {
  case Stmt::DeclStmtClass:
    for (const Decl *D : cast<DeclStmt>(S)->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(D))
        declaration(Variable);
    return;
  case Stmt::IfStmtClass:
    return scoped([&, If = cast<IfStmt>(S)] {
      statement(If->getInit());
      statement(If->getConditionVariableDeclStmt());
      if (If->isConsteval())
        return statement(If->isNegatedConsteval() ? If->getThen()
                                                  : If->getElse());
      if (std::optional<const Stmt *> Kept = If->getNondiscardedCase(Context))
        return statement(*Kept);
      auto Else = [&] { statement(If->getElse()); };
      ifThen(
          condition(If->getCond()), [&] { statement(If->getThen()); },
          If->getElse() ? Action(Else) : nullptr);
    });
  case Stmt::WhileStmtClass: {
    const auto *While = cast<WhileStmt>(S);
    return loop(
        While->getConditionVariableDeclStmt(), While->getCond(),
        [&] { statement(While->getBody()); }, nullptr);
  }
  case Stmt::ForStmtClass:
    return scoped([&, For = cast<ForStmt>(S)] {
      statement(For->getInit());
      loop(
          For->getConditionVariableDeclStmt(), For->getCond(),
          [&] { statement(For->getBody()); }, For->getInc());
    });
  case Stmt::CXXForRangeStmtClass:
    return scoped([&, For = cast<CXXForRangeStmt>(S)] {
      statement(For->getInit());
      statement(For->getRangeStmt());
      statement(For->getBeginStmt());
      statement(For->getEndStmt());
      auto Body = [&] {
        statement(For->getLoopVarStmt());
        statement(For->getBody());
      };
      loop(nullptr, For->getCond(), Body, For->getInc());
    });
  case Stmt::DoStmtClass:
    return doLoop(cast<DoStmt>(S));
  case Stmt::SwitchStmtClass:
    return scoped([&] { switchStatement(cast<SwitchStmt>(S)); });
  case Stmt::CaseStmtClass:
  case Stmt::DefaultStmtClass:
    place(labelOf(S));
    return statement(cast<SwitchCase>(S)->getSubStmt());
  case Stmt::LabelStmtClass:
    place(labelOf(cast<LabelStmt>(S)->getDecl()));
    return statement(cast<LabelStmt>(S)->getSubStmt());
  case Stmt::GotoStmtClass:
    return jump(labelOf(cast<GotoStmt>(S)->getLabel()));
  case Stmt::BreakStmtClass:
    return Leave(Breaks.back());
  case Stmt::ContinueStmtClass:
    return Leave(Continues.back());
  case Stmt::ReturnStmtClass:
    return returnStatement(cast<ReturnStmt>(S));
  case Stmt::CXXTryStmtClass:
    return tryStatement(cast<CXXTryStmt>(S));
  case Stmt::CoroutineBodyStmtClass:
    return statement(cast<CoroutineBodyStmt>(S)->getBody());
  case Stmt::CoreturnStmtClass:
    emit(Opcode::Return);
    return;
  case Stmt::GCCAsmStmtClass:
    for (const Expr *Output : cast<AsmStmt>(S)->outputs())
      store(address(Output), unknown(typeOf(Output)), typeOf(Output));
    return;
  default:
    break;
  }

  if (const auto *Directive = dyn_cast<OMPExecutableDirective>(S)) {
    if (!Directive->isStandaloneDirective())
      statement(Directive->getRawStmt());
    return;
  }
  scoped([&] {
    for (const Stmt *Child : S->children())
      statement(Child);
  });
}

} // namespace hiptidy::lower
