// Shows that the work of a kernel does not depend on its number of blocks.
//
// A loop from blockIdx * S + R in steps of gridDim * S visits the indices
// m * S + R for every m, whatever gridDim is. So the number of blocks does not
// matter if nothing else uses those two variables, nothing happens outside such
// loops, and no iteration leaves anything in a variable for the next.

#include "checks/lower/Kernels.h"
#include "checks/lower/Recognise.h"
#include "checks/lower/Syntax.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/ParentMap.h"
#include <algorithm>

using namespace clang;
using namespace llvm;

namespace hiptidy::lower {
namespace {

bool isPure(const Stmt *S) {
  if (!S || coordinate(S))
    return true;
  if (const auto *Call = dyn_cast<CallExpr>(S))
    return Call->getDirectCallee() && isSystem(Call->getDirectCallee()) &&
           is_contained({"min", "max"}, identifier(Call->getDirectCallee())) &&
           all_of(Call->arguments(), isPure);
  const auto *Binary = dyn_cast<BinaryOperator>(S);
  const auto *Unary = dyn_cast<UnaryOperator>(S);
  const auto *Construction = dyn_cast<CXXConstructExpr>(S);
  return (isa<Expr, DeclStmt>(S) &&
          !isa<AtomicExpr, CXXNewExpr, CXXDeleteExpr, StmtExpr>(S)) &&
         !(Binary && Binary->isAssignmentOp()) &&
         !(Unary && Unary->isIncrementDecrementOp()) &&
         !(Construction && !Construction->getConstructor()->isTrivial()) &&
         all_of(S->children(), isPure);
}

class StrideProof {
public:
  StrideProof(const FunctionDecl *Kernel, unsigned Axis,
              Instantiator Instantiate)
      : Body(Kernel->getBody()), Context(Kernel->getASTContext()),
        Parents(Body), Index{Coordinate::BlockIdx, Axis},
        Size{Coordinate::GridDim, Axis}, Instantiate(Instantiate) {}

  bool holds() { return onlyStrides(Body) && HasLoop && !seesGrid(Body); }

private:
  /// Whether a use of a variable takes its value, or that of a member.
  bool isRead(const Stmt *Use) const {
    const Stmt *Parent = Parents.getParentIgnoreParens(Use);
    if (const auto *Member = dyn_cast_if_present<MemberExpr>(Parent))
      return isRead(Member);
    const auto *Cast = dyn_cast_if_present<ImplicitCastExpr>(Parent);
    const QualType T = cast<Expr>(Use)->getType();
    return T.isConstQualified() ||
           (Cast && (Cast->getCastKind() == CK_LValueToRValue ||
                     Cast->getType().isConstQualified()));
  }

  /// The initializer of a local integer that never changes.
  const Expr *definition(const Expr *E) const {
    const VarDecl *Variable = referencedVariable(E);
    if (!Variable || !Variable->isLocalVarDecl() ||
        !Variable->getType()->isIntegerType() ||
        anyDescendant(
            Variable->getInit(),
            [&](const Stmt *S) { return referencedVariable(S) == Variable; }) ||
        anyDescendant(Body, [&](const Stmt *S) {
          return referencedVariable(S) == Variable && !isRead(S);
        }))
      return nullptr;
    return Variable->getInit();
  }

  /// Collects the operands of a sum or a product, through variables.
  void flatten(const Expr *E, BinaryOperatorKind Op,
               SmallVectorImpl<const Expr *> &Operands) {
    E = E->IgnoreParens();
    const auto *Cast = dyn_cast<CastExpr>(E);
    const auto *Binary = dyn_cast<BinaryOperator>(E);
    if (Cast && isWideInteger(Cast->getType(), Context)) {
      flatten(Cast->getSubExpr(), Op, Operands);
    } else if (Binary && Binary->getOpcode() == Op) {
      flatten(Binary->getLHS(), Op, Operands);
      flatten(Binary->getRHS(), Op, Operands);
    } else if (const Expr *Init = definition(E)) {
      Resolved.push_back(cast<DeclRefExpr>(E));
      flatten(Init, Op, Operands);
    } else {
      Operands.push_back(E);
    }
  }

