// Follows a kernel's pointers through its body and the functions that it calls,
// once and in source order, to the loads and stores that use them.

#include "checks/lower/KernelPointers.h"
#include "checks/lower/Recognise.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using namespace llvm;

namespace hiptidy::lower {
namespace {

/// A set of the kernel's pointers, with a bit for each.
using PointerSet = uint64_t;
constexpr size_t MaxPointers = 64;

/// What an address, or the object that an lvalue names, leads to. A struct
/// counts as all the pointers in it.
struct Reach {
  /// The buffers that it is in, and then those after one and two loads.
  std::array<PointerSet, 3> Levels = {};
  /// The local variable that it is in.
  const Decl *Local = nullptr;

  PointerSet all() const { return Levels[0] | Levels[1] | Levels[2]; }
  Reach contents() const { return {{Levels[1], Levels[2], 0}}; }
  Reach holder() const { return {{0, Levels[0], Levels[1]}}; }
  Reach &operator|=(const Reach &Other) {
    for (auto [Own, Others] : zip_equal(Levels, Other.Levels))
      Own |= Others;
    Local = Local ? Local : Other.Local;
    return *this;
  }
};

bool canHoldPointer(QualType T) { return !T->isArithmeticType(); }

class PointerTracker {
public:
  PointerTracker(const FunctionDecl *Kernel, ProgramBuilder &Builder)
      : Builder(Builder) {
    for (const auto [Index, Parameter] : enumerate(Kernel->parameters())) {
      const PointerSet Held =
          declare(Parameter->getType(), {.Parameter = unsigned(Index)});
      Variables[Parameter] = {{0, Held, 0}, Parameter};
    }
  }

  void readBody(const FunctionDecl *Kernel) {
    if (Uses.empty())
      return;
    Active.insert(Kernel);
    visit(Kernel->getBody());
    if (Fuel < 0)
      for (ir::PointerUse &Use : Uses)
        Use.Escapes = true;
  }

  std::vector<ir::PointerUse> Uses;

private:
  /// Adds an entry for each pointer in an argument of type \p T.
  PointerSet declare(QualType T, ir::PointerUse Use) {
    if (T->isPointerType() && !T->isFunctionPointerType() &&
        Uses.size() < MaxPointers) {
      Use.IsConst = T->getPointeeType().isConstQualified();
      Uses.push_back(std::move(Use));
      return PointerSet(1) << (Uses.size() - 1);
    }
    const CXXRecordDecl *Record = T->getAsCXXRecordDecl();
    if (!Record || !Record->hasDefinition() || Record->isUnion())
      return 0;
    PointerSet Held = 0;
    for (const CXXBaseSpecifier &Base : Record->bases())
      Held |= declare(Base.getType(), Use);
    for (const FieldDecl *Field : Record->fields()) {
      if (!canHoldPointer(Field->getType()))
        continue;
      ir::PointerUse Inner = Use;
      Inner.Members.push_back(Builder.memberName(Field));
      const PointerSet InField = declare(Field->getType(), std::move(Inner));
      Fields[Field] |= InField;
      Held |= InField;
      // The body of a lambda names the variable, not the member.
      if (Record->isLambda())
        if (const LambdaCapture *Capture =
                Record->getCapture(Field->getFieldIndex());
            Capture->capturesVariable())
          Variables[Capture->getCapturedVar()] = {{0, InField, 0}};
    }
    return Held;
  }

  void forEach(PointerSet Set, function_ref<void(ir::PointerUse &)> Each) {
    for (; Set; Set &= Set - 1)
      Each(Uses[countr_zero(Set)]);
  }

  Reach load(const Reach &From, const Expr *At) {
    forEach(From.Levels[0], [&](ir::PointerUse &Use) {
      if (!std::exchange(Use.Reads, true))
        Use.FirstRead = Builder.position(At->getExprLoc());
    });
    return From.contents();
  }

