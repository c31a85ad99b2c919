#include "checks/analyses/KernelThread.h"
#include "checks/analyses/Overflow.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace hiptidy {

using ir::BinaryOp;

namespace {
/// A number that a call or a launch uses as a size.
struct SizeUse {
  const engine::Event &At;
  Value Size;
  /// "a byte count of 'hipMalloc'".
  std::string Role;
  Int ElementSize = 1;
};
} // namespace

/// The 32-bit operations that \p T is computed with, innermost first.
static void findOperations(RuleContext &C, const Term *T, const Term *When,
                           SmallPtrSetImpl<const Term *> &Seen,
                           SmallVectorImpl<NarrowOperation> &Found) {
  domain::Terms &Make = C.Make;
  if (!T->HasInput || T->isBoolean() || !Seen.insert(T).second)
    return;
  if (T->K == Term::Choice) {
    findOperations(C, (*T)[1], Make.both(When, (*T)[0]), Seen, Found);
    findOperations(C, (*T)[2], Make.both(When, Make.negate((*T)[0])), Seen,
                   Found);
    return;
  }
  // A remainder or a mask is small whatever goes into it, as in a hash.
  const bool Scales = T->is(BinaryOp::Mul) || T->is(BinaryOp::Shl);
  if (!Scales && T->K != Term::Cast && !T->is(BinaryOp::Add) &&
      !T->is(BinaryOp::Sub) && !T->is(BinaryOp::Div))
    return;
  for (const Term *Operand : T->Operands)
    findOperations(C, Operand, When, Seen, Found);
  if (T->Ty.Bits != 32)
    return;
  if (Scales)
    Found.push_back({T->is(BinaryOp::Mul) ? NarrowOperation::Product
                                          : NarrowOperation::Shift,
                     T->Ty, T->Where,
                     Make.binary(T->Op, T->Ty.Signed ? ir::Int64 : ir::UInt64,
                                 (*T)[0], (*T)[1]),
                     When});
  else if (T->K == Term::Cast && (*T)[0]->Bounds.Hi > UINT32_MAX)
    Found.push_back(
        {NarrowOperation::Conversion, T->Ty, T->Where, (*T)[0], When});
}

static SmallVector<NarrowOperation> findOperations(RuleContext &C,
                                                   const Term *T) {
  SmallPtrSet<const Term *, 16> Seen;
  SmallVector<NarrowOperation> Found;
  findOperations(C, T, C.Make.truth(true), Seen, Found);
  return Found;
}

/// The function with an instruction at \p Where, which may have returned before
/// the event.
static const ir::Function *functionAt(const ir::Program &P, ir::Position Where,
                                      const engine::Event &At) {
  for (const ir::Function &F : P.Functions)
    if (F.Where.File == Where.File &&
        any_of(F.Body,
               [&](const ir::Instruction &I) { return I.Where == Where; }))
      return &F;
  return At.Stack->Function;
}

static FindingBuilder warn(RuleContext &C, const SizeUse &Use,
                           ir::Position Where, StringRef Subject, bool Always,
                           Int Exact) {
  const engine::Frame *In = new (C.Make.Arena)
      engine::Frame{functionAt(C.Events.Program, Where, Use.At)};
  Scenario How{Scenario::Fault::SizeOverflow};
  How.Largest = uint64_t(Exact);
  return C
      .warn({Where, In, &Use.At},
            formatv("{0} {1}, and the result becomes {2}", Subject,
                    Always ? "overflows" : "can overflow", Use.Role))
      .reproduce(std::move(How));
}

static void checkConstant(RuleContext &C, const SizeUse &Use) {
  const Origin *Cut = findStep(Use.Size.O, Origin::Cut);
  if (!Cut || Cut->Subject->Bounds.Lo > GpuMemory ||
      C.isSettled({Cut->Where, Use.At.Stack}))
    return;
  const Int Exact = Cut->Subject->Bounds.Lo;
  warn(C, Use, Cut->Where, "this 32-bit arithmetic", /*Always=*/true, Exact)
      .note(Cut->Where, "the value is " + domain::toString(Exact))
      .reach(Use.At, "it is used here")
      .note(Cut->Where, "compute it in 64 bits");
}

