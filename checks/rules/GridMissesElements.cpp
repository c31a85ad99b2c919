// A kernel that tests its index against an end says which elements it is meant
// to write. If a thread that is not launched would pass that test, with an
// index that no launched thread has, the element is missed.

#include "checks/analyses/Grid.h"
#include "checks/analyses/KernelThread.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace hiptidy {

using domain::toString;
using domain::uncast;
using ir::BinaryOp;
using ir::KernelExpr;

namespace {
/// A store, and a guard that bounds its index on one axis.
struct BoundedStore {
  const ir::KernelAccess *Access;
  UpperBound Bound;
};
} // namespace

/// The axes whose block index goes into an expression, as a bit set. Data from
/// memory may depend on any.
static unsigned blockAxes(const ir::Indexing &Code, uint32_t Root) {
  constexpr unsigned AnyAxis = 7;
  unsigned Axes = 0;
  walk(Code, Root, [&](uint32_t Id) {
    if (Code.Exprs[Id].K == KernelExpr::BlockIdx)
      Axes |= 1 << Code.Exprs[Id].Immediate;
    if (Code.Exprs[Id].K == KernelExpr::Loaded)
      Axes = AnyAxis;
    return true;
  });
  return Axes;
}

static bool hasUnknown(const ir::Indexing &Code, uint32_t Root) {
  bool Found = false;
  walk(Code, Root, [&](uint32_t Id) {
    Found |= Code.Exprs[Id].K == KernelExpr::Unknown;
    return !Found;
  });
  return Found;
}

static const KernelExpr &baseOf(const ir::Indexing &Code, uint32_t Address) {
  const KernelExpr &E = Code.Exprs[Address];
  return E.K == KernelExpr::Offset ? baseOf(Code, E.Operands[0]) : E;
}

static bool isSameBuffer(const KernelExpr &A, const KernelExpr &B) {
  return A.K == KernelExpr::Unknown || B.K == KernelExpr::Unknown ||
         (A.K == B.K && A.Immediate == B.Immediate && A.Name == B.Name);
}

/// The stores to the buffer that \p First writes, or none if one of them has no
/// bound on the axis: that one may take care of the rest.
static SmallVector<BoundedStore> storesLike(const ir::Indexing &Code,
                                            const ir::KernelAccess &First,
                                            hip::Axis A) {
  SmallVector<BoundedStore> Stores;
  for (const ir::KernelAccess &Access : Code.Accesses) {
    if (!Access.Writes || !isSameBuffer(baseOf(Code, Access.Address),
                                        baseOf(Code, First.Address)))
      continue;
    const size_t Before = Stores.size();
    for (const uint32_t Guard : Access.Guards)
      if (const std::optional<UpperBound> Bound = asUpperBound(Code, Guard);
          Bound && blockAxes(Code, Bound->Index) == 1u << A &&
          !blockAxes(Code, Bound->End))
        Stores.push_back({&Access, *Bound});
    if (Stores.size() == Before || hasUnknown(Code, Access.Address))
      return {};
  }
  return Stores;
}

/// Whether other work is given what a division of the size leaves over.
static bool isRestHandled(RuleContext &C, const Launch &L, const Term *Blocks) {
  SmallVector<const Term *> Quotients;
  walk(Blocks, [&](const Term *T) {
    if (T->is(BinaryOp::Div) || T->is(BinaryOp::Shr))
      Quotients.push_back(T);
    return true;
  });
  const auto IsRest = [&](const Term *T) {
    return any_of(Quotients, [&](const Term *Quotient) {
      if (T->is(BinaryOp::Rem) || T->is(BinaryOp::And))
        return uncast((*T)[0]) == uncast((*Quotient)[0]);
      return (T->is(BinaryOp::Mul) || T->is(BinaryOp::Shl)) &&
             (uncast((*T)[0]) == Quotient || uncast((*T)[1]) == Quotient);
    });
  };
  const auto Handles = [&](const engine::Event &Other, ArrayRef<Value> Args) {
    bool Found = false;
    for (const Value &Arg : Args)
      walk(Arg.T, [&](const Term *T) {
        // With constant sizes, all that shows of a rest is an offset.
        Found |= IsRest(T) ||
                 (!Blocks->HasInput && T->K == Term::Part &&
                  (*T)[1]->K == Term::Constant && !(*T)[1]->isConstant(0));
        return !Found;
      });
    return Found && Other.Where != L.Where;
  };
  return any_of(C.Events.Launches,
                [&](const Launch &Other) {
                  return Handles(Other, Other.KernelArguments);
                }) ||
         any_of(C.Events.Calls, [&](const engine::ApiCall &Other) {
           return Other.Api->has(hip::Effect::Write) &&
                  Handles(Other, Other.Arguments);
         });
}

