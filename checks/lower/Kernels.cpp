// The little that the host analysis needs to know about device code.

#include "checks/lower/Kernels.h"
#include "checks/lower/Compat.h"
#include "checks/lower/Recognise.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace clang;
using namespace llvm;

namespace hiptidy::lower {
namespace {

/// What a value is computed from, as a bit set: the block index on each axis,
/// and then each parameter of the kernel.
using Sources = uint64_t;
constexpr Sources BlockIndex = 7;
constexpr unsigned FirstParameter = 3;

/// Reads a kernel's body, and those of the functions that it calls, once and in
/// source order.
class KernelReader {
public:
  KernelReader(const FunctionDecl *Kernel, Instantiator Instantiate)
      : Instantiate(Instantiate) {
    for (auto [Index, Parameter] : enumerate(Kernel->parameters()))
      if (Index + FirstParameter < 64 &&
          !Parameter->getType()->isArithmeticType())
        Variables[Parameter] = Sources(1) << (Index + FirstParameter);
    Read.insert(Kernel);
    visit(Kernel->getBody());
  }

  Sources Indexed = 0, MayStride = 0, Awaited = 0, Written = 0;
  bool AsksWaveSize = false;
  bool isComplete() const { return Fuel >= 0; }

private:
  /// Returns the sources of an expression.
  Sources visit(const Stmt *S) {
    if (!S)
      return 0;
    if (--Fuel < 0) {
      MayStride = BlockIndex;
      return 0;
    }
    if (const auto *Property = dyn_cast<PseudoObjectExpr>(S))
      return builtinVariable(Property);
    if (const auto *Use = dyn_cast<DeclRefExpr>(S)) {
      const StringRef Name = identifier(Use->getDecl());
      AsksWaveSize |= Name == "warpSize";
      // Used whole, so that the axis is not known.
      if (Name == "gridDim" || Name == "blockIdx")
        MayStride = BlockIndex;
      return Variables.lookup(Use->getDecl());
    }
    if (const auto *Declarations = dyn_cast<DeclStmt>(S)) {
      for (const Decl *D : Declarations->decls())
        if (const auto *Variable = dyn_cast<VarDecl>(D)) {
          const Sources From = visit(Variable->getInit());
          Variables[Variable] = From;
          Depths[Variable] = LoopDepth;
        }
      return 0;
    }
    if (isa<ForStmt, WhileStmt, DoStmt>(S))
      return loop(S);
    if (const auto *Call = dyn_cast<CallExpr>(S))
      return call(Call);

    Sources From = 0;
    for (const Stmt *Child : S->children())
      From |= visit(Child);
    if (const auto *Binary = dyn_cast<BinaryOperator>(S);
        Binary && Binary->isAssignmentOp())
      assign(Binary->getLHS(), From);
    if (const auto *Unary = dyn_cast<UnaryOperator>(S);
        Unary && Unary->isIncrementDecrementOp())
      assign(Unary->getSubExpr(), From);
    if (const auto *Atomic = dyn_cast<AtomicExpr>(S)) {
      const bool OnlyReads = Atomic->getOpAsString().contains("load");
      (OnlyReads ? Polled : Written) |= visit(Atomic->getPtr());
      Stores += !OnlyReads;
    }
    if (const auto *Load = dyn_cast<ImplicitCastExpr>(S))
      if (Load->getCastKind() == CK_LValueToRValue &&
          Load->getSubExpr()->getType().isVolatileQualified())
        Polled |= From;
    return From;
  }

  Sources builtinVariable(const PseudoObjectExpr *E) {
    const std::optional<Coordinate> Used = coordinate(E);
    if (Used && Used->Of == Coordinate::GridDim)
      MayStride |= 1 << Used->Axis;
    if (!Used || Used->Of != Coordinate::BlockIdx)
      return 0;
    Indexed |= 1 << Used->Axis;
    return 1 << Used->Axis;
  }

  void assign(const Expr *Target, Sources From) {
    const auto *Use = dyn_cast<DeclRefExpr>(Target->IgnoreParenImpCasts());
    if (!Use || Use->getDecl()->getType()->isReferenceType()) {
      Written |= visit(Target);
      ++Stores;
      return;
    }
    // An index that a loop advances may be going through the other blocks'
    // work.
    if (LoopDepth > Depths.lookup(Use->getDecl()) &&
        Use->getType()->isIntegerType())
      MayStride |= Variables.lookup(Use->getDecl()) & BlockIndex;
    Variables[Use->getDecl()] |= From;
  }

  /// A loop that reads a flag and stores nothing is waiting for that flag.
  Sources loop(const Stmt *S) {
    const auto *For = dyn_cast<ForStmt>(S);
    if (For)
      visit(For->getInit());
    const Sources Outer = std::exchange(Polled, 0);
    const unsigned StoresBefore = Stores;
    ++LoopDepth;
    for (const Stmt *Child : S->children())
      if (!For || Child != For->getInit())
        visit(Child);
    --LoopDepth;
    if (Stores == StoresBefore &&
        (!For || !For->getCond() || !For->getInc() || leavesEarly(For)))
      Awaited |= Polled;
    Polled = Outer;
    return 0;
  }

  /// Whether a counted loop can end before its count does.
  static bool leavesEarly(const ForStmt *For) {
    const auto *Test =
        dyn_cast<BinaryOperator>(For->getCond()->IgnoreParenImpCasts());
    SmallVector<const Stmt *> Work = {For->getBody()};
    while (!Work.empty())
      if (const Stmt *S = Work.pop_back_val()) {
        if (isa<BreakStmt, ReturnStmt>(S))
          return true;
        append_range(Work, S->children());
      }
    return Test && Test->isLogicalOp();
  }