static void check(RuleContext &C, const SizeUse &Use) {
  if (Use.Size->K == Term::Constant)
    return checkConstant(C, Use);
  for (NarrowOperation &Op : findOperations(C, Use.Size.T)) {
    Op.Where = Op.Where ? Op.Where : Use.At.Where;
    // What is computed from a wrong number needs no finding of its own.
    if (C.isSettled({Op.Where, Use.At.Stack}))
      return;
    std::optional<Violation> V =
        findOverflow(C, Use.At, Op, [&](engine::Witness &Example) {
          return Example.value(Use.Size.T) * Use.ElementSize;
        });
    if (!V)
      continue;
    FindingBuilder Out =
        warn(C, Use, Op.Where, Op.subject(), V->Why == Violation::Always,
             V->Example.value(Op.Exact));
    explainOverflow(Out, Op, *V, Use.Size);
    Out.reach(Use.At, "it is used here")
        .advise(Op.What == NarrowOperation::Conversion
                    ? "keep it in 64 bits, or reject larger sizes first"
                    : "widen the first operand to 64 bits, or reject larger "
                      "sizes first");
    return;
  }
}

/// Checks the offsets that have been added to a pointer.
static void checkPointer(RuleContext &C, const engine::Event &At, Value Pointer,
                         const Twine &User) {
  for (const domain::Alternative &One : alternatives(C.Make, Pointer.T))
    if (const Term *Address = One.Value;
        Address->K == Term::Part && (*Address)[1]->HasInput) {
      const Term *Offset =
          C.Make.choice(One.When, (*Address)[1], C.Make.constant(0));
      check(C, {At, {Offset}, ("an offset of a pointer for " + User).str()});
    }
}

static void checkCall(RuleContext &C, const engine::ApiCall &Call) {
  const std::string Name = ("'" + Call.Name + "'").str();
  for (const hip::Effect &E : Call.Api->Effects) {
    const hip::Extent &Size = E.Size;
    for (const int Index : {Size.Count, Size.Rows, Size.Pitch, Size.Offset})
      if (Index != hip::NoArgument)
        check(C, {Call, Call.argument(Index), "a size for " + Name,
                  Size.ElementSize});
    if (E.Does == hip::Effect::Read || E.Does == hip::Effect::Write)
      checkPointer(C, Call, Call.argument(E.On), Name);
  }
}

static void checkLaunch(RuleContext &C, const Launch &L) {
  const ir::Function *Kernel = C.Events.kernel(L.Kernel.T);
  const std::string Name = Kernel ? "'" + Kernel->Name + "'" : "a kernel";
  std::optional<SmallVector<Value>> Sizes;
  // A seed or a tag may be cut on purpose.
  const auto IsSize = [&](Value Arg) {
    if (!Sizes)
      Sizes = sizeArguments(C, L, /*OrAddresses=*/true);
    return any_of(*Sizes, [&](Value Size) { return Size.T == Arg.T; }) ||
           any_of(L.Grid,
                  [&](Value Size) { return shareVariable(Size.T, Arg.T); });
  };
  for (const Value &Whole : L.KernelArguments)
    forEachScalar(Whole, [&](Value Arg) {
      checkPointer(C, L, Arg, Name);
      const bool IsNarrow = Arg->K == Term::Constant
                                ? findStep(Arg.O, Origin::Cut) != nullptr
                                : !findOperations(C, Arg.T).empty();
      if (IsNarrow && IsSize(Arg))
        check(C, {L, Arg, "a count or a stride of " + Name});
    });
}

/// Finds sizes and offsets that the host computes in 32 bits.
void checkSizeOverflow(RuleContext &C) {
  if (!C.Settings.Strict)
    return;
  // These searches must not use up the budget of the checks that come later.
  const SaveAndRestore Budget(C.Make.SearchEffort);
  for (const engine::ApiCall &Call : C.Events.Calls)
    checkCall(C, Call);
  for (const Launch &L : C.Events.sizedLaunches())
    checkLaunch(C, L);
}

} // namespace hiptidy
