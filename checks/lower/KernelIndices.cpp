// Executes one thread of a kernel symbolically, with the functions that it
// calls. A loop's body is read once: its counter stands for any iteration, and
// whatever else it changes is unknown.

#include "checks/lower/KernelIndices.h"
#include "checks/lower/KernelExprs.h"
#include "checks/lower/Kernels.h"
#include "checks/lower/Recognise.h"
#include "checks/lower/Syntax.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using namespace llvm;

namespace hiptidy::lower {
namespace {

using ir::BinaryOp;
using ir::KernelExpr;

constexpr ExprId Unknown = KernelExprs::Unknown;

std::optional<BinaryOp> arithmeticOp(BinaryOperatorKind Op) {
  static constexpr std::pair<BinaryOperatorKind, BinaryOp> Ops[] = {
      {BO_Add, BinaryOp::Add}, {BO_Sub, BinaryOp::Sub}, {BO_Mul, BinaryOp::Mul},
      {BO_Div, BinaryOp::Div}, {BO_Rem, BinaryOp::Rem}, {BO_Shl, BinaryOp::Shl},
      {BO_Shr, BinaryOp::Shr}, {BO_And, BinaryOp::And}, {BO_Or, BinaryOp::Or},
      {BO_Xor, BinaryOp::Xor}};
  for (const auto &[Clangs, Own] : Ops)
    if (Clangs == Op)
      return Own;
  return std::nullopt;
}

/// The variable of which an lvalue is the whole or a member.
const VarDecl *variableOf(const Expr *E) {
  E = E->IgnoreParenImpCasts();
  const auto *Member = dyn_cast<MemberExpr>(E);
  return Member && !Member->isArrow() ? variableOf(Member->getBase())
                                      : referencedVariable(E);
}

/// The variables that a loop may change, and whether it only adds to each.
using Changes = SmallMapVector<const VarDecl *, bool, 8>;

void findChanges(const Stmt *Root, Changes &Found) {
  const auto Note = [&](const Expr *Target, bool Adds) {
    if (const VarDecl *Variable = variableOf(Target))
      Found.insert({Variable, true}).first->second &= Adds;
  };
  anyDescendant(Root, [&](const Stmt *S) {
    if (const auto *Binary = dyn_cast<BinaryOperator>(S);
        Binary && Binary->isAssignmentOp())
      Note(Binary->getLHS(), Binary->getOpcode() == BO_AddAssign);
    if (const auto *Unary = dyn_cast<UnaryOperator>(S);
        Unary &&
        (Unary->isIncrementDecrementOp() || Unary->getOpcode() == UO_AddrOf))
      Note(Unary->getSubExpr(), Unary->isIncrementOp());
    if (const auto *Call = dyn_cast<CallExpr>(S))
      for (const Expr *Arg : Call->arguments())
        if (Arg->isLValue() && !Arg->getType().isConstQualified())
          Note(Arg, false);
    return false;
  });
}

class IndexReader {
public:
  explicit IndexReader(ProgramBuilder &Builder) : Builder(Builder) {}

  ir::Indexing read(const FunctionDecl *Kernel) && {
    for (const auto [Index, Parameter] : enumerate(Kernel->parameters()))
      Now.Variables[Parameter] =
          Make.add({KernelExpr::Parameter, Builder.type(Parameter->getType()),
                    int64_t(Index)});
    Result.IsComplete = true;
    Active.insert(Kernel);
    run(Kernel->getBody());
    std::move(Make).moveInto(Result);
    return std::move(Result);
  }

private:
  struct State {
    MapVector<const Decl *, ExprId> Variables;
    std::vector<ExprId> Guards;
    bool IsDead = false;
  };

  bool hasFuel() {
    Result.IsComplete &= --Fuel >= 0;
    return Fuel >= 0;
  }
  ir::Position position(const Expr *E) {
    return Builder.position(E->getExprLoc());
  }

  // Statements.

