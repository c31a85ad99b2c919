#include "checks/engine/Summaries.h"
#include "llvm/ADT/SetVector.h"
#include <map>

using namespace llvm;

namespace hiptidy::engine {

using ir::Opcode;

Summaries::Summaries(const ir::Program &P)
    : Program(P), All(P.Functions.size()) {
  for (ir::FunctionId Id = 0; Id < All.size(); ++Id)
    summarise(Id);
  propagate();
}

static unsigned traitsOf(const hip::Entry *Api) {
  using enum hip::Effect;
  switch (Api ? Api->Does : None) {
  case SetDevice:
  case SetContext:
    return Summary::UsesHip | Summary::SetsDevice;
  case BeginCapture:
  case EndCapture:
  case RecordEvent:
  case WaitEvent:
    return Summary::UsesHip | Summary::Captures;
  case None:
    return Api ? unsigned(Summary::Observed) : 0;
  default:
    return Summary::UsesHip;
  }
}

void Summaries::summarise(ir::FunctionId Id) {
  const ir::Function &F = Program.Functions[Id];
  Summary &S = All[Id];
  HasMain |= F.IsMain;
  if (F.IsHip) {
    S.Launch = hip::findLaunchForm(F.Name);
    S.Api = hip::findEntry(F.Name);
    S.Traits = S.Launch ? unsigned(Summary::UsesHip) : traitsOf(S.Api);
  }

  S.JumpTargets.resize(F.Body.size());
  std::map<ir::Reg, ir::Reg, std::greater<>> Loops;
  std::vector<unsigned> SlotsBefore = {unsigned(F.Parameters.size())};
  for (auto [Index, I] : enumerate(F.Body)) {
    SlotsBefore.push_back(std::max<unsigned>(
        SlotsBefore.back(), I.Op == Opcode::Local ? I.Immediate + 1 : 0));
    if (I.isJump()) {
      S.JumpTargets.set(I.Immediate);
      if (size_t(I.Immediate) <= Index)
        Loops[I.Immediate] = Index + 1;
    } else if (I.Op == Opcode::Call || I.Op == Opcode::CallVirtual) {
      S.Callees.push_back(I.Immediate);
      All[I.Immediate].IsCalled |= I.Immediate != Id;
      const ir::Function &Callee = Program.Functions[I.Immediate];
      All[I.Immediate].IsShared |= !F.DeclaredInHeader && !Callee.IsMethod &&
                                   Callee.Where.File != F.Where.File;
    } else if (I.Op == Opcode::FunctionAddress) {
      S.Callees.push_back(I.Immediate);
      All[I.Immediate].IsAddressTaken = true;
    } else if (I.Op == Opcode::Global) {
      const ir::Global &G = Program.Globals[I.Immediate];
      S.Traits |= G.IsConst ? 0 : unsigned(Summary::UsesGlobals);
      if (G.Initializer)
        S.Callees.push_back(*G.Initializer);
    } else if (I.Op == Opcode::ArchitectureTest) {
      S.Traits |= Summary::UsesHip;
    } else if (I.Op == Opcode::Stop) {
      S.Traits |= Summary::Stops;
    } else if (I.Op >= Opcode::CallIndirect && I.Op <= Opcode::Spawn) {
      S.Traits |= Summary::CallsBack;
    }
  }
  // Loops made with goto can overlap. The earlier one takes in the later.
  for (auto Loop = Loops.begin(); Loop != Loops.end(); ++Loop) {
    for (auto Inner = std::make_reverse_iterator(Loop);
         Inner != Loops.rend() && Inner->first < Loop->second; ++Inner)
      Loop->second = std::max(Loop->second, Inner->second);
    S.Loops[Loop->first] = {Loop->second, SlotsBefore[Loop->first]};
  }
}

void Summaries::propagate() {
  std::vector<SmallVector<ir::FunctionId, 2>> Callers(All.size());
  SmallVector<ir::FunctionId> Work;
  for (auto [Id, S] : enumerate(All)) {
    for (const ir::FunctionId Callee : S.Callees)
      Callers[Callee].push_back(Id);
    Work.push_back(Id);
  }
  while (!Work.empty()) {
    const ir::FunctionId Id = Work.pop_back_val();
    for (const ir::FunctionId Caller : Callers[Id])
      if (All[Id].Traits & ~All[Caller].Traits) {
        All[Caller].Traits |= All[Id].Traits;
        Work.push_back(Caller);
      }
  }
}

bool Summaries::isEntryPoint(ir::FunctionId Id) const {
  const ir::Function &F = Program.Functions[Id];
  const Summary &S = All[Id];
  // The caller may be capturing a stream that it passes in.
  const bool TakesStream = any_of(F.Parameters, [](const ir::Parameter &P) {
    return P.Ty.Kind == ir::Type::Stream;
  });
  if (F.IsSystem || F.Body.empty() ||
      !(S.has(Summary::UsesHip) || (S.has(Summary::Observed) && TakesStream)))
    return false;
  if (F.Visibility != ir::Linkage::Exported)
    return F.Visibility == ir::Linkage::Inline &&
           (!S.IsCalled || (S.IsShared && !HasMain));
  // In a program's main file, what no header declares is in effect static.
  return !(HasMain && S.IsCalled && !F.DeclaredInHeader);
}

bool Summaries::reaches(ir::FunctionId Id, uint32_t Global) const {
  SetVector<ir::FunctionId> Reached;
  Reached.insert(Id);
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    const ir::FunctionId Current = Reached[Next];
    if (any_of(Program.Functions[Current].Body, [&](const ir::Instruction &I) {
          return I.Op == Opcode::Global && I.Immediate == Global;
        }))
      return true;
    for (const ir::FunctionId Callee : All[Current].Callees)
      if (All[Callee].has(Summary::UsesGlobals))
        Reached.insert(Callee);
  }
  return false;
}

} // namespace hiptidy::engine
