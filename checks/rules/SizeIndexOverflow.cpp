// Indices mostly grow with the block and with each iteration of a loop. So this
// looks at the last block, in the last iteration, where an index is a function
// of the launch's sizes.

#include "checks/analyses/KernelThread.h"
#include "checks/analyses/Overflow.h"
#include "checks/hip/Limits.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace hiptidy {

using ir::BinaryOp;
using ir::KernelExpr;

namespace {
class IndexChecker {
public:
  IndexChecker(RuleContext &C, const Launch &L, const ir::Indexing &Code)
      : C(C), Make(C.Make), L(L), Code(Code),
        Kernel(*C.Events.kernel(L.Kernel.T)), Last(C, L, Code, lastBlock()),
        Seen(Code.Exprs.size()) {}

  void check(const ir::KernelAccess &Next) {
    Access = &Next;
    Guarded = L.Path;
    for (const uint32_t Guard : Access->Guards)
      if (Guarded)
        Guarded = Guarded->assume(Make, Make.isTrue(Last[Guard]));
    if (!Guarded)
      return;
    visit(Access->Address, Make.truth(true));
    for (const uint32_t Guard : Access->Guards)
      if (const std::optional<UpperBound> Bound = asUpperBound(Code, Guard))
        visit(Bound->End, Make.truth(true));
  }

private:
  /// Any thread of the last block. Also notes what a valid launch is.
  KernelThread::Place lastBlock() {
    KernelThread::Place At{.IsLastIteration = true};
    const auto Before = [&](const Term *T) {
      return Make.binary(BinaryOp::Sub, ir::Int64, T, Make.constant(1));
    };
    const auto AtMost = [&](const Term *T, Int Limit) {
      IsValid.push_back(Make.negate(Make.above(T, Limit)));
    };
    const std::array<const Term *, 3> Blocks = blocksOf(C, L);
    for (const hip::Axis A : hip::AllAxes) {
      const Term *Threads = L.Block[A].T;
      const Int Most =
          Range{1, hip::MaxThreadsPerBlock}.nearest(L.Path->range(Threads).Hi);
      // A witness starts each variable at 1, and a thread's number at 0.
      const Term *Count =
          Most == 1
              ? Make.constant(1)
              : Make.symbol(HipSource::Hardware, ir::Int32, "", Range{1, Most});
      At.Block[A] = Before(Blocks[A]);
      At.Thread[A] = Before(Count);
      IsValid.push_back(Make.negate(Make.less(Threads, Count)));
      IsValid.push_back(Make.above(Blocks[A], 0));
      AtMost(Threads, hip::MaxThreadsPerBlock);
      AtMost(Blocks[A], A == hip::X ? INT32_MAX : UINT16_MAX);
      if (!(C.Target.GpuSet & hip::Nvidia))
        AtMost(Make.binary(BinaryOp::Mul, ir::Int64, Blocks[A], Threads),
               UINT32_MAX);
    }
    return At;
  }

  /// Checks the operations within an expression, innermost first. Returns
  /// whether one has a finding.
  bool visit(uint32_t Id, const Term *When) {
    const KernelExpr &E = Code.Exprs[Id];
    if (E.K < KernelExpr::Cast || E.K == KernelExpr::Not || Seen[Id])
      return false;
    if (E.K == KernelExpr::Offset) {
      const bool InBase = visit(E.Operands[0], When);
      return visit(E.Operands[1], When) || InBase;
    }
    if (E.K == KernelExpr::Choice) {
      Seen.set(Id);
      const Term *Holds = Make.isTrue(Last[E.Operands[0]]);
      return visit(E.Operands[1], Make.both(When, Holds)) ||
             visit(E.Operands[2], Make.both(When, Make.negate(Holds)));
    }
    const auto Is = [&](BinaryOp Op) {
      return E.K == KernelExpr::Binary && BinaryOp(E.Immediate) == Op;
    };
    // The operands of a sum or a product that fits are no larger. A remainder
    // or a mask is small whatever goes into it, as in a hash.
    const bool Grows = E.K != KernelExpr::Binary || Is(BinaryOp::Add) ||
                       Is(BinaryOp::Mul) || Is(BinaryOp::Shl);
    if (Grows ? Guarded->range(Last[Id]).Hi <= INT32_MAX
              : !Is(BinaryOp::Sub) && !Is(BinaryOp::Div))
      return false;
    Seen.set(Id);
    // An int overflows before the unsigned number that it is made from.
    if (E.K == KernelExpr::Cast && E.Ty == ir::Int32 &&
        Code.Exprs[E.Operands[0]].Ty == ir::UInt32)
      return checkOperation(
          {NarrowOperation::Conversion, E.Ty, E.Where, Last[Id], When});
    if (any_of(E.Operands,
               [&](uint32_t Operand) { return visit(Operand, When); }))
      return true;
    if (!Grows || Is(BinaryOp::Add) || E.Ty.Bits != 32)
      return false;
    const NarrowOperation::Kind What =
        Is(BinaryOp::Mul)         ? NarrowOperation::Product
        : Is(BinaryOp::Shl)       ? NarrowOperation::Shift
        : E.K == KernelExpr::Cast ? NarrowOperation::Conversion
                                  : NarrowOperation::Counter;
    return checkOperation({What, E.Ty, E.Where, Last[Id], When});
  }