  void run(const Stmt *S) {
    if (!S || Now.IsDead || !hasFuel())
      return;
    if (const auto *E = dyn_cast<Expr>(S)) {
      value(E);
    } else if (const auto *Declarations = dyn_cast<DeclStmt>(S)) {
      for (const Decl *D : Declarations->decls())
        if (const auto *Variable = dyn_cast<VarDecl>(D);
            Variable && Variable->hasInit())
          bind(Variable, Variable->getInit());
    } else if (const auto *If = dyn_cast<IfStmt>(S)) {
      run(If->getInit());
      run(If->getConditionVariableDeclStmt());
      branch(
          value(If->getCond()), [&] { run(If->getThen()); },
          [&] { run(If->getElse()); });
    } else if (const auto *For = dyn_cast<ForStmt>(S)) {
      run(For->getInit());
      loop(For->getCond(), For->getBody(), For->getInc());
    } else if (const auto *While = dyn_cast<WhileStmt>(S)) {
      loop(While->getCond(), While->getBody(), nullptr);
    } else if (const auto *Do = dyn_cast<DoStmt>(S)) {
      loop(nullptr, Do->getBody(), Do->getCond());
    } else if (const auto *Return = dyn_cast<ReturnStmt>(S)) {
      const ExprId Value = value(Return->getRetValue());
      Returns.emplace_back(
          Make.all(ArrayRef(Now.Guards).drop_front(CallersGuards)), Value);
      Now.IsDead = true;
    } else if (isa<BreakStmt, ContinueStmt>(S)) {
      Now.IsDead = true;
    } else if (isa<CompoundStmt, AttributedStmt>(S)) {
      for (const Stmt *Child : S->children())
        run(Child);
    } else if (!isa<NullStmt>(S)) {
      Result.IsComplete = false;
      Now.IsDead = isa<GotoStmt>(S);
      Changes Changed;
      findChanges(S, Changed);
      forget(Changed);
    }
  }

  void forget(const Changes &Changed) {
    for (const VarDecl *Variable : make_first_range(Changed))
      Now.Variables[Variable] = Unknown;
  }

  /// Whether a reference of this type lets its object be changed.
  static bool isMutableReference(QualType T) {
    return T->isLValueReferenceType() &&
           !T->getPointeeType().isConstQualified();
  }

  void bind(const VarDecl *Variable, const Expr *Init) {
    const bool IsAlias = isMutableReference(Variable->getType());
    const ExprId Value = IsAlias ? assign(Init, Unknown) : value(Init);
    Now.Variables[Variable] = Value;
  }

  void branch(ExprId Condition, function_ref<void()> Then,
              function_ref<void()> Else) {
    if (const std::optional<int64_t> Holds = Make.valueOf(Condition))
      return *Holds ? Then() : Else();
    const size_t Outer = Now.Guards.size();
    State Other = Now;
    Make.split(Condition, Now.Guards);
    const size_t InThen = Now.Guards.size();
    Then();
    std::swap(Now, Other);
    Make.split(Make.negate(Condition), Now.Guards);
    const size_t InElse = Now.Guards.size();
    Else();
    if (Now.IsDead || Other.IsDead) {
      if (Now.IsDead)
        Now = std::move(Other);
      return;
    }
    for (auto &[Variable, Value] : Now.Variables)
      Value = Make.choice(Condition, Other.Variables.lookup(Variable), Value);
    // Either branch may have let only some threads through.
    const bool Filters =
        Other.Guards.size() > InThen || Now.Guards.size() > InElse;
    const ExprId Passes =
        Filters ? Make.choice(Condition,
                              Make.all(ArrayRef(Other.Guards).slice(InThen)),
                              Make.all(ArrayRef(Now.Guards).slice(InElse)))
                : Unknown;
    Now.Guards.resize(Outer);
    Make.split(Passes, Now.Guards);
  }

