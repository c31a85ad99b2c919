#include "checks/analyses/Overflow.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace hiptidy {

using domain::toString;

StringRef NarrowOperation::subject() const {
  static constexpr StringRef Subjects[] = {
      "this 32-bit product", "this 32-bit shift", "this conversion to 32 bits",
      "this 32-bit loop counter"};
  return Subjects[What];
}

namespace {
/// What the searches that found nothing have cost, by operation and event.
using Efforts = std::map<std::pair<ir::Position, ir::Position>, uint64_t>;
} // namespace

/// Another size of an object whose sizes go into \p Exact, if the path compares
/// it with a limit of about 32 bits. A tensor whose number of elements fits has
/// extents that fit, though nothing in the code says so.
static const Term *findTestedTotal(const engine::Event &At, const Term *Exact) {
  constexpr Range Limits{Int(1) << 28, Int(1) << 32};
  const auto Own = variables(Exact);
  const auto IsSibling = [&](const Term *T) {
    return T->K == Term::Select && anchorOf(T) && !is_contained(Own, T) &&
           any_of(Own, [&](const Term *Size) {
             return anchorOf(Size) == anchorOf(T);
           });
  };
  const Term *Found = nullptr;
  for (const domain::Path *Step = At.Path; Step->Parent; Step = Step->Parent)
    walk(Step->Condition, [&](const Term *T) {
      if (T->is(ir::BinaryOp::Less) && (Limits.contains((*T)[0]->Bounds) ||
                                        Limits.contains((*T)[1]->Bounds)))
        for (const Term *Tested : variables(T))
          if (IsSibling(Tested) && Step->range(Tested).Lo < Limits.Lo)
            Found = Tested;
      return !Found && T->isBoolean();
    });
  return Found;
}

std::optional<Violation>
findOverflow(RuleContext &C, const engine::Event &At, const NarrowOperation &Op,
             function_ref<Int(engine::Witness &)> BytesNeeded) {
  // Rounding up to a block overflows for the last few values of any type.
  constexpr Int Margin = 1 << 16;
  // A call tree reaches one place many times, with sizes that are all alike.
  constexpr uint64_t MostEffort = 20'000;
  const Int Max = Range::of(Op.Ty).Hi;
  if (At.Path->range(Op.Exact).Hi <= Max)
    return std::nullopt;
  const auto Above = [&](Int Limit) {
    return C.Make.both(C.Make.above(Op.Exact, Limit), Op.When);
  };
  const auto Find = [&](Int Limit) {
    return findViolation(C.Make, At, Op.Exact, Above(Limit));
  };
  const bool IsExact = !Op.Exact->HasInput || Op.What == NarrowOperation::Shift;
  const Int Least = IsExact ? Max : Max + Margin;
  uint64_t &Spent = C.memory<Efforts>()[{Op.Where, At.Where}];
  const uint64_t Before = C.Make.SearchEffort;
  std::optional<Violation> V;
  if (Spent <= MostEffort) {
    V = Find(Least);
    // A test of the sign lets through what has wrapped all the way round.
    if (!V && Op.Ty.Signed)
      V = Find(Int(UINT32_MAX) + Margin);
  }
  Spent += C.Make.SearchEffort - Before;
  if (!V) {
    C.judge(Site{Op.Where, At.Stack, &At}, Above(Least), Op.Exact);
    return V;
  }
  if (const Term *Total = findTestedTotal(At, Op.Exact)) {
    C.Make.Here = Op.Where;
    C.judge(At, Verdict::Undecided, C.Make.loss(Loss::Caller, ownName(Total)));
    return std::nullopt;
  }
  if (std::optional<Violation> Smallest = Find(Max))
    V = std::move(Smallest);
  return BytesNeeded(V->Example) <= GpuMemory ? V : std::nullopt;
}

std::string describeInputs(engine::Witness &Example, const Term *T) {
  SmallVector<const Term *> Inputs;
  Example.walkTaken(T, [&](const Term *Part) {
    if (Part->isInput() && Part->Ty.isInteger() && Example.value(Part) > 1)
      Inputs.push_back(Part);
  });
  sort(Inputs, [](const Term *A, const Term *B) { return A->Id < B->Id; });
  return join(map_range(Inputs,
                        [&](const Term *Input) {
                          return quote(Input, "a value that is read") + " is " +
                                 toString(Example.value(Input));
                        }),
              " and ");
}

void explainOverflow(FindingBuilder &Out, const NarrowOperation &Op,
                     Violation &V, ArrayRef<Value> Uses) {
  const std::string Inputs = describeInputs(V.Example, Op.Exact);
  Out.note(Op.Where,
           formatv("{0}the value is {1}, and the type holds at most {2}",
                   Inputs.empty() ? "" : "when " + Inputs + ", ",
                   toString(V.Example.value(Op.Exact)),
                   toString(Range::of(Op.Ty).Hi)));
  if (!V.Input)
    return;
  Out.cause(spell(V.Input));
  for (const Value &Use : Uses) {
    const auto Steps = story(Use.O, [&](const Origin *Step) {
      return Step->Kind <= Origin::Read &&
             is_contained(variables(Step->Subject), V.Input);
    });
    if (Steps.empty())
      continue;
    Out.note(Steps.front()->Where,
             quote(V.Input, "an input") + (Steps.front()->Kind == Origin::Read
                                               ? " is read here"
                                               : " enters here"));
    return;
  }
}

} // namespace hiptidy
