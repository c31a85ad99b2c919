#include "checks/engine/Summary.h"
#include "checks/domain/Projection.h"
#include "checks/engine/Exporter.h"
#include "checks/engine/Interpreter.h"
#include "checks/engine/Obligations.h"
using namespace llvm;

namespace hiptidy::engine {

const Summary *Summaries::get(ir::FunctionId Id, Unwinding Mode) {
  if (!Facts[Id].has(FunctionInfo::Throws))
    Mode = Unwinding::Ignored;
  const std::pair Key(Id, unsigned(Mode));
  const Summary *Result = nullptr;
  if (const auto Known = Made.find(Key); Known != Made.end()) {
    Result = Known->second.get();
  } else if (Running.size() < budget::CallDepth && Running.insert(Id).second) {
    auto New = std::make_unique<Summary>(Facts.Program, Hints);
    const uint64_t Steps = std::make_unique<Interpreter>(*this, New->Events)
                               ->summarise(Id, Mode, *New);
    if (const ir::Position Where = Facts.Program.Functions[Id].Where;
        Where && Summarised.insert(Id).second)
      Spent[Where] += Steps;
    Running.erase(Id);
    if (New->Events.Make.Arena.getTotalMemory() > budget::Compacted) {
      const std::unique_ptr<Summary> Original =
          std::exchange(New, std::make_unique<Summary>(Facts.Program, Hints));
      std::make_unique<Interpreter>(*this, New->Events)
          ->summarise(Id, Mode, *New, Original.get());
    }
    Result = (Made[Key] = std::move(New)).get();
  }
  return Result;
}

bool Summaries::isOverBudget(ir::FunctionId Id) const {
  const auto Template = Spent.find(Facts.Program.Functions[Id].Where);
  return Template != Spent.end() && Template->second > budget::Instantiations &&
         !Summarised.contains(Id);
}

void finishSummary(Summary &S, const std::optional<domain::State> &Returned,
                   Value Result, ir::Type Ty,
                   const std::optional<domain::State> &Thrown) {
  domain::Values &Make = S.Events.Make;
  Exporter Export(Make, S.Parameters);
  if (Returned)
    S.Returned = Export.outcome(*Returned, Result, Ty);
  if (Thrown)
    S.Thrown = Export.outcome(*Thrown, {Make.constant(0)}, {});

  domain::Projection Paths(Make);
  for (const std::optional<Outcome> *End : {&S.Returned, &S.Thrown}) {
    if (!*End)
      continue;
    Paths.add((*End)->Path);
    Paths.keep((*End)->Result.T);
    for (const domain::Cell &Write : (*End)->Writes)
      Paths.keep(Write.Content.T);
  }
  S.Times = reduceToObligations(S.Events, Export, Paths, S.IsOfEntryPoint);
  for (std::optional<Outcome> *End : {&S.Returned, &S.Thrown})
    if (*End)
      (*End)->Path = Paths.project((*End)->Path, budget::LargeValue);
}

} // namespace hiptidy::engine