/// Whether the example takes the lesser of two sizes for the grid. The rest is
/// then left out on purpose, or is hip-grid-clamp-without-stride's to report.
static bool isClamped(engine::Witness &Example, const Term *Blocks) {
  bool Clamps = false;
  Example.walkTaken(Blocks, [&](const Term *T) {
    Clamps |= T->K == Term::Choice && !T->isBoolean() &&
              (*T)[0]->is(BinaryOp::Less) &&
              Example.value(T) <
                  std::max(Example.value((*T)[1]), Example.value((*T)[2]));
  });
  return Clamps;
}

namespace {
class CoverageChecker {
public:
  CoverageChecker(RuleContext &C, const Dimension &D, const ir::Indexing &Code,
                  ArrayRef<BoundedStore> Stores)
      : C(C), Make(C.Make), D(D), Code(Code), Stores(Stores),
        Zero(Make.constant(0)), Bound(Stores.front().Bound) {}

  void check() {
    KernelThread First = thread(Zero, Zero);
    const Term *End = First[Bound.End];
    // An index that starts elsewhere belongs to a launch in pieces.
    if (First[Bound.Index]->K != Term::Constant)
      return;
    for (const Term *Size : {D.Blocks, End})
      if (const Loss *Missing = findLoss(Size); Missing && !Missing->isOpaque())
        return C.judge(D.L, Verdict::Undecided, Missing);
    // A grid that is not computed from the end and the block alone is the
    // caller's to get right. Another input may have to fit the kernel, as a
    // wave's size does.
    auto InEnd = variables(End);
    append_range(InEnd, variables(D.L.Block[D.A].T));
    const bool AreRelated =
        End->K == Term::Constant
            ? D.Blocks->K == Term::Constant && D.Blocks->Bounds.Lo > 1
            : shareVariable(D.Blocks, End) &&
                  all_of(variables(D.Blocks), [&](const Term *T) {
                    return is_contained(InEnd, T) ||
                           D.L.Path->range(T).isConstant();
                  });
    if (AreRelated && checkMissing(End, before(D.Blocks), /*IsGrid=*/true))
      return;
    checkMissing(End, Zero, /*IsGrid=*/false);
  }

private:
  const Term *before(const Term *T) {
    return Make.binary(BinaryOp::Sub, ir::Int64, T, Make.constant(1));
  }

  /// A thread in its first iteration, which is at 0 on the other axes.
  KernelThread thread(const Term *Block, const Term *Thread) {
    KernelThread::Place At{{Zero, Zero, Zero}, {Zero, Zero, Zero}};
    At.Block[D.A] = Block;
    At.Thread[D.A] = Thread;
    return {C, D.L, Code, At};
  }

  KernelThread lastThread(const Term *Block) {
    KernelThread::Place At{{Zero, Zero, Zero}, {}, /*IsLastIteration=*/true};
    At.Block[D.A] = Block;
    for (const hip::Axis A : hip::AllAxes)
      At.Thread[A] = before(D.L.Block[A].T);
    return {C, D.L, Code, At};
  }

  /// Looks for work in the block after \p Block, or in the thread after its
  /// last one.
  bool checkMissing(const Term *End, const Term *Block, bool IsGrid) {
    const Term *Threads = D.L.Block[D.A].T;
    KernelThread Missing =
        IsGrid ? thread(D.Blocks, Zero) : thread(Block, Threads);
    KernelThread Last = lastThread(Block);
    const Term *Index = Missing[Bound.Index];
    SmallVector<const Term *> Conditions;
    if (!IsGrid)
      Conditions.push_back(
          Make.less(Index, thread(Make.constant(1), Zero)[Bound.Index]));
    for (const BoundedStore &Store : Stores)
      Conditions.push_back(Make.less(Last[Store.Bound.Index], Index));
    for (const uint32_t Guard : Stores.front().Access->Guards)
      if (blockAxes(Code, Guard) || !findLoss(Missing[Guard]))
        Conditions.push_back(Make.isTrue(Missing[Guard]));
    if (any_of(Conditions, [](const Term *T) { return T->isConstant(0); }) ||
        any_of(Conditions, [](const Term *T) {
          return any_of(variables(T), std::mem_fn(&Term::isUnknown));
        }))
      return false;
    // A caller that chooses the block answers for its size.
    if (!IsGrid && (Threads->HasInput || Index->HasInput))
      return false;
    Conditions.push_back(Make.above(D.Blocks, 0));
    Conditions.push_back(Make.above(Threads, 0));
    Conditions.push_back(
        Make.negate(Make.above(Threads, hip::MaxThreadsPerBlock)));
    // Larger sizes are for the checks of overflow.
    Conditions.push_back(Make.less(Index, Make.constant(INT32_MAX)));

    std::optional<Violation> V =
        findViolation(Make, D.L, End, Make.all(Conditions));
    if (!V || isClamped(V->Example, D.Blocks) ||
        isRestHandled(C, D.L, D.Blocks))
      return false;
    report(*V, End, Index, IsGrid);
    return true;
  }

