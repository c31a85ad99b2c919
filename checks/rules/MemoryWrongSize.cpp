#include "checks/analyses/Conditions.h"
#include "checks/analyses/Overlap.h"

using namespace llvm;

namespace hiptidy {

using hip::Effect;
using ir::BinaryOp;

namespace {
/// The memory that one side of a copy or a fill lies in.
struct Buffer {
  /// Null if it is not known.
  const Term *Bytes = nullptr;
  /// The size of an element, as the allocation or the pointer's type gives it.
  unsigned ElementSize = 0;
  /// The size of the elements that an offset counts, or 0 if it is not known.
  unsigned Stride = 0;
  /// The offset in those elements.
  const Term *Index = nullptr;
};
} // namespace

static Buffer bufferOf(domain::Terms &Make, const Access &Use) {
  const Operation &Op = *Use.By->Op;
  const size_t Side = count_if(
      make_range(Op.Api->Effects.data(), Use.Effect), [](const Effect &E) {
        return E.Does == Effect::Read || E.Does == Effect::Write;
      });
  const engine::Array &Array = Op.Arrays[Side];
  if (const auto Block = engine::asAllocation(Use.Base))
    return {Use.index() ? Block->Bytes : nullptr, Block->ElementSize,
            Array.ElementSize, Use.index()};
  if (!Array.Count)
    return {};
  if (Use.Address->K != Term::Part) {
    const int Offset = Use.Effect->Size.Offset;
    return {Make.binary(BinaryOp::Mul, ir::UInt64, Array.Count,
                        Make.constant(Array.ElementSize)),
            Array.ElementSize, 1,
            Offset == hip::NoArgument ? Make.constant(0)
                                      : Op.argument(Offset).T};
  }
  return {Make.binary(BinaryOp::Mul, ir::UInt64, Array.Count,
                      Make.constant(Array.ElementSize)),
          Array.ElementSize, Array.ElementSize, (*Use.Address)[1]};
}

static FindingBuilder warn(RuleContext &C, const Access &Use, Value Count,
                           const Twine &Message) {
  const Operation &Op = *Use.By->Op;
  FindingBuilder Out = C.warn(blame(Op, Op.Where, Count.born()), Message);
  noteAllocation(Out, Use.Base);
  Out.reach(Op, "the size is used here");
  return Out;
}

/// Whether a size comes from the inputs of the allocation's size, or is that
/// times another. Otherwise it is for the caller to keep the two in step.
static bool haveSameInputs(const Term *Needed, const Term *Held) {
  const Product Wanted(Needed), Given(Held);
  if (!Given.Factors.empty() && all_of(Given.Factors, [&](const Term *T) {
        return is_contained(Wanted.Factors, T);
      }))
    return true;
  const auto Own = variables(Needed), Others = variables(Held);
  return Own.size() == Others.size() &&
         all_of(Own, [&](const Term *T) { return is_contained(Others, T); });
}

static bool checkEnd(RuleContext &C, Conditions &Tests, const Access &Use,
                     const Buffer &In, Value Count) {
  domain::Terms &Make = C.Make;
  const Operation &Op = *Use.By->Op;
  const hip::Extent &Size = Use.Effect->Size;
  const auto Apply = [&](BinaryOp Does, const Term *Left, const Term *Right) {
    return Make.binary(Does, ir::UInt64, Left, Right);
  };
  const Term *Needed = Use.Bytes;
  if (!Needed && Size.Rows == hip::NoArgument)
    return false;
  if (Size.Rows != hip::NoArgument)
    Needed = Apply(
        BinaryOp::Add,
        Apply(BinaryOp::Mul, Op.argument(Size.Pitch).T,
              Apply(BinaryOp::Sub, Op.argument(Size.Rows).T, Make.constant(1))),
        Apply(BinaryOp::Mul, Count.T, Make.constant(Size.ElementSize)));
  Needed = Apply(BinaryOp::Add, Needed,
                 Apply(BinaryOp::Mul, Make.cast(ir::UInt64, In.Index),
                       Make.constant(std::max(In.Stride, 1u))));
  const Term *IsPast = Make.less(In.Bytes, Needed);
  if (Op.Path->range(IsPast).Hi == 0 ||
      Product(Needed).isMultiple(Product(In.Bytes), 1))
    return false;

  // A size that is wrong only for tiny or odd inputs is most often ruled out by
  // the caller.
  SmallVector<const Term *> Goal = {Tests.decide(Use.When, Doubt::Fails),
                                    IsPast, Make.above(Count.T, 0)};
  for (const auto &[IsHeld, Held] : alternatives(Make, In.Bytes))
    if (Held->K != Term::Constant || Needed->K != Term::Constant)
      Goal.push_back(Make.either(Make.negate(IsHeld),
                                 Make.truth(haveSameInputs(Needed, Held))));
  for (const Term *Input : variables(Needed))
    if (Input->isLost() || Input->Bounds.Hi <= 1)
      Goal.push_back(Make.truth(!Input->isLost()));
    else
      Goal.push_back(
          Make.above(Input, std::min<Int>(Op.Path->range(Input).Hi - 1, 63)));
  const Term *All = Make.all(Goal);
  std::optional<engine::Witness> Example =
      All->isConstant(0) ? std::nullopt : findCase(Make, Op, All, Needed);
  if (!Example)
    return false;
  std::string Inputs;
  for (const Term *Input : variables(Needed))
    Example->shrink(Input);
  for (const Term *Input : variables(Needed))
    if (const std::string Name = quote(Input, ""); !Name.empty())
      Inputs += (Inputs.empty() ? " when " : " and ") + Name + " is " +
                domain::toString(Example->value(Input));
  const auto Block = engine::asAllocation(Use.Base);
  const bool IsChecked = Size.ElementType == hip::NoArgument &&
                         (Block ? Block->Where != hip::Space::Host
                                : Use.Effect->Where == hip::Space::Symbol);
  warn(C, Use, Count,
       "'" + Op.Name + "' " + deed(Use) + " up to byte " +
           domain::toString(Example->value(Needed)) + ", but it has " +
           domain::toString(Example->value(In.Bytes)) + Inputs +
           (IsChecked ? "; the call then fails with hipErrorInvalidValue"
                      : "; HIP cannot see that, and overruns it"))
      .advise("give the allocation and the call their sizes in bytes, from one "
              "expression")
      .reproduce({Scenario::Fault::WrongSize, Op.Name.str(), "past"});
  return true;
}

static std::string describeCount(const Access &Use, unsigned ElementSize) {
  return ("'" + Use.By->Op->Name +
          "' takes a size in bytes, but is given the number of elements of " +
          quote(Use.Base, "the buffer") + ", which have " + Twine(ElementSize) +
          " bytes each")
      .str();
}

static bool isInBytes(const hip::Extent &Size) {
  return Size.ElementSize == 1 && Size.ElementType == hip::NoArgument;
}

/// A width without a sizeof that, times one, is the pitch of its rows.
static void checkWidth(RuleContext &C, const Access &Use, Value Width) {
  const Operation &Op = *Use.By->Op;
  const Value Pitch = Op.argument(Use.Effect->Size.Pitch);
  const unsigned ElementSize = engine::elementSizeIn(Pitch);
  const Product Elements(Width.T);
  if (ElementSize > 1 && !engine::elementSizeIn(Width) &&
      !Elements.Factors.empty() &&
      Product(Pitch.T).isMultiple(Elements, ElementSize) &&
      findCase(C.Make, Op, Use.When))
    warn(C, Use, Width, describeCount(Use, ElementSize))
        .advise("multiply the width by the size of an element")
        .reproduce({Scenario::Fault::WrongSize, Op.Name.str(), "elements"});
}

/// A size without a sizeof that is the buffer's number of elements.
static void checkUnit(RuleContext &C, Conditions &Tests, const Access &Use,
                      const Buffer &In, Value Count) {
  const Operation &Op = *Use.By->Op;
  if (In.ElementSize < 2 || !Use.Bytes || !isInBytes(Use.Effect->Size) ||
      !In.Index->isConstant(0) || engine::elementSizeIn(Count) ||
      !Product(In.Bytes).isMultiple(Product(Use.Bytes), In.ElementSize) ||
      !findCase(C.Make, Op, Tests.decide(Use.When, Doubt::Fails)))
    return;
  // The other side of a copy may really be that small.
  for (const Access &Other : Use.By->Accesses)
    if (const Buffer Its = bufferOf(C.Make, Other);
        Its.Bytes && Its.ElementSize &&
        Product(Its.Bytes).isMultiple(Product(Use.Bytes), 1))
      return;
  warn(C, Use, Count, describeCount(Use, In.ElementSize))
      .advise("multiply it by the size of an element")
      .reproduce({Scenario::Fault::WrongSize, Op.Name.str(), "elements"});
}

/// The size of the elements of a call's typed pointers, or 0 if they differ.
static unsigned pointeeSize(const Operation &Op) {
  unsigned Found = 0;
  for (const engine::Array &Side : Op.Arrays) {
    if (Found && Side.PointeeSize && Side.PointeeSize != Found)
      return 0;
    Found = std::max(Found, Side.PointeeSize);
  }
  return Found;
}

/// A size without a sizeof for a typed pointer, which another of \p Calls
/// multiplies by one, and so shows to be a number of elements.
static void checkSiblings(RuleContext &C, Conditions &Tests, const Access &Use,
                          ArrayRef<const Access *> Calls) {
  const Operation &Op = *Use.By->Op;
  const Value Count = Op.argument(Use.Effect->Size.Count);
  const unsigned ElementSize = pointeeSize(Op);
  const Product Elements(Use.Bytes);
  if (ElementSize < 2 || Elements.Constant != 1 ||
      any_of(variables(Use.Bytes), std::mem_fn(&Term::isLost)) ||
      engine::elementSizeIn(Count) ||
      C.isSettled(blame(Op, Op.Where, Count.born())))
    return;
  const auto *Sibling = find_if(Calls, [&](const Access *Other) {
    return Product(Other->Bytes).isMultiple(Elements, ElementSize) &&
           engine::elementSizeIn(Other->By->Op->argument(
               Other->Effect->Size.Count)) == ElementSize;
  });
  if (Sibling == Calls.end() || Tests.followsFailure(Op.Path) ||
      !findCase(C.Make, Op, Tests.decide(Use.When, Doubt::Fails)))
    return;
  FindingBuilder Out = warn(C, Use, Count, describeCount(Use, ElementSize));
  noteOperation(Out, *(*Sibling)->By->Op, Op,
                "the same number is multiplied by that size here");
  Out.advise("multiply it by the size of an element")
      .reproduce({Scenario::Fault::WrongSize, Op.Name.str(), "elements"});
}

/// A kernel that runs over a number of elements shows that the same number is
/// no size in bytes, neither of the allocation nor of \p Calls on that address.
static void checkKernel(RuleContext &C, Conditions &Tests, const Access &Use,
                        ArrayRef<const Access *> Calls) {
  const Operation &Op = *Use.By->Op;
  const auto Block = engine::asAllocation(Use.Base);
  if (!Block && Calls.empty())
    return;
  const KernelExtent Extent = extentOf(C.Events, Use);
  if (!Extent.Count || Extent.ElementSize < 2 ||
      *Extent.Count >= Op.Arguments.size())
    return;
  const Product Elements(Op.Arguments[*Extent.Count].T);
  const auto IsCount = [&](const Term *Bytes) {
    return Product(Bytes).isMultiple(Elements, 1) && Elements.Constant > 0 &&
           !Tests.followsFailure(Op.Path) &&
           findCase(C.Make, Op, Tests.decide(Use.When, Doubt::Fails));
  };
  const std::string Unit = (Twine(Extent.ElementSize) + " bytes each").str();
  if (Block && Block->Bytes && IsCount(Block->Bytes)) {
    FindingBuilder Out =
        C.warn(siteOfOperation(Op),
               actor(C, Op) + " " + deed(Use) + " as elements of " + Unit +
                   ", but their number is the buffer's size in bytes");
    noteAllocation(Out, Use.Base);
    Out.advise("give the allocation its size in bytes, and the kernel the "
               "number of elements")
        .reproduce({Scenario::Fault::WrongSize, Op.Name.str(), "past"});
    return;
  }
  // A constant can be a count and a size by chance.
  for (const Access *Call : Calls) {
    const Operation &Other = *Call->By->Op;
    const Value Count = Other.argument(Call->Effect->Size.Count);
    if (Elements.Factors.empty() || engine::elementSizeIn(Count) ||
        !IsCount(Call->Bytes))
      continue;
    FindingBuilder Out =
        warn(C, *Call, Count, describeCount(*Call, Extent.ElementSize));
    noteOperation(Out, Op, Other, actor(C, Op) + " runs over that many here");
    Out.advise("multiply it by the size of an element")
        .reproduce({Scenario::Fault::WrongSize, Other.Name.str(), "elements"});
  }
}

/// Finds copies and fills that pass the end of a buffer, or count its elements.
void checkWrongSize(RuleContext &C) {
  Conditions Tests(C.Make);
  const Timeline &Line = Timeline::of(C);
  // The first few copies and fills at each address.
  DenseMap<const Term *, SmallVector<const Access *, 4>> Calls;
  // All of them, by the first factor of their size.
  MapVector<const Term *, SmallVector<const Access *>> BySize;
  for (const Step &S : Line.Steps)
    for (const Access &Use : S.Accesses) {
      if (!Use.Effect || Use.Captured ||
          Use.Effect->Size.Count == hip::NoArgument ||
          (Use.Effect->Does != Effect::Read &&
           Use.Effect->Does != Effect::Write))
        continue;
      const Value Count = S.Op->argument(Use.Effect->Size.Count);
      if (Use.Bytes && isInBytes(Use.Effect->Size)) {
        if (auto &Known = Calls[Use.Address]; Known.size() < 4)
          Known.push_back(&Use);
        if (const Product Size(Use.Bytes); !Size.Factors.empty())
          BySize[Size.Factors.front()].push_back(&Use);
      }
      if (Use.Effect->Size.Pitch != hip::NoArgument)
        checkWidth(C, Use, Count);
      const Buffer In = bufferOf(C.Make, Use);
      if (In.Bytes && !C.isSettled(blame(*S.Op, S.Op->Where, Count.born())) &&
          !Tests.followsFailure(S.Op->Path) &&
          !checkEnd(C, Tests, Use, In, Count))
        checkUnit(C, Tests, Use, In, Count);
    }
  for (const Step &S : Line.Steps)
    for (const Access &Use : S.Accesses)
      if (Use.Parameter && !Use.Captured)
        checkKernel(C, Tests, Use, Calls.lookup(Use.Address));
  for (const ArrayRef<const Access *> Alike : make_second_range(BySize))
    for (const Access *Use : Alike)
      checkSiblings(C, Tests, *Use, Alike);
}

} // namespace hiptidy
