#include "checks/analyses/Grid.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace hiptidy {

using domain::toString;
using ir::BinaryOp;

static void reportWorkItems(RuleContext &C, const Dimension &D,
                            GridFault &Fault) {
  Violation &V = Fault.What;
  FindingBuilder Out = C.warn(
      D.site(),
      formatv("blocks times threads in dimension {0} {1} 2^32-1; {2} then {3}",
              axisName(D.A),
              V.Why == Violation::Always ? "exceeds" : "can exceed", D.form(),
              Fault.Limit.Where));
  explainFault(C, Out, D, Fault);
  const Int Blocks = V.Example.value(D.Blocks);
  const Int Threads = std::max<Int>(V.Example.value(D.L.Block[D.A].T), 1);
  Out.advise(
      formatv("{0} blocks of {1} threads make {2}; use at most {3} blocks, "
              "and let the kernel loop over the rest",
              toString(Blocks), toString(Threads), toString(Blocks * Threads),
              toString(Fault.Limit.Max / Threads)));
}

static FindingBuilder warnOfCut(RuleContext &C, const Dimension &D, bool Always,
                                Int TrueCount) {
  FindingBuilder Out = C.warn(
      D.site(),
      formatv("the size of grid dimension {0} {1} 32 bits on its way to "
              "{2}, so the wrong number of blocks runs with any HIP "
              "release on any GPU",
              axisName(D.A), Always ? "overflows" : "can overflow", D.form()));
  Scenario How = describeLaunch(Scenario::Fault::SizeCut, C, D.L, nullptr);
  How.Axis = D.A;
  How.Largest = How.Grid[D.A] = uint64_t(TrueCount);
  Out.reproduce(std::move(How));
  return Out;
}

static bool checkConstant(RuleContext &C, const Dimension &D) {
  const Value Size = D.L.Grid[D.A];
  const Origin *Cut =
      Size->K == Term::Constant ? findStep(Size.O, Origin::Cut) : nullptr;
  if (!Cut)
    return false;
  warnOfCut(C, D, /*Always=*/true, Cut->Subject->Bounds.Lo)
      .note(Cut->Where,
            toString(Cut->Subject->Bounds.Lo) + " does not fit in 32 bits here")
      .reach(D.L, "the launch is here")
      .advise("compute the size in 64 bits, and bound it before the launch");
  return true;
}

/// The exact value of an operation that may not fit its 32-bit type.
static const Term *widened(RuleContext &C, const Term *T) {
  if (T->Ty.Bits != 32 || !T->HasInput)
    return nullptr;
  if (T->is(BinaryOp::Mul))
    return C.Make.binary(BinaryOp::Mul, T->Ty.Signed ? ir::Int64 : ir::UInt64,
                         (*T)[0], (*T)[1]);
  // A function that takes an int has decided that its sizes fit in one.
  if (T->K == Term::Cast && (*T)[0]->Bounds.Hi > UINT32_MAX &&
      !C.Events.NarrowedArguments.contains(T))
    return (*T)[0];
  return nullptr;
}

static void checkArithmetic(RuleContext &C, const Dimension &D) {
  const Value Size = D.L.Grid[D.A];
  // Code that tests or clamps the size has thought about its range.
  if (D.L.Path->Narrowed.lookup(Size->Id) &&
      D.L.Path->range(Size.T).Hi < Size->Bounds.Hi)
    return;
  walk(Size.T, [&](const Term *T) {
    if (const Term *Exact = C.isSettled(D.site()) ? nullptr : widened(C, T))
      if (std::optional<Violation> V = findViolation(
              C.Make, D.L, Exact, C.Make.above(Exact, Range::of(T->Ty).Hi))) {
        FindingBuilder Out =
            warnOfCut(C, D, /*Always=*/false, V->Example.value(D.Blocks));
        V->Test = nullptr;
        explainSize(C, Out, D.L, {Exact, Size.O}, *V);
        Out.note(T->Where, toString(V->Example.value(Exact)) +
                               " does not fit in its type here")
            .advise(
                "compute the size in 64 bits, and bound it before the launch");
      }
    return T->K == Term::Binary || T->K == Term::Cast;
  });
}

static void check(RuleContext &C, const Dimension &D) {
  if (C.isSettled(D.site()) || checkConstant(C, D))
    return;
  std::optional<GridFault> Fault = findGridFault(C, D);
  if (Fault && Fault->IsWorkItems)
    reportWorkItems(C, D, *Fault);
  else if (!Fault && C.Settings.Strict &&
           !C.hasFinding(D.site(), "hip-grid-exceeds-limit"))
    checkArithmetic(C, D);
}

/// Finds launch sizes that do not fit in 32 bits.
void checkGridSizeOverflow(RuleContext &C) {
  for (const Launch &L : C.Events.sizedLaunches())
    for (const hip::Axis A : hip::AllAxes) {
      const Dimension D(C, L, A);
      check(C, D);
      judgeWorkItems(C, D);
    }
}

} // namespace hiptidy
