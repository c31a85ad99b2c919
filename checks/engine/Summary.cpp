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
  if (isRecursive(Id) || Running.size() == budget::CallDepth)
    return nullptr;
  if (!Made.contains(Key)) {
    auto New = std::make_unique<Summary>(Facts.Program, Hints);
    Running.insert(Id);
    std::make_unique<Interpreter>(*this, New->Events)
        ->summarise(Id, Mode, *New);
    if (New->Events.Make.Arena.getTotalMemory() > budget::Compacted) {
      const std::unique_ptr<Summary> Original =
          std::exchange(New, std::make_unique<Summary>(Facts.Program, Hints));
      New->IsLost = Original->IsLost;
      New->Covered = Original->Covered;
      if (!New->IsLost)
        std::make_unique<Interpreter>(*this, New->Events)
            ->summarise(Id, Mode, *New, Original.get());
    }
    Running.pop_back();
    Made[Key] = std::move(New);
  }
  return isRecursive(Id) ? nullptr : Made[Key].get();
}

bool Summaries::isRecursive(ir::FunctionId Id) {
  if (!Running.contains(Id) && Cycles.findLeader(Id) == Cycles.member_end())
    return false;
  const auto Cycle = Running.getArrayRef().drop_until(
      [&](ir::FunctionId Caller) { return Cycles.isEquivalent(Caller, Id); });
  for (const ir::FunctionId Member : Cycle)
    Cycles.unionSets(Member, Id);
  return !Cycle.empty();
}

bool Summaries::isRedundant(ir::FunctionId Callee, const ir::Function &Caller) {
  const auto [Known, IsNew] = RedundantIn.try_emplace(&Caller);
  if (!IsNew)
    return Known->second.contains(Callee);
  std::map<ir::Position, SetVector<ir::FunctionId>> Called;
  for (const ir::Instruction &I : Caller.Body)
    if (I.Op == ir::Opcode::Call &&
        Facts[I.Immediate].has(FunctionInfo::Launches))
      Called[Facts.Program.Functions[I.Immediate].Where].insert(I.Immediate);
  // Even twins may be called with other arguments, so all are run if they fit.
  for (const SetVector<ir::FunctionId> &Instances : make_second_range(Called))
    if (!fitInBudget(Facts, Instances.getArrayRef()))
      for (const auto &Entry : findRedundant(Facts, Instances.getArrayRef()))
        Known->second.insert(Entry);
  return Known->second.contains(Callee);
}

void Summaries::beginTask() {
  size_t Bytes = 0;
  for (const auto &Known : make_second_range(Made))
    Bytes += Known->Events.Make.Arena.getTotalMemory();
  // A summary that is lost has cost the most, and takes no room.
  if (Bytes > budget::Memory)
    for (const auto &Key : to_vector(make_first_range(Made)))
      if (!Made[Key]->IsLost)
        Made.erase(Key);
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
  S.Times = reduceToObligations(S.Events, Export, Paths);
  for (std::optional<Outcome> *End : {&S.Returned, &S.Thrown})
    if (*End)
      (*End)->Path = Paths.project((*End)->Path, budget::LargeValue);
}

} // namespace hiptidy::engine