  void loop(const Expr *Condition, const Stmt *Body, const Expr *Step) {
    Changes Changed;
    findChanges(Condition, Changed);
    findChanges(Body, Changed);
    findChanges(Step, Changed);
    const auto *Test = dyn_cast_if_present<BinaryOperator>(
        Condition ? Condition->IgnoreParenImpCasts() : nullptr);
    while (Test && Test->getOpcode() == BO_LAnd)
      Test = dyn_cast<BinaryOperator>(Test->getLHS()->IgnoreParenImpCasts());
    const VarDecl *Counter =
        Test && is_contained({BO_LT, BO_LE}, Test->getOpcode())
            ? referencedVariable(Test->getLHS()->IgnoreParenImpCasts())
            : nullptr;
    const ExprId Start = Now.Variables.lookup(Counter);
    forget(Changed);
    const size_t Outer = Now.Guards.size();
    if (Counter && Changed.lookup(Counter) &&
        Counter->getType()->isIntegerType()) {
      ExprId End = value(Test->getRHS());
      if (Test->getOpcode() == BO_LE)
        End = Make.binary(BinaryOp::Add, ir::Int64, End, Make.constant(1));
      Make.split(Make.binary(BinaryOp::Less, ir::Bool, Start, End), Now.Guards);
      Now.Variables[Counter] =
          Make.add({KernelExpr::Counter,
                    Builder.type(Counter->getType()),
                    0,
                    {Start, End},
                    Builder.position(Counter->getLocation()),
                    identifier(Counter).str()});
    }
    if (Condition)
      Make.split(value(Condition), Now.Guards);
    run(Body);
    run(Step);
    Now.IsDead = false;
    Now.Guards.resize(Outer);
    forget(Changed);
  }

  // Memory.

  bool isOwnMemory(ExprId Address) const {
    const KernelExpr &E = Make[Address];
    if (E.K == KernelExpr::Choice)
      return isOwnMemory(E.Operands[1]) && isOwnMemory(E.Operands[2]);
    return E.K == KernelExpr::Offset ? isOwnMemory(E.Operands[0])
                                     : E.K == KernelExpr::Constant;
  }
  /// The address of a local, a __shared__ or a __device__ variable.
  ExprId ownMemory() { return Make.constant(0); }

  void access(ExprId Address, bool Writes, const Expr *At) {
    constexpr size_t MaxAccesses = 48;
    if (isOwnMemory(Address) || Now.IsDead || Fuel < 0)
      return;
    Result.IsComplete &= Result.Accesses.size() < MaxAccesses;
    if (Result.Accesses.size() < MaxAccesses)
      Result.Accesses.push_back({Address, Now.Guards, Writes, position(At)});
  }

  ExprId offset(QualType Pointer, ExprId Address, ExprId Count) {
    const QualType T = Pointer->getPointeeType();
    if (T.isNull() || T->isIncompleteType() || !T->isConstantSizeType())
      return Unknown;
    return Make.add({KernelExpr::Offset,
                     {},
                     Builder.Context.getTypeSizeInChars(T).getQuantity(),
                     {Address, Count}});
  }

  /// The address of an lvalue that a pointer leads to.
  std::optional<ExprId> address(const Expr *E) {
    E = E->IgnoreParens();
    if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E)) {
      const ExprId Base = value(Element->getBase());
      return offset(Element->getBase()->getType(), Base,
                    value(Element->getIdx()));
    }
    if (const auto *Unary = dyn_cast<UnaryOperator>(E);
        Unary && Unary->getOpcode() == UO_Deref)
      return value(Unary->getSubExpr());
    if (const auto *Member = dyn_cast<MemberExpr>(E);
        Member && !isa<CXXThisExpr>(Member->getBase()->IgnoreParenImpCasts()))
      return Member->isArrow() ? value(Member->getBase())
                               : address(Member->getBase());
    if (const auto *Cast = dyn_cast<CastExpr>(E); Cast && Cast->isGLValue())
      return address(Cast->getSubExpr());
    return std::nullopt;
  }

  ExprId assign(const Expr *Target, ExprId Value) {
    if (const VarDecl *Variable = variableOf(Target)) {
      const bool IsWhole = referencedVariable(Target->IgnoreParenImpCasts());
      Now.Variables[Variable] = IsWhole ? Value : Unknown;
    } else if (const std::optional<ExprId> Address = address(Target)) {
      access(*Address, /*Writes=*/true, Target);
    } else {
      // A reference that a function returns is taken as the place to write.
      const size_t Before = Result.Accesses.size();
      value(Target);
      if (Result.Accesses.size() > Before)
        Result.Accesses.back().Writes = true;
    }
    return Value;
  }

  ExprId addressOf(const Expr *E) {
    if (const std::optional<ExprId> Address = address(E))
      return *Address;
    if (const VarDecl *Variable = referencedVariable(E->IgnoreParens()))
      Now.Variables[Variable] = Unknown;
    return ownMemory();
  }

