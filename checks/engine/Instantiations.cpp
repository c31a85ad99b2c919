#include "checks/engine/Instantiations.h"
#include "checks/engine/Budget.h"
#include "checks/ir/Archive.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include <map>
#include <set>

using namespace llvm;

namespace hiptidy::engine {

using ir::Opcode;

/// The hash of an instruction's place in a template, and its number there.
using Constant = std::pair<uint64_t, int64_t>;

/// The number of a launch.
static constexpr int64_t LaunchMark = INT64_MIN + 1;

/// The number by which an instruction can differ between instantiations.
static std::optional<int64_t> numberOf(const ProgramInfo &Facts,
                                       const ir::Instruction &I) {
  if (I.Op == Opcode::Constant)
    return I.Immediate;
  if (I.Op == Opcode::Cast || I.Op == Opcode::Binary)
    return I.Ty.Bits * 2 + I.Ty.Signed;
  if (ir::tableOf(I.Op) != ir::Table::Functions)
    return std::nullopt;
  if (Facts[I.Immediate].Launch)
    return LaunchMark;
  const std::optional<ir::Kernel> &Kernel =
      Facts.Program.Functions[I.Immediate].Device;
  if (Kernel && !Kernel->IsPassedOver)
    return int64_t(Kernel->MaxThreads.value_or(0)) * 8 + Kernel->UnstridedAxes;
  return Kernel ? std::nullopt : std::optional(0);
}

/// The constants of a function, and of the instantiations that it calls, as a
/// sorted set.
static std::vector<Constant> constantsOf(const ProgramInfo &Facts,
                                         ir::FunctionId Id) {
  const ir::Program &P = Facts.Program;
  DenseSet<Constant> Found;
  SetVector<ir::FunctionId> Reached;
  Reached.insert(Id);
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    const ir::Function &F = P.Functions[Reached[Next]];
    ir::Position Where = F.Where;
    uint32_t Count = 0;
    for (const ir::Instruction &I : F.Body) {
      const std::optional<int64_t> Number = numberOf(Facts, I);
      if (!Number)
        continue;
      // All that a macro expands to has one position.
      Count = !I.Where || I.Where == Where ? Count + 1 : 0;
      Where = I.Where ? I.Where : Where;
      Found.insert({hash_combine(Where.File, Where.Line, Where.Column,
                                 Number == LaunchMark ? ~0u : Count),
                    *Number});
      if (ir::tableOf(I.Op) == ir::Table::Functions &&
          P.Functions[I.Immediate].IsTemplate &&
          !P.Functions[I.Immediate].IsSystem)
        Reached.insert(I.Immediate);
    }
  }
  std::vector<Constant> Sorted(Found.begin(), Found.end());
  sort(Sorted);
  return Sorted;
}

/// Keeps of each set the constants that are the least or the greatest at their
/// place in any set.
static void keepExtremes(MutableArrayRef<std::vector<Constant>> Sets) {
  DenseMap<uint64_t, std::pair<int64_t, int64_t>> Ranges;
  for (const std::vector<Constant> &Set : Sets)
    for (const auto &[Place, Number] : Set) {
      auto &[Least, Most] =
          Ranges.try_emplace(Place, Number, Number).first->second;
      Least = std::min(Least, Number);
      Most = std::max(Most, Number);
    }
  for (std::vector<Constant> &Set : Sets)
    llvm::erase_if(Set, [&](Constant C) {
      const auto [Least, Most] = Ranges.lookup(C.first);
      return Least < C.second && C.second < Most;
    });
}

bool fitInBudget(const ProgramInfo &Facts, ArrayRef<ir::FunctionId> Instances) {
  uint64_t Weight = 0;
  for (const ir::FunctionId Id : Instances)
    Weight += Facts[Id].Weight;
  return Instances.size() < 2 || Weight <= budget::Instantiations;
}