  Sources call(const CallExpr *E) {
    const SmallVector<Sources> Args = map_to_vector<6>(
        E->arguments(), [&](const Expr *Arg) { return visit(Arg); });
    Sources From = visit(E->getCallee());
    for (const Sources Arg : Args)
      From |= Arg;
    const FunctionDecl *Callee = E->getDirectCallee();
    const StringRef Name = Callee ? identifier(Callee) : "";
    if (Name.contains_insensitive("atomic") && !Args.empty()) {
      Expr::EvalResult Amount;
      const bool OnlyReads =
          Name.contains("load") ||
          (Args.size() == 2 && !Name.contains("Exch") &&
           !Name.contains("store") &&
           E->getArg(1)->EvaluateAsInt(Amount, Callee->getASTContext()) &&
           Amount.Val.getInt().isZero());
      (OnlyReads ? Polled : Written) |= Args[0];
      Stores += !OnlyReads;
      return From;
    }

    const FunctionDecl *Body = nullptr;
    const bool IsIntrinsic =
        Callee &&
        (Callee->getBuiltinID() || Name.starts_with("__") || isSystem(Callee));
    if (Callee && !IsIntrinsic && Fuel > 0)
      Instantiate(Callee);
    if (!Callee || IsIntrinsic || !Callee->hasBody(Body)) {
      if (!IsIntrinsic || Name.contains("num_groups") ||
          Name.contains("grid") || Name.contains("global_size"))
        MayStride = BlockIndex;
      return From;
    }
    for (auto [Parameter, Arg] :
         zip(reverse(Body->parameters()), reverse(Args))) {
      Variables[Parameter] = Arg;
      Depths[Parameter] = LoopDepth;
    }
    if (!Read.insert(Body).second)
      return From;
    From |= visit(Body->getBody());
    Read.erase(Body);
    return From;
  }

  Instantiator Instantiate;
  DenseMap<const Decl *, Sources> Variables;
  DenseMap<const Decl *, unsigned> Depths;
  /// The functions being read, against recursion.
  DenseSet<const Decl *> Read;
  Sources Polled = 0;
  unsigned LoopDepth = 0, Stores = 0;
  /// A larger kernel is taken to loop.
  int Fuel = 4000;
};

std::optional<uint32_t> evaluate(const Expr *E, const Decl *D) {
  Expr::EvalResult Result;
  if (!E || E->isValueDependent() ||
      !E->EvaluateAsInt(Result, D->getASTContext()))
    return std::nullopt;
  return Result.Val.getInt().getLimitedValue(UINT32_MAX);
}

/// A function can give the device another value than it gives the host.
bool callsFunction(const Stmt *S) {
  return S && (isa<CallExpr>(S) || any_of(S->children(), callsFunction));
}

std::vector<unsigned> parametersIn(Sources Set) {
  std::vector<unsigned> Indices;
  for (unsigned Bit = FirstParameter; Bit < 64; ++Bit)
    if (Set >> Bit & 1)
      Indices.push_back(Bit - FirstParameter);
  return Indices;
}

} // namespace

std::optional<Coordinate> coordinate(const Stmt *S) {
  const auto *Property = dyn_cast<PseudoObjectExpr>(S);
  const auto *Member =
      Property ? dyn_cast<MSPropertyRefExpr>(Property->getSyntacticForm())
               : nullptr;
  const CXXRecordDecl *Class =
      Member ? Member->getBaseExpr()->getType()->getAsCXXRecordDecl() : nullptr;
  if (!Class)
    return std::nullopt;
  const size_t Axis =
      StringRef("xyz").find(Member->getPropertyDecl()->getName());
  static constexpr StringRef Names[] = {"threadIdx", "blockIdx", "blockDim",
                                        "gridDim"};
  for (const auto [Of, Name] : enumerate(Names))
    if (Axis != StringRef::npos && identifier(Class).contains(Name))
      return Coordinate{Coordinate::Variable(Of), unsigned(Axis)};
  return std::nullopt;
}

ir::Kernel describeKernel(const FunctionDecl *D) {
  ir::Kernel Facts;
#if HIP_TIDY_HAS_CLUSTER_DIMS
  if (const auto *Dims = D->getAttr<CUDAClusterDimsAttr>())
    Facts.Cluster = {evaluate(Dims->getX(), D).value_or(1),
                     evaluate(Dims->getY(), D).value_or(1),
                     evaluate(Dims->getZ(), D).value_or(1)};
#endif
  // HIP's __launch_bounds__ is a macro for this attribute.
  if (const auto *Bounds = D->getAttr<AMDGPUFlatWorkGroupSizeAttr>();
      Bounds && !callsFunction(Bounds->getMax()))
    Facts.MaxThreads = evaluate(Bounds->getMax(), D);
  return Facts;
}

bool readKernelBody(const FunctionDecl *D, Instantiator Instantiate,
                    ir::Kernel &Facts) {
  Instantiate(D);
  if (!D->hasBody(D))
    return false;
  const KernelReader Body(D, Instantiate);
  Facts.UnstridedAxes = Body.Indexed & ~Body.MayStride & BlockIndex;
  Facts.Awaited = parametersIn(Body.Awaited);
  Facts.Written = parametersIn(Body.Written);
  Facts.AsksWaveSize = Body.AsksWaveSize;
  return Body.MayStride && Body.isComplete();
}

} // namespace hiptidy::lower