  /// If \p E is \p Factor times some others, gives those.
  std::optional<SmallVector<const Expr *>> cofactors(const Expr *E,
                                                     Coordinate Factor) {
    SmallVector<const Expr *> Factors;
    flatten(E, BO_Mul, Factors);
    const auto *Found = find_if(
        Factors, [&](const Expr *One) { return coordinate(One) == Factor; });
    if (Found == Factors.end())
      return std::nullopt;
    Explained.insert(*Found);
    Factors.erase(Found);
    if (any_of(Factors, [&](const Expr *One) { return usesCoordinate(One); }))
      return std::nullopt;
    return Factors;
  }

  bool isSameFactor(const Expr *A, const Expr *B) const {
    if (coordinate(A))
      return coordinate(A) == coordinate(B);
    if (const std::optional<APSInt> Value = integerValue(A, Context))
      return hasValue(B, *Value, Context);
    return referencedVariable(A) &&
           referencedVariable(A) == referencedVariable(B);
  }

  /// Whether a loop starts at blockIdx * S + R and steps by gridDim * S.
  bool coversGrid(const Expr *Start, const Expr *Step) {
    const auto Stride = cofactors(Step, Size);
    SmallVector<const Expr *> Addends;
    flatten(Start, BO_Add, Addends);
    if (count_if(Addends, [&](const Expr *E) { return usesCoordinate(E); }) !=
        1)
      return false;
    for (const Expr *Addend : Addends)
      if (const auto Scale = cofactors(Addend, Index))
        return Stride &&
               std::ranges::is_permutation(*Scale, *Stride,
                                           [&](const Expr *A, const Expr *B) {
                                             return isSameFactor(A, B);
                                           });
    return false;
  }

  /// Whether each iteration runs, and changes no variable that outlives it.
  bool hasIndependentIterations(const ForStmt *For) const {
    DenseSet<const Decl *> Inner;
    return !anyDescendant(For->getBody(), [&](const Stmt *S) {
      if (const auto *Declarations = dyn_cast<DeclStmt>(S))
        Inner.insert(Declarations->decl_begin(), Declarations->decl_end());
      const VarDecl *Variable = referencedVariable(S);
      if (Variable && Variable->hasAttr<CUDASharedAttr>())
        return true;
      if (Variable && Variable->hasLocalStorage())
        return !Inner.contains(Variable) && !isRead(S);
      return isa<BreakStmt, ReturnStmt, GotoStmt, AsmStmt>(S);
    });
  }

  bool onlyStrides(const ForStmt *For) {
    const auto *Init = dyn_cast_if_present<DeclStmt>(For->getInit());
    const auto *Counter = Init && Init->isSingleDecl()
                              ? dyn_cast<VarDecl>(Init->getSingleDecl())
                              : nullptr;
    if (!Counter || !Counter->hasInit() || !isPure(Init) ||
        !isPure(For->getCond()) || !For->getInc())
      return false;
    const auto IsCounter = [&](const Stmt *S) {
      return referencedVariable(S) == Counter;
    };
    const auto *Test = dyn_cast_if_present<BinaryOperator>(For->getCond());
    const auto *Step = dyn_cast<CompoundAssignOperator>(For->getInc());
    if (!Step) {
      const auto *Increment = dyn_cast<UnaryOperator>(For->getInc());
      return Increment && IsCounter(Increment->getSubExpr()) &&
             onlyStrides(For->getBody());
    }
    if (Step->getOpcode() != BO_AddAssign || !IsCounter(Step->getLHS()) ||
        !isPure(Step->getRHS()))
      return false;
    if (!usesCoordinate(Step))
      return onlyStrides(For->getBody());
    HasLoop = true;
    return Test && is_contained({BO_LT, BO_LE}, Test->getOpcode()) &&
           IsCounter(Test->getLHS()->IgnoreParenImpCasts()) &&
           !anyDescendant(Test->getRHS(), IsCounter) &&
           !anyDescendant(Step->getRHS(), IsCounter) &&
           explain(Counter->getInit(), Step->getRHS()) &&
           hasIndependentIterations(For);
  }

  /// Accounts for the uses of the grid in the head of a grid-stride loop.
  bool explain(const Expr *Start, const Expr *Step) {
    const bool Covers = coversGrid(Start, Step);
    for (const DeclRefExpr *Use : std::exchange(Resolved, {})) {
      Explained.insert(Use);
      if (usesCoordinate(Use))
        Derived.insert(Use->getDecl());
    }
    return Covers;
  }