  void store(const Reach &To, const Reach &Stored, const Expr *At,
             bool IsAtomic = false) {
    forEach(To.Levels[0], [&](ir::PointerUse &Use) {
      Use.WritesAtomically = IsAtomic && (!Use.Writes || Use.WritesAtomically);
      if (!std::exchange(Use.Writes, true))
        Use.FirstWrite = Builder.position(At->getExprLoc());
    });
    if (!To.Local) {
      forEach(Stored.all(), [](ir::PointerUse &Use) { Use.IsStored = true; });
      return;
    }
    Variables[To.Local] |= Stored.holder();
    while (const auto *Member = dyn_cast<MemberExpr>(At->IgnoreParenCasts())) {
      Fields[Member->getMemberDecl()] |= Stored.all();
      At = Member->getBase();
    }
  }

  void escape(PointerSet Set) {
    forEach(Set, [](ir::PointerUse &Use) { Use.Escapes = true; });
  }

  void bind(const ValueDecl *Variable, Reach Initial) {
    if (!Variable->getType()->isReferenceType()) {
      Initial = Initial.holder();
      Initial.Local = Variable;
    }
    Variables[Variable] = Initial;
  }

  Reach visit(const Stmt *S) {
    if (!S || --Fuel < 0 ||
        isa<PseudoObjectExpr, UnaryExprOrTypeTraitExpr, ConstantExpr>(S))
      return {};
    if (const auto *E = dyn_cast<Expr>(S))
      return expression(E);
    if (const auto *Declarations = dyn_cast<DeclStmt>(S)) {
      for (const Decl *D : Declarations->decls())
        if (const auto *Variable = dyn_cast<VarDecl>(D)) {
          const Reach Initial = visit(Variable->getInit());
          if (isa<DecompositionDecl>(Variable))
            escape(Initial.all());
          bind(Variable, Initial);
        }
      return {};
    }
    if (const auto *Return = dyn_cast<ReturnStmt>(S)) {
      const Reach Value = visit(Return->getRetValue());
      Returned |= Value;
      return {};
    }
    bool IsTaken = false;
    if (const auto *If = dyn_cast<IfStmt>(S);
        If && If->getCond() && !If->getInit() &&
        !If->getCond()->isValueDependent() &&
        If->getCond()->EvaluateAsBooleanCondition(IsTaken, Builder.Context))
      return visit(IsTaken ? If->getThen() : If->getElse());
    const Reach Operands = visitChildren(S);
    if (isa<AsmStmt>(S))
      escape(Operands.all());
    return {};
  }

  Reach visitChildren(const Stmt *S) {
    Reach All;
    for (const Stmt *Child : S->children())
      All |= visit(Child);
    return All;
  }