  // Expressions. The value of an lvalue is what it holds.

  ExprId value(const Expr *E) {
    if (!E || !hasFuel() || E->isValueDependent())
      return Unknown;
    E = E->IgnoreParens();
    if (const std::optional<Coordinate> Used = coordinate(E))
      return builtin(*Used);
    if (const auto *Use = dyn_cast<DeclRefExpr>(E)) {
      auto *const Known = Now.Variables.find(Use->getDecl());
      return Known == Now.Variables.end() ? constant(E) : Known->second;
    }
    if (isa<IntegerLiteral, CXXBoolLiteralExpr, ConstantExpr,
            SubstNonTypeTemplateParmExpr, UnaryExprOrTypeTraitExpr>(E))
      return constant(E);
    if (isa<CXXThisExpr>(E))
      return This;
    if (const auto *Cast = dyn_cast<CastExpr>(E))
      return cast(Cast);
    if (const auto *Binary = dyn_cast<BinaryOperator>(E))
      return binary(Binary);
    if (const auto *Call = dyn_cast<CallExpr>(E))
      return call(Call);
    if (const auto *Choice = dyn_cast<ConditionalOperator>(E))
      return choose(value(Choice->getCond()), Choice->getTrueExpr(),
                    Choice->getFalseExpr());
    if (const std::optional<ExprId> Address = address(E)) {
      access(*Address, /*Writes=*/false, E);
      return isOwnMemory(*Address) ? Unknown
                                   : Make.add({.K = KernelExpr::Loaded,
                                               .Ty = Builder.type(E->getType()),
                                               .Where = position(E)});
    }
    if (const auto *Unary = dyn_cast<UnaryOperator>(E))
      return unary(Unary);
    if (const auto *Member = dyn_cast<MemberExpr>(E))
      return member(Member);
    if (isa<LambdaExpr, PseudoObjectExpr>(E))
      return Unknown;
    ExprId Last = Unknown;
    for (const Stmt *Child : E->children())
      Last = value(dyn_cast_if_present<Expr>(Child));
    const auto *Construction = dyn_cast<CXXConstructExpr>(E);
    const bool IsCopy =
        isa<FullExpr, MaterializeTemporaryExpr, CXXBindTemporaryExpr>(E) ||
        (isa<InitListExpr>(E) && E->getType()->isScalarType()) ||
        (Construction &&
         Construction->getConstructor()->isCopyOrMoveConstructor());
    return IsCopy ? Last : Unknown;
  }

  ExprId constant(const Expr *E) {
    const std::optional<APSInt> Value = integerValue(E, Builder.Context);
    const std::optional<int64_t> Small =
        Value ? Value->tryExtValue() : std::nullopt;
    return Small ? Make.constant(*Small, Builder.type(E->getType())) : Unknown;
  }

  ExprId builtin(Coordinate Used) {
    if (Used.Of == Coordinate::GridDim)
      Result.GridAxes |= 1 << Used.Axis;
    return Make.add(
        {KernelExpr::Kind(KernelExpr::ThreadIdx + unsigned(Used.Of)),
         ir::UInt32, Used.Axis});
  }

  ExprId member(const MemberExpr *E) {
    const auto *Field = dyn_cast<FieldDecl>(E->getMemberDecl());
    if (!Field)
      return constant(E);
    const ExprId Object = value(E->getBase());
    if (!is_contained({KernelExpr::Parameter, KernelExpr::Member},
                      Make[Object].K))
      return Unknown;
    return Make.add({.K = KernelExpr::Member,
                     .Ty = Builder.type(E->getType()),
                     .Operands = {Object},
                     .Name = Builder.memberName(Field)});
  }

  ExprId cast(const CastExpr *E) {
    if (E->getCastKind() == CK_ArrayToPointerDecay)
      return addressOf(E->getSubExpr());
    const ExprId From = value(E->getSubExpr());
    switch (E->getCastKind()) {
    case CK_IntegralCast:
      return Make.cast(Builder.type(E->getType()), From, position(E));
    case CK_IntegralToBoolean:
      return Make.negate(
          Make.binary(BinaryOp::Equal, ir::Bool, From, Make.constant(0)));
    case CK_LValueToRValue:
    case CK_NoOp:
    case CK_BitCast:
    case CK_DerivedToBase:
    case CK_UncheckedDerivedToBase:
      return From;
    default:
      return Unknown;
    }
  }