  /// Whether all effects of \p S are in grid-stride loops.
  bool onlyStrides(const Stmt *S) {
    if (!S || isa<NullStmt>(S))
      return true;
    if (const auto *For = dyn_cast<ForStmt>(S))
      return onlyStrides(For);
    if (isa<CompoundStmt, IfStmt, ReturnStmt, AttributedStmt>(S))
      return all_of(S->children(),
                    [&](const Stmt *Child) { return onlyStrides(Child); });
    return isPure(S);
  }

  /// Whether \p Root is computed from the block index or the size of the grid.
  bool usesCoordinate(const Stmt *Root) const {
    return anyDescendant(Root, [&](const Stmt *S) {
      const Expr *Init =
          isa<DeclRefExpr>(S) ? definition(cast<Expr>(S)) : nullptr;
      return coordinate(S) == Index || coordinate(S) == Size ||
             (Init && usesCoordinate(Init));
    });
  }

  /// Whether the grid may be used in a way that no loop accounts for.
  bool seesGrid(const Stmt *S) {
    if (!S)
      return false;
    if (const std::optional<Coordinate> Used = coordinate(S))
      return (Used == Index || Used == Size) && !Explained.contains(S);
    if (const auto *Use = dyn_cast<DeclRefExpr>(S)) {
      if (const auto *Callee = dyn_cast<FunctionDecl>(Use->getDecl()))
        return seesGrid(Callee);
      return is_contained({"blockIdx", "gridDim"},
                          identifier(Use->getDecl())) ||
             (Derived.contains(Use->getDecl()) && !Explained.contains(S));
    }
    const auto *Call = dyn_cast<CallExpr>(S);
    const auto *Method = dyn_cast<CXXMemberCallExpr>(S);
    const auto *Construction = dyn_cast<CXXConstructExpr>(S);
    const auto *Default = dyn_cast<CXXDefaultArgExpr>(S);
    return isa<AsmStmt, CXXDefaultInitExpr>(S) ||
           (Call && !Call->getDirectCallee()) ||
           (Method && seesGrid(Method->getDirectCallee())) ||
           (Construction && seesGrid(Construction->getConstructor())) ||
           (Default && seesGrid(Default->getExpr())) ||
           any_of(S->children(),
                  [&](const Stmt *Child) { return seesGrid(Child); });
  }

  bool seesGrid(const FunctionDecl *Callee) {
    if (Callee->isTrivial() || !Called.insert(Callee).second)
      return false;
    // The command skips the bodies of the platform's device functions.
    if (isSystem(Callee) || Callee->getBuiltinID())
      return mayQueryGrid(Callee);
    const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
    if (Method && (Method->isVirtual() || isa<CXXConstructorDecl>(Method)))
      return true;
    Instantiate(Callee);
    return !Callee->hasBody() || seesGrid(Callee->getBody());
  }

  static bool mayQueryGrid(const FunctionDecl *D) {
    const std::string Name = qualifiedName(D);
    return any_of(std::array{"group", "grid", "global", "block", "dispatch"},
                  [&](StringRef Word) {
                    return StringRef(Name).contains_insensitive(Word);
                  });
  }

  Stmt *const Body;
  const ASTContext &Context;
  const ParentMap Parents;
  const Coordinate Index, Size;
  Instantiator Instantiate;
  bool HasLoop = false;
  /// The uses of variables that flatten() has looked through.
  SmallVector<const DeclRefExpr *> Resolved;
  /// The uses of the grid that are part of the head of a grid-stride loop.
  DenseSet<const Stmt *> Explained;
  /// The variables that those heads get the grid through.
  DenseSet<const Decl *> Derived;
  DenseSet<const Decl *> Called;
};

} // namespace

bool isGridStrideKernel(const FunctionDecl *D, unsigned Axis,
                        Instantiator Instantiate) {
  Instantiate(D);
  // The grid of a kernel with clusters must stay a multiple of their size.
  return D->hasBody(D) && D->getBody() && !describeKernel(D).Cluster &&
         StrideProof(D, Axis, Instantiate).holds();
}

} // namespace hiptidy::lower