  Reach expression(const Expr *E) {
    if (const auto *Use = dyn_cast<DeclRefExpr>(E))
      return Variables.lookup(Use->getDecl());
    if (isa<CXXThisExpr>(E))
      return This;
    if (const auto *Cast = dyn_cast<CastExpr>(E)) {
      const Reach From = visit(Cast->getSubExpr());
      if (Cast->getCastKind() == CK_PointerToBoolean)
        return {};
      return Cast->getCastKind() == CK_LValueToRValue ? load(From, E) : From;
    }
    if (const auto *Member = dyn_cast<MemberExpr>(E))
      return member(Member);
    if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E)) {
      visit(Element->getIdx());
      return visit(Element->getBase());
    }
    if (const auto *Binary = dyn_cast<BinaryOperator>(E))
      return binary(Binary);
    if (const auto *Unary = dyn_cast<UnaryOperator>(E);
        Unary && Unary->isIncrementDecrementOp()) {
      const Reach Target = visit(Unary->getSubExpr());
      store(Target, {}, E);
      const Reach Old = load(Target, E);
      return Unary->isPrefix() ? Target : Old;
    }
    if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(E))
      return visit(Temporary->getSubExpr()).holder();
    if (const auto *Lambda = dyn_cast<LambdaExpr>(E)) {
      Reach Captured;
      for (const Expr *Init : Lambda->capture_inits())
        Captured.Levels[0] |= visit(Init).all();
      return Captured;
    }
    if (const auto *List = dyn_cast<InitListExpr>(E))
      return aggregate(List);
    if (const auto *Construction = dyn_cast<CXXConstructExpr>(E))
      return construct(Construction);
    if (const auto *Call = dyn_cast<CallExpr>(E))
      return call(Call);
    if (const auto *Atomic = dyn_cast<AtomicExpr>(E)) {
      visitChildren(E);
      return atomic(Atomic->getOpAsString(), visit(Atomic->getPtr()), E);
    }
    return visitChildren(E);
  }

  Reach member(const MemberExpr *E) {
    Reach Object = visit(E->getBase());
    if (!isa<FieldDecl>(E->getMemberDecl()))
      return Object;
    const PointerSet Held = Fields.lookup(E->getMemberDecl());
    for (PointerSet &Level : drop_begin(Object.Levels, E->isGLValue()))
      Level &= Held;
    return E->getMemberDecl()->getType()->isReferenceType() ? Object.contents()
                                                            : Object;
  }

  Reach binary(const BinaryOperator *E) {
    Reach Left = visit(E->getLHS());
    const Reach Right = visit(E->getRHS());
    if (E->isAssignmentOp()) {
      if (E->isCompoundAssignmentOp())
        load(Left, E->getLHS());
      store(Left, Right, E->getLHS());
      return Left;
    }
    if (E->isCommaOp())
      return Right;
    if (E->isComparisonOp() || E->isLogicalOp() ||
        (E->getOpcode() == BO_Sub && E->getRHS()->getType()->isPointerType()))
      return {};
    if (E->getType()->isPointerType())
      return E->getLHS()->getType()->isPointerType() ? Left : Right;
    return Left |= Right;
  }

  Reach aggregate(const InitListExpr *E) {
    const CXXRecordDecl *Record = E->getType()->getAsCXXRecordDecl();
    if (!Record || E->isTransparent())
      return visitChildren(E);
    const SmallVector<Reach> Values =
        map_to_vector<4>(E->inits(), [&](const Expr *I) { return visit(I); });
    const size_t Bases = std::min<size_t>(Record->getNumBases(), Values.size());
    for (const auto [Field, Value] :
         zip(Record->fields(), drop_begin(Values, Bases)))
      Fields[Field] |= Value.all();
    Reach All;
    for (const Reach &Value : Values)
      All |= Value;
    return All;
  }

  SmallVector<Reach> visitArguments(ArrayRef<const Expr *> Args) {
    return map_to_vector<4>(Args, [&](const Expr *Arg) { return visit(Arg); });
  }

  Reach construct(const CXXConstructExpr *E) {
    const SmallVector<Reach> Args =
        visitArguments({E->getArgs(), E->getNumArgs()});
    const CXXConstructorDecl *Constructor = E->getConstructor();
    if (Constructor->isCopyOrMoveConstructor())
      return load(Args.front(), E);
    const Reach Outer = Variables.lookup(Constructor);
    Variables[Constructor] = {{}, Constructor};
    enter(Constructor, Variables[Constructor], Args, E);
    return std::exchange(Variables[Constructor], Outer).contents();
  }

  Reach atomic(StringRef Name, const Reach &Target, const Expr *At) {
    if (!Name.contains("load"))
      store(Target, {}, At, /*IsAtomic=*/true);
    return Name.contains("store") ? Reach() : load(Target, At);
  }

  Reach call(const CallExpr *E) {
    Reach Object = visit(E->getCallee());
    const SmallVector<Reach> Values =
        visitArguments({E->getArgs(), E->getNumArgs()});
    ArrayRef<Reach> Args = Values;
    const FunctionDecl *Callee = E->getDirectCallee();
    const auto *Method = dyn_cast_if_present<CXXMethodDecl>(Callee);
    if (Method && isa<CXXOperatorCallExpr>(E) &&
        !Method->isExplicitObjectMemberFunction()) {
      Object = Args.front();
      Args = Args.drop_front();
    }
    if (Method && Method->getOverloadedOperator() == OO_Equal &&
        (Method->isDefaulted() || isSystem(Method))) {
      store(Object,
            E->getArg(1)->isGLValue() ? load(Args.front(), E) : Args.front(),
            E->getArg(0));
      return Object;
    }
    if (Callee && isSystem(Callee) && !Args.empty() &&
        identifier(Callee).contains_insensitive("atomic"))
      return atomic(identifier(Callee), Args.front(), E);
    return enter(Callee, Object, Args, E);
  }

  /// Reads the body of a function, if it is given one of the pointers.
  Reach enter(const FunctionDecl *Callee, Reach Object, ArrayRef<Reach> Args,
              const Expr *At) {
    PointerSet Given = Object.all();
    for (const Reach &Arg : Args)
      Given |= Arg.all();
    if (!Given)
      return {};
    const auto *Method = dyn_cast_if_present<CXXMethodDecl>(Callee);
    if (!Callee || (Method && Method->isVirtual())) {
      escape(Given);
      return {};
    }
    // The command skips the bodies of the platform's device functions.
    if (isSystem(Callee) || Callee->getBuiltinID())
      return callUnseen(Callee, Object, Args, At);
    Builder.Instantiate(Callee);
    if (!Callee->hasBody(Callee) || !Active.insert(Callee).second)
      return callUnseen(Callee, Object, Args, At);

    for (const auto [Parameter, Arg] : zip(Callee->parameters(), Args))
      bind(Parameter, Arg);
    const bool IsLambda = Method && Method->getParent()->isLambda();
    const SaveAndRestore InMethod(This, IsLambda ? This : Object);
    const SaveAndRestore InFunction(Returned, Reach());
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Callee))
      for (const CXXCtorInitializer *Init : Constructor->inits()) {
        const PointerSet Held = visit(Init->getInit()).all();
        Fields[Init->getAnyMember()] |= Held;
        Variables[Object.Local].Levels[1] |= Held;
        This.Levels[1] |= Held;
      }
    visit(Callee->getBody());
    Active.erase(Callee);
    return Returned;
  }

  /// A function reads what it takes as constant, and may do anything with the
  /// rest.
  Reach callUnseen(const FunctionDecl *Callee, const Reach &Object,
                   ArrayRef<Reach> Args, const Expr *At) {
    if (Callee->isInStdNamespace() && Args.size() == 1 &&
        Callee->getReturnType()->isReferenceType())
      return Args.front();
    escape(Object.all());
    for (const auto [Parameter, Arg] : zip(Callee->parameters(), Args)) {
      const QualType Pointee = Parameter->getType()->getPointeeType();
      const bool OnlyReads = !Pointee.isNull() && Pointee.isConstQualified() &&
                             !Callee->getReturnType()->isPointerType();
      escape(OnlyReads ? load(Arg, At).all() : Arg.all());
    }
    return {};
  }

  ProgramBuilder &Builder;
  DenseMap<const Decl *, Reach> Variables;
  /// The pointers that a member holds in any object.
  DenseMap<const Decl *, PointerSet> Fields;
  /// The functions being read, against recursion.
  DenseSet<const Decl *> Active;
  Reach This, Returned;
  /// How many more nodes are read. After that every pointer escapes.
  int Fuel = 6000;
};

} // namespace

std::vector<ir::PointerUse> findPointerUses(const FunctionDecl *Kernel,
                                            bool ReadsBody,
                                            ProgramBuilder &Builder) {
  const bool HasBody = ReadsBody && Kernel->hasBody(Kernel);
  PointerTracker Tracker(Kernel, Builder);
  if (HasBody)
    Tracker.readBody(Kernel);
  else
    for (ir::PointerUse &Use : Tracker.Uses)
      Use.Escapes = true;
  return std::move(Tracker.Uses);
}

} // namespace hiptidy::lower