  ExprId unary(const UnaryOperator *E) {
    if (E->getOpcode() == UO_AddrOf)
      return addressOf(E->getSubExpr());
    if (E->isIncrementDecrementOp())
      return assign(E->getSubExpr(), Unknown);
    const ExprId Operand = value(E->getSubExpr());
    if (E->getOpcode() == UO_Minus && E->getType()->isSignedIntegerType())
      return Make.binary(BinaryOp::Sub, Builder.type(E->getType()),
                         Make.constant(0), Operand);
    return E->getOpcode() == UO_LNot ? Make.negate(Operand) : Unknown;
  }

  /// A null operand is the condition itself, as in `a && b`.
  ExprId choose(ExprId Condition, const Expr *Then, const Expr *Else) {
    ExprId IfTrue = Make.constant(1), IfFalse = Make.constant(0);
    branch(
        Condition, [&] { IfTrue = Then ? value(Then) : IfTrue; },
        [&] { IfFalse = Else ? value(Else) : IfFalse; });
    return Make.choice(Condition, IfTrue, IfFalse);
  }

  ExprId binary(const BinaryOperator *E) {
    const Expr *LHS = E->getLHS(), *RHS = E->getRHS();
    if (E->getOpcode() == BO_Assign)
      return assign(LHS, value(RHS));
    if (E->isCompoundAssignmentOp() && !variableOf(LHS)) {
      value(RHS);
      return assign(LHS, Unknown);
    }
    const ExprId Left = value(LHS);
    if (E->getOpcode() == BO_LAnd)
      return choose(Left, RHS, nullptr);
    if (E->getOpcode() == BO_LOr)
      return choose(Left, nullptr, RHS);
    const ExprId Right = value(RHS);
    if (E->isCommaOp())
      return Right;
    if (E->isComparisonOp())
      return LHS->getType()->isIntegralOrEnumerationType()
                 ? compare(E->getOpcode(), Left, Right)
                 : Unknown;
    const auto *Compound = dyn_cast<CompoundAssignOperator>(E);
    if (!Compound)
      return arithmetic(E, E->getOpcode(), E->getType(), Left, Right);
    ExprId New = arithmetic(
        E, BinaryOperator::getOpForCompoundAssignment(E->getOpcode()),
        Compound->getComputationResultType(), Left, Right);
    if (E->getType()->isIntegerType())
      New = Make.cast(Builder.type(E->getType()), New, position(E));
    return assign(LHS, New);
  }

  ExprId compare(BinaryOperatorKind Op, ExprId Left, ExprId Right) {
    if (Op == BO_GT || Op == BO_LE)
      std::swap(Left, Right);
    const ExprId Test = Make.binary(
        BinaryOperator::isEqualityOp(Op) ? BinaryOp::Equal : BinaryOp::Less,
        ir::Bool, Left, Right);
    return is_contained({BO_LE, BO_GE, BO_NE}, Op) ? Make.negate(Test) : Test;
  }

  ExprId arithmetic(const BinaryOperator *E, BinaryOperatorKind Op, QualType T,
                    ExprId Left, ExprId Right) {
    if (T->isPointerType()) {
      if (!E->getLHS()->getType()->isPointerType())
        std::swap(Left, Right);
      if (Op == BO_Sub)
        Right = Make.binary(BinaryOp::Sub, ir::Int64, Make.constant(0), Right);
      return offset(T, Left, Right);
    }
    const std::optional<BinaryOp> Own = arithmeticOp(Op);
    if (!Own || !Builder.type(T).isInteger() ||
        E->getLHS()->getType()->isPointerType())
      return Unknown;
    return Make.binary(*Own, Builder.type(T), Left, Right, position(E));
  }