  bool checkOperation(NarrowOperation Op) {
    if (C.isSettled({Op.Where, L.Stack}))
      return true;
    if (Guarded->range(Op.Exact).Hi <= Range::of(Op.Ty).Hi)
      return false;
    SmallVector<const Term *> Conditions = {Op.When};
    for (const uint32_t Guard : Access->Guards) {
      const Term *Holds = Make.isTrue(Last[Guard]);
      const Loss *Missing = findLoss(Holds);
      if (!Missing) {
        Conditions.push_back(Holds);
      } else if (asUpperBound(Code, Guard) && shareVariable(Holds, Op.Exact)) {
        C.judge(L, Verdict::Undecided, Missing);
        return false;
      }
    }
    append_range(Conditions, IsValid);
    Op.When = Make.all(Conditions);
    std::optional<Violation> V =
        findOverflow(C, L, Op, [&](engine::Witness &Example) {
          return std::max(Example.value(Op.Exact), bytesReached(Example));
        });
    if (V)
      report(Op, *V);
    return V.has_value();
  }

  Int bytesReached(engine::Witness &Example) {
    Int Bytes = 0;
    for (const KernelExpr *E = &Code.Exprs[Access->Address];
         E->K == KernelExpr::Offset; E = &Code.Exprs[E->Operands[0]])
      Bytes += Example.value(Last[E->Operands[1]]) * E->Immediate;
    return Bytes;
  }

  void report(const NarrowOperation &Op, Violation &V) {
    const engine::Frame *In = new (Make.Arena) engine::Frame{&Kernel};
    FindingBuilder Out = C.warn(
        {Op.Where, In, &L},
        formatv("{0} can overflow at the sizes that '{1}' is launched with; "
                "the kernel then uses the wrong elements",
                Op.subject(), Kernel.Name));
    SmallVector<Value> Uses(L.Grid.begin(), L.Grid.end());
    append_range(Uses, L.KernelArguments);
    explainOverflow(Out, Op, V, Uses);
    Scenario How{Scenario::Fault::IndexOverflow};
    How.Largest = uint64_t(V.Example.value(Op.Exact));
    if (Access->Where.Line != Op.Where.Line)
      Out.note(Access->Where, "this access depends on it");
    Out.reach(L, "the launch is here")
        .advise("compute the index in 64 bits, or reject larger sizes before "
                "the launch")
        .reproduce(std::move(How));
  }

  RuleContext &C;
  domain::Values &Make;
  const Launch &L;
  const ir::Indexing &Code;
  const ir::Function &Kernel;
  SmallVector<const Term *> IsValid;
  KernelThread Last;
  BitVector Seen;
  const ir::KernelAccess *Access = nullptr;
  /// The launch's path, with the guards of the access.
  const domain::Path *Guarded = nullptr;
};
} // namespace

/// Finds 32-bit indices in kernels that the sizes of a launch can overflow.
void checkIndexOverflow(RuleContext &C) {
  if (!C.Settings.Strict)
    return;
  // These searches must not use up the budget of the checks that come later.
  const SaveAndRestore Budget(C.Make.SearchEffort);
  for (const Launch &L : C.Events.sizedLaunches())
    if (const ir::Indexing *Code = indexingOf(C, L)) {
      IndexChecker Checker(C, L, *Code);
      for (const ir::KernelAccess &Access : Code->Accesses)
        Checker.check(Access);
    }
}

} // namespace hiptidy
