#include "checks/engine/Summary.h"
#include "checks/domain/Projection.h"
#include "checks/engine/Interpreter.h"
#include "checks/engine/Obligations.h"

using namespace llvm;

namespace hiptidy::engine {

using domain::Cell;

const Summary *Summaries::get(ir::FunctionId Id, Unwinding Mode) {
  if (!Facts[Id].has(FunctionInfo::Throws))
    Mode = Unwinding::Ignored;
  const std::pair Key(Id, unsigned(Mode));
  const Summary *Result = nullptr;
  if (const auto Known = Made.find(Key); Known != Made.end()) {
    Result = Known->second.get();
  } else if (InProgress.size() < budget::CallDepth &&
             Running.insert(Id).second) {
    auto New = std::make_unique<Summary>(Facts.Program, Hints);
    InProgress.push_back(New.get());
    std::make_unique<Interpreter>(*this, New->Events)
        ->summarise(Id, Mode, *New);
    InProgress.pop_back();
    Running.erase(Id);
    Result = (Made[Key] = std::move(New)).get();
  }
  if (!InProgress.empty() && (!Result || Result->IsInCycle))
    InProgress.back()->IsInCycle = true;
  return Result;
}

void Summaries::trim() {
  size_t Bytes = 0;
  for (const auto &[Key, S] : Made)
    Bytes += S->Events.Make.Arena.getTotalMemory();
  for (auto Entry = Made.begin(); Entry != Made.end(); ++Entry)
    if (Bytes > budget::Memory || Entry->second->IsInCycle)
      Made.erase(Entry);
}

/// Whether a value, with its origin, is made of more than \p Limit nodes.
static bool isLargerThan(Value V, size_t Limit) {
  size_t Size = 0;
  walk(V.T, [&](const Term *) { return ++Size <= Limit; });
  story(V.O, [&](const Origin *) { return ++Size > Limit; });
  return Size > Limit;
}

/// The inputs that a value is computed from, or that decide it by their size.
static SmallVector<const Term *> inputsOf(const Term *Root) {
  SetVector<const Term *> Inputs;
  walk(Root, [&](const Term *T) {
    if (T->isInput())
      Inputs.insert(T);
    const bool IsFlagTest =
        (T->is(ir::BinaryOp::Less) || T->is(ir::BinaryOp::Equal)) &&
        any_of(T->Operands, [](const Term *Side) { return Side->isBoolean(); });
    return T->HasInput && !T->isInput() && !IsFlagTest;
  });
  return SmallVector<const Term *>(Inputs.getArrayRef());
}

/// Every call copies a summary's values, so one that is too large is lost.
static Value simplify(domain::Values &Make, Value V, ir::Type Ty,
                      size_t Limit) {
  if (V->K == Term::Record) {
    Value Result = simplify(Make, {(*V.T)[0], V.O}, {}, Limit);
    for (const Cell &Entry : V->Entries)
      Result = Make.with(
          Result, {Entry.Key, simplify(Make, Entry.Content, Entry.Ty, Limit),
                   Entry.Ty});
    return Result;
  }
  if (!isLargerThan(V, Limit))
    return V;
  if (!isLargerThan({V.T}, Limit))
    return {V.T, new (Make.Arena) Origin{Origin::Compute, {}, V.born(), V.T}};
  return {Make.unknown(Loss::TooComplex, Ty, inputsOf(V.T))};
}

/// Lists the parts of an object that differ from \p Initial, its first
/// contents.
static void findWrites(domain::Values &Make, const Cell &Object,
                       const Term *Initial, std::vector<Cell> &Writes) {
  const Value Content = Object.Content;
  if (Content.T == Initial)
    return;
  if (Content->K != Term::Record || (*Content.T)[0] != Initial)
    return Writes.push_back(
        {Object.Key, simplify(Make, Content, Object.Ty, budget::WrittenValue),
         Object.Ty});
  for (const Cell &Entry : Content->Entries)
    findWrites(Make,
               {Make.part(Object.Key, Entry.Key), Entry.Content, Entry.Ty},
               Make.select(Initial, Entry.Key, Entry.Ty), Writes);
}

static Outcome findOutcome(domain::Values &Make, const domain::State &End,
                           Value Result) {
  Outcome Out{
      &End.path(), {}, simplify(Make, Result, Result->Ty, budget::ResultValue)};
  for (const Cell &Object : End.objects())
    if (Object.Key->K != Term::Static || Object.Key->Number >= 0)
      findWrites(Make, Object,
                 Make.select(Object.Key, Make.member("*"), Object.Ty),
                 Out.Writes);
  return Out;
}

void finishSummary(Summary &S, const std::optional<domain::State> &Returned,
                   Value Result, const std::optional<domain::State> &Thrown) {
  domain::Values &Make = S.Events.Make;
  if (Returned)
    S.Returned = findOutcome(Make, *Returned, Result);
  if (Thrown)
    S.Thrown = findOutcome(Make, *Thrown, {Make.constant(0)});

  domain::Projection Paths(Make);
  for (const std::optional<Outcome> *End : {&S.Returned, &S.Thrown}) {
    if (!*End)
      continue;
    Paths.add((*End)->Path);
    Paths.keep((*End)->Result.T);
    for (const Cell &Write : (*End)->Writes)
      Paths.keep(Write.Content.T);
  }
  S.Times = reduceToObligations(S.Events, Paths);
  for (std::optional<Outcome> *End : {&S.Returned, &S.Thrown})
    if (*End)
      (*End)->Path = Paths.project((*End)->Path);
}

} // namespace hiptidy::engine
