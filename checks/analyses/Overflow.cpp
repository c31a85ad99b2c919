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
  const Int Least = Op.Exact->HasInput ? Max + Margin : Max;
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