static RedundantSet choose(const ProgramInfo &Facts,
                           ArrayRef<ir::FunctionId> Instances) {
  RedundantSet Redundant;
  SmallVector<ir::FunctionId> Distinct;
  std::vector<std::vector<Constant>> Sets;
  std::set<std::vector<Constant>> Seen;
  for (const ir::FunctionId Id : Instances) {
    std::vector<Constant> Own = constantsOf(Facts, Id);
    if (!Seen.insert(Own).second) {
      Redundant[Id] = Redundancy::Twin;
    } else {
      Distinct.push_back(Id);
      Sets.push_back(std::move(Own));
    }
  }
  if (fitInBudget(Facts, Distinct))
    return Redundant;

  // A greedy cover of all launches, and then of as many extremes as fit.
  keepExtremes(Sets);
  for (const ir::FunctionId Id : Distinct)
    Redundant[Id] = Redundancy::Similar;
  const auto Gain = [](const std::vector<Constant> &Set) {
    return std::pair(count(make_second_range(Set), LaunchMark), Set.size());
  };
  for (SmallVector<ir::FunctionId> Chosen;;) {
    const auto Best = max_element(
        Sets, [&](const auto &A, const auto &B) { return Gain(A) < Gain(B); });
    Chosen.push_back(Distinct[Best - Sets.begin()]);
    if (Best->empty() || !(Gain(*Best).first || fitInBudget(Facts, Chosen)))
      return Redundant;
    Redundant.erase(Chosen.back());
    const std::vector<Constant> Covered = std::exchange(*Best, {});
    for (std::vector<Constant> &Set : Sets) {
      std::vector<Constant> Rest;
      std::ranges::set_difference(Set, Covered, std::back_inserter(Rest));
      Set = std::move(Rest);
    }
  }
}

/// The call of a function that only passes its parameters, or constants, on to
/// an instantiation. Libraries export one such function for each element type.
static const ir::Instruction *forwardedCall(const ProgramInfo &Facts,
                                            const ir::Function &F) {
  const auto UsesHip = [&](const ir::Instruction &I) {
    return I.Op == Opcode::Call &&
           Facts[I.Immediate].has(FunctionInfo::UsesHip);
  };
  if (F.IsTemplate || count_if(F.Body, UsesHip) != 1)
    return nullptr;
  const auto Call = find_if(F.Body, UsesHip);
  const bool OnlyLoads = std::all_of(F.Body.begin(), Call, [](const auto &I) {
    return is_contained({Opcode::Local, Opcode::Load, Opcode::Copy,
                         Opcode::Cast, Opcode::Constant},
                        I.Op);
  });
  return OnlyLoads && Facts.Program.Functions[Call->Immediate].IsTemplate
             ? &*Call
             : nullptr;
}

/// What a function does before \p Call.
static std::string argumentsOf(const ir::Function &F,
                               const ir::Instruction *Call) {
  ir::Writer Out;
  for (const ir::Instruction &I : ArrayRef(F.Body.data(), Call)) {
    Out.number(I.Op);
    Out.number(I.Immediate);
  }
  return std::move(Out.Bytes);
}

RedundantSet findRedundant(const ProgramInfo &Facts,
                           ArrayRef<ir::FunctionId> Functions) {
  const ir::Program &P = Facts.Program;
  // Each instantiation, with the function that stands for it.
  using Group = MapVector<ir::FunctionId, ir::FunctionId>;
  std::map<std::tuple<ir::Position, StringRef, std::string>, Group> Groups;
  for (const ir::FunctionId Id : Functions) {
    const ir::Instruction *Call = forwardedCall(Facts, P.Functions[Id]);
    const ir::FunctionId Instance = Call ? Call->Immediate : Id;
    if (const ir::Function &F = P.Functions[Instance]; F.Where && F.IsTemplate)
      Groups[{F.Where, F.Name,
              Call ? "(" + argumentsOf(P.Functions[Id], Call) : ""}]
          .try_emplace(Instance, Id);
  }
  RedundantSet Redundant;
  for (const auto &[Key, Members] : Groups) {
    const auto Instances = to_vector(make_first_range(Members));
    // A finding may lie in a function that forwards, so a few are all run.
    if (Instances.size() < 2 ||
        (!std::get<2>(Key).empty() && fitInBudget(Facts, Instances)))
      continue;
    for (const auto &[Instance, Why] : choose(Facts, Instances))
      Redundant[Members.lookup(Instance)] = Why;
  }
  return Redundant;
}

} // namespace hiptidy::engine
