#include "checks/analyses/Overlap.h"

using namespace llvm;

namespace hiptidy {

using ir::BinaryOp;

Product::Product(const Term *Size) {
  for (SmallVector<const Term *> Work = {Size}; !Work.empty();) {
    const Term *T = domain::uncast(Work.pop_back_val());
    if (T->K == Term::Constant && Constant <= UINT32_MAX)
      Constant *= T->Bounds.Lo;
    else if (T->is(BinaryOp::Mul) && Work.size() + Factors.size() < 16)
      append_range(Work, T->Operands);
    else
      Factors.push_back(T);
  }
  sort(Factors, [](const Term *A, const Term *B) { return A->Id < B->Id; });
}

static bool isKernel(const Access &Use) {
  return Use.op().Does == Operation::Launch;
}

static bool isAtStart(const Access &Use) {
  return Use.index() && Use.index()->isConstant(0);
}

static bool differOnlyInNumbers(const ir::Function &Kernel, const Operation &A,
                                const Operation &B) {
  if (A.Arguments.size() != B.Arguments.size())
    return false;
  bool Differ = false;
  for (const auto [Index, Own, Other] : enumerate(A.Arguments, B.Arguments)) {
    if (Own.T == Other.T)
      continue;
    if (Own->K != Term::Record &&
        is_contained(map_range(Kernel.Device->Pointers,
                               std::mem_fn(&ir::PointerUse::Parameter)),
                     Index))
      return false;
    Differ = true;
  }
  return Differ;
}

Overlaps::Overlaps(RuleContext &C, const Timeline &Line)
    : Events(C.Events), Make(C.Make) {
  DenseMap<const Term *, const Operation *> LastLaunch;
  for (const Step &S : Line.Steps) {
    for (const Access &Use : S.Accesses)
      if (S.Queue && Use.index() && !isAtStart(Use))
        Sliced.insert(Use.Base);
    const Operation &Op = *S.Op;
    const ir::Function *Kernel =
        Op.Kernel ? C.Events.kernel(Op.Kernel) : nullptr;
    if (!Kernel)
      continue;
    const Operation *Last = std::exchange(LastLaunch[Op.Kernel], &Op);
    if (Last && Last->Stream.T != Op.Stream.T &&
        differOnlyInNumbers(*Kernel, *Last, Op)) {
      Divided.insert(Last);
      Divided.insert(&Op);
    }
  }
}

bool Overlaps::isWhole(const Access &Use) const {
  if (Use.Frees || (Use.Effect && Use.Effect->Does == hip::Effect::Allocate))
    return true;
  if (!isAtStart(Use))
    return Use.Address == Use.Base && Use.By->Queue;
  const auto Block = engine::asAllocation(Use.Base);
  if (Use.Bytes && Block && Block->Bytes)
    return Product(Use.Bytes).isMultiple(Product(Block->Bytes), 1);
  return Use.By->Queue && !Sliced.contains(Use.Base) &&
         !Divided.contains(&Use.op());
}

static bool isWithin(const Term *Part, const Term *Whole) {
  while (Part && Part != Whole)
    Part = container(Part);
  return Part;
}

/// The condition under which the bytes of a copy include where another use
/// starts.
const Term *Overlaps::reaches(const Access &Copy, const Access &Other) const {
  const auto Block = engine::asAllocation(Copy.Base);
  engine::Target Start = Other;
  while (!Start.index() && Start.Address->K == Term::Part)
    Start.Address = (*Start.Address)[0];
  if (!Copy.Bytes || !Copy.index() || !Start.index() || !Block ||
      !Block->ElementSize)
    return Make.truth(false);
  const Term *Distance =
      Make.binary(BinaryOp::Sub, ir::Int64, Start.index(), Copy.index());
  const Term *Elements = Make.binary(BinaryOp::Div, ir::UInt64, Copy.Bytes,
                                     Make.constant(Block->ElementSize));
  return Make.both(Make.above(Distance, -1), Make.less(Distance, Elements));
}

/// Whether a kernel is given the number of elements that a copy moves.
static bool hasSameCount(const Access &Kernel, const Access &Copy) {
  if (!Copy.Bytes)
    return false;
  const Product Bytes(Copy.Bytes);
  return any_of(Kernel.op().Arguments, [&](const Value &Arg) {
    const Product Count(Arg.T);
    return any_of(ArrayRef({1, 2, 4, 8, 16}),
                  [&](int Size) { return Bytes.isMultiple(Count, Size); });
  });
}

Overlap Overlaps::atOneAddress(const Access &First,
                               const Access &Second) const {
  const Term *True = Make.truth(true);
  if (isKernel(First) && isKernel(Second)) {
    if ((First.IsAtomic && Second.IsAtomic) ||
        (Divided.contains(&First.op()) && Divided.contains(&Second.op())))
      return {Make.truth(false)};
    // Launches that divide a buffer among them cover it together.
    const auto IsPartial = [&](const Access &Use) {
      return !Divided.contains(&Use.op()) && extentOf(Events, Use).HasOwnStart;
    };
    return {True,
            IsPartial(First) || IsPartial(Second) ||
                (!First.Reads && !Second.Reads) ||
                (!First.IsSeen && First.op().Kernel == Second.op().Kernel)};
  }
  if (!isKernel(First) && !isKernel(Second))
    return {True};
  const Access &Kernel = isKernel(First) ? First : Second;
  const Access &Other = isKernel(First) ? Second : First;
  if (isWhole(Other) && engine::asAllocation(Other.Base))
    return {True};
  if (Divided.contains(&Kernel.op()) && Other.By->Queue)
    return {Make.truth(isWhole(Other))};
  if (Divided.contains(&Kernel.op()))
    return {True, /*IsPresumed=*/true};
  const bool IsPartial = extentOf(Events, Kernel).HasOwnStart ||
                         !(isWhole(Other) || hasSameCount(Kernel, Other));
  return {True, Other.By->Queue && IsPartial};
}

Overlap Overlaps::between(const Access &First, const Access &Second) const {
  if (isWithin(First.Address, Second.Address) ||
      isWithin(Second.Address, First.Address))
    return atOneAddress(First, Second);
  for (const auto [One, Other] :
       {std::pair(&First, &Second), std::pair(&Second, &First)})
    if (isWhole(*One) && (One->Frees || engine::asAllocation(One->Base) ||
                          (Other->index() && !Other->By->Queue)))
      return {Make.truth(true)};
  const Term *Forward = reaches(First, Second);
  return {Make.either(Forward, reaches(Second, First))};
}

} // namespace hiptidy