  ExprId call(const CallExpr *E) {
    const FunctionDecl *Callee = E->getDirectCallee();
    if (!Callee) {
      Result.IsComplete = false;
      return Unknown;
    }
    ArrayRef<const Expr *> Args(E->getArgs(), E->getNumArgs());
    const Expr *Object = nullptr;
    const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
    if (const auto *MemberCall = dyn_cast<CXXMemberCallExpr>(E)) {
      Object = MemberCall->getImplicitObjectArgument();
    } else if (Method && isa<CXXOperatorCallExpr>(E) &&
               !Method->isExplicitObjectMemberFunction()) {
      Object = Args.front();
      Args = Args.drop_front();
    }
    if (Object && Callee->getOverloadedOperator() == OO_Equal)
      return assign(Object, value(Args.front()));

    const ExprId Self = value(Object);
    SmallVector<ExprId> Values;
    for (const auto [Parameter, Arg] : zip(Callee->parameters(), Args))
      Values.push_back(isMutableReference(Parameter->getType())
                           ? assign(Arg, Unknown)
                           : value(Arg));
    Now.IsDead |= Callee->isNoReturn();
    if (isSystem(Callee) || Callee->getBuiltinID())
      return callLibrary(E, Args, Values);
    if (Fuel > 0)
      Builder.Instantiate(Callee);
    if (!Callee->hasBody(Callee) || (Method && Method->isVirtual()) ||
        !Active.insert(Callee).second) {
      Result.IsComplete = false;
      return Unknown;
    }
    const SaveAndRestore InMethod(
        This, Method && Method->getParent()->isLambda() ? This : Self);
    const ExprId Returned = enter(Callee, Values);
    Active.erase(Callee);
    // A function of constants can give the device another value than the host.
    const bool MayDiffer = !Object && Make.valueOf(Returned);
    return MayDiffer ? Unknown : Returned;
  }

  ExprId enter(const FunctionDecl *Callee, ArrayRef<ExprId> Values) {
    const size_t Outer = Now.Variables.size();
    for (const auto [Parameter, Value] : zip(Callee->parameters(), Values))
      Now.Variables[Parameter] = Value;
    const SaveAndRestore Guarded(CallersGuards, Now.Guards.size());
    const SaveAndRestore WasDead(Now.IsDead);
    const SaveAndRestore OuterReturns(Returns, decltype(Returns)());
    run(Callee->getBody());
    Now.Guards.resize(CallersGuards);
    while (Now.Variables.size() > Outer)
      Now.Variables.pop_back();
    ExprId Returned = Returns.empty() ? Unknown : Returns.back().second;
    for (const auto &[When, Value] : reverse(Returns))
      Returned = Make.choice(When, Value, Returned);
    return Returned;
  }

  /// The platform's device functions, whose bodies the command skips.
  ExprId callLibrary(const CallExpr *E, ArrayRef<const Expr *> Args,
                     ArrayRef<ExprId> Values) {
    const StringRef Name = identifier(E->getDirectCallee());
    if (Name == "__builtin_expect" && !Values.empty())
      return Values.front();
    if (is_contained({"min", "max"}, Name) && Values.size() == 2 &&
        E->getType()->isIntegerType()) {
      const ExprId IsLess = compare(BO_LT, Values[0], Values[1]);
      return Make.choice(IsLess, Values[Name == "max"], Values[Name == "min"]);
    }
    if (Name.contains("grid") || Name.contains("num_groups"))
      Result.GridAxes = 7;
    for (const auto [Arg, Value] : zip(Args, Values))
      if (Arg->getType()->isPointerType())
        access(Value, !Arg->getType()->getPointeeType().isConstQualified(), E);
    return Unknown;
  }

  ProgramBuilder &Builder;
  KernelExprs Make;
  ir::Indexing Result;
  State Now;
  ExprId This = Unknown;
  /// The conditions and values of the running function's return statements.
  SmallVector<std::pair<ExprId, ExprId>, 2> Returns;
  size_t CallersGuards = 0;
  /// The functions being read, against recursion.
  DenseSet<const Decl *> Active;
  /// How many more nodes are read.
  int Fuel = 3000;
};

} // namespace

std::optional<ir::Indexing> readIndexing(const FunctionDecl *Kernel,
                                         ProgramBuilder &Builder) {
  if (!Kernel->hasBody(Kernel) || !Kernel->getBody())
    return std::nullopt;
  return IndexReader(Builder).read(Kernel);
}

} // namespace hiptidy::lower