  void report(Violation &V, const Term *End, const Term *Index, bool IsGrid) {
    const ir::Function &Kernel = *C.Events.kernel(D.L.Kernel.T);
    FindingBuilder Out = C.warn(
        D.site(),
        formatv("{0} dimension {1} {2} too small, and the kernel does not loop "
                "over it; elements are silently skipped, with any HIP release "
                "on any GPU",
                IsGrid ? "grid" : "block", axisName(D.A),
                V.Why == Violation::Always ? "is" : "can be"));
    V.Test = nullptr;
    if (V.Input)
      explainSize(C, Out, D.L, {End, D.L.Grid[D.A].O}, V);
    Scenario How =
        describeLaunch(Scenario::Fault::MissedElements, C, D.L, &V.Example);
    How.Axis = D.A;
    How.Detail = IsGrid ? "grid" : "block";
    Out.reach(D.L, "the launch is here")
        .note(Stores.front().Access->Where,
              formatv("'{0}' would write here for index {1}, but no thread of "
                      "the {2} by {3} that run has that index",
                      Kernel.Name, toString(V.Example.value(Index)),
                      How.Grid[D.A], How.Block[D.A]))
        .advise(IsGrid ? "divide by the elements that one block takes, and "
                         "round up"
                       : "launch the block that the kernel is written for")
        .reproduce(std::move(How));
  }

  RuleContext &C;
  domain::Values &Make;
  const Dimension &D;
  const ir::Indexing &Code;
  const ArrayRef<BoundedStore> Stores;
  const Term *const Zero;
  const UpperBound Bound;
};

/// How often each launch has been checked.
using Visits =
    std::map<std::tuple<ir::Position, ir::Position, hip::Axis>, unsigned>;
} // namespace

/// Whether a number of blocks is a quotient of a quotient. The inner one
/// usually counts groups of a format whose sizes are whole numbers of them.
static bool dividesGroups(const Term *Blocks) {
  Blocks = domain::uncast(Blocks);
  bool Found = false;
  if (Blocks->is(ir::BinaryOp::Div))
    walk((*Blocks)[0], [&](const Term *T) {
      Found |= T->is(ir::BinaryOp::Div) &&
               !domain::uncast((*T)[0])->is(ir::BinaryOp::Add) &&
               !domain::uncast((*T)[0])->is(ir::BinaryOp::Sub);
      return T->K == Term::Binary || T->K == Term::Cast;
    });
  return Found;
}

/// Finds grids that are rounded down, or sized for another block.
void checkGridMissesElements(RuleContext &C) {
  // A call tree reaches one launch many times, with sizes that are all alike.
  constexpr unsigned MostVisits = 4;
  Visits Made;
  for (const Launch &L : C.Events.sizedLaunches()) {
    const ir::Indexing *Code = indexingOf(C, L);
    if (!Code || !Code->IsComplete)
      continue;
    for (const hip::Axis A : hip::AllAxes) {
      const Dimension D(C, L, A);
      if (Code->GridAxes >> A & 1 ||
          (!C.Settings.Strict && dividesGroups(D.Blocks)) ||
          ++Made[{D.site().Where, L.Where, A}] > MostVisits)
        continue;
      for (const ir::KernelAccess &Access : Code->Accesses) {
        if (!Access.Writes || C.isSettled(D.site()))
          continue;
        const SmallVector<BoundedStore> Stores = storesLike(*Code, Access, A);
        if (!Stores.empty() && Stores.front().Access == &Access)
          CoverageChecker(C, D, *Code, Stores).check();
      }
    }
  }
}

} // namespace hiptidy
