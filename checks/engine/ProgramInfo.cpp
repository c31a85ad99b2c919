#include "checks/engine/ProgramInfo.h"
#include "checks/engine/Budget.h"
#include "checks/ir/Archive.h"
#include "checks/ir/CallGraph.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringMap.h"
#include <map>

using namespace llvm;

namespace hiptidy::engine {

using ir::Opcode;

/// The name of the slot for a virtual function, other than a destructor, whose
/// address an instruction gives. Empty for any other instruction.
static StringRef virtualSlotAt(const ir::Program &P, const ir::Instruction &I) {
  const StringRef Name =
      I.Op == Opcode::Field ? StringRef(P.Names[I.Immediate]) : "";
  return Name.contains("()#") && !Name.starts_with("~") ? Name : "";
}

/// A constructor fills the slots of all virtual functions, but runs none of
/// them. So each counts as a referent of those who call through its slot.
static std::vector<std::vector<ir::FunctionId>>
findReferents(const ir::Program &P) {
  std::vector<std::vector<ir::FunctionId>> Referents;
  StringMap<SetVector<ir::FunctionId>> Slots;
  for (const ir::Function &F : P.Functions) {
    std::vector<ir::FunctionId> &Own =
        Referents.emplace_back(ir::referents(P, F));
    for (const ir::Instruction &I : F.Body) {
      if (I.Op != Opcode::Store)
        continue;
      const ir::Instruction &Stored = F.Body[I.Operands[1]];
      const StringRef Slot = virtualSlotAt(P, F.Body[I.Operands[0]]);
      if (!Slot.empty() && Stored.Op == Opcode::FunctionAddress) {
        Slots[Slot].insert(Stored.Immediate);
        if (const auto Listed = find(Own, Stored.Immediate);
            Listed != Own.end())
          Own.erase(Listed);
      }
    }
  }
  for (auto [F, Own] : zip_equal(P.Functions, Referents))
    for (const ir::Instruction &I : F.Body) {
      // Where the overriders are known, the call refers to them already.
      if (I.Op != Opcode::CallVirtual ||
          !P.Functions[I.Immediate].Overriders.empty())
        continue;
      if (const ir::Instruction &Target = F.Body[I.Operands[0]];
          Target.Op == Opcode::Load)
        append_range(Own, Slots[virtualSlotAt(P, F.Body[Target.Operands[0]])]);
    }
  return Referents;
}

ProgramInfo::ProgramInfo(const ir::Program &P)
    : Program(P), All(P.Functions.size()), Referents(findReferents(P)) {
  for (ir::FunctionId Id = 0; Id < All.size(); ++Id)
    scan(Id);
  ir::forEachCycle(Referents,
                   [&](ArrayRef<ir::FunctionId> Cycle) { propagate(Cycle); });
  for (auto [F, S] : zip_equal(P.Functions, All))
    if (any_of(F.Body, std::mem_fn(&ir::Instruction::LandingPad)))
      S.ReachesHip = findReachesHip(F);
}

static unsigned traitsOf(const hip::Entry &Api, const hip::Effect &E) {
  using enum hip::Effect::Kind;
  switch (E.Does) {
  case SetDevice:
  case SetContext:
    return FunctionInfo::UsesHip | FunctionInfo::SetsDevice;
  case BeginCapture:
  case EndCapture:
    return FunctionInfo::UsesHip | FunctionInfo::Captures |
           FunctionInfo::BeginsOrEndsCapture;
  case AddDependencies:
  case RecordEvent:
  case WaitEvent:
    return FunctionInfo::UsesHip | FunctionInfo::Captures;
  case Destroy:
    return FunctionInfo::Observed |
           (E.Handle == hip::Object::Stream ? unsigned(FunctionInfo::Captures)
                                            : 0);
  case Allocate:
  case Free:
  case Write:
    return FunctionInfo::Observed | FunctionInfo::ManagesMemory;
  case Enqueue:
    return Api.has(UseStream) ? FunctionInfo::UsesHip : FunctionInfo::Observed;
  case GetDevice:
  case GetOwner:
  case GetMemoryOwner:
  case Create:
  case Alias:
  case NeedSameDevice:
  case Query:
  case QueryCapture:
  case ExchangeCaptureMode:
  case Collective:
  case CreateCommunicators:
  case BeginGroup:
  case EndGroup:
    return FunctionInfo::UsesHip;
  default:
    return FunctionInfo::Observed;
  }
}

static unsigned traitsOf(const hip::Entry *Api) {
  unsigned Traits = 0;
  if (Api)
    for (const hip::Effect &E : Api->Effects)
      Traits |= traitsOf(*Api, E);
  return Traits;
}

void ProgramInfo::scan(ir::FunctionId Id) {
  const ir::Function &F = Program.Functions[Id];
  FunctionInfo &S = All[Id];
  S.Closure = F.Identity;
  if (F.IsHip) {
    S.Launch = hip::findLaunchForm(F.Name);
    S.Api = hip::findEntry(F.Name);
    S.Traits = S.Launch ? FunctionInfo::UsesHip | FunctionInfo::Launches
                        : traitsOf(S.Api);
  } else if (F.Body.empty() && !F.IsSystem &&
             any_of(F.Parameters, [](const ir::Parameter &P) {
               return P.Ty.Kind >= ir::Type::Stream;
             })) {
    // Unseen code may fork or join the streams that it is given.
    S.Traits = FunctionInfo::Captures;
  }

  if (F.Body.empty() && !(F.IsHip || F.IsSystem || F.IsNoexcept || F.Device))
    S.Traits |= FunctionInfo::Throws;
  // Code that did not compile may have been a test that does not return.
  if (F.IsBroken)
    S.Traits |= FunctionInfo::Stops;
  S.JumpTargets.resize(F.Body.size());
  std::map<ir::Reg, ir::Reg, std::greater<>> Loops;
  std::vector<unsigned> SlotsBefore = {unsigned(F.Parameters.size())};
  for (auto [Index, I] : enumerate(F.Body)) {
    SlotsBefore.push_back(std::max<unsigned>(
        SlotsBefore.back(), I.Op == Opcode::Local ? I.Immediate + 1 : 0));
    if (I.LandingPad)
      S.JumpTargets.set(I.LandingPad);
    if (I.isJump()) {
      S.JumpTargets.set(I.Immediate);
      if (size_t(I.Immediate) <= Index)
        Loops[I.Immediate] = Index + 1;
    } else if (I.Op == Opcode::Call || I.Op == Opcode::CallVirtual) {
      All[I.Immediate].IsCalled |= I.Immediate != Id;
      const ir::Function &Callee = Program.Functions[I.Immediate];
      All[I.Immediate].IsShared |= !F.DeclaredInHeader && !F.InApplication &&
                                   !Callee.IsMethod &&
                                   Callee.Where.File != F.Where.File;
      if (I.Op == Opcode::CallVirtual)
        for (const ir::FunctionId Overrider : Callee.Overriders)
          All[Overrider].IsCalled = true;
    } else if (I.Op == Opcode::FunctionAddress) {
      All[I.Immediate].IsAddressTaken = true;
    } else if (I.Op == Opcode::Return && !I.Operands.empty()) {
      if (const ir::Instruction &Result = F.Body[I.Operands[0]];
          Result.Op == Opcode::FunctionAddress)
        All[Result.Immediate].IsReturned |=
            F.Visibility == ir::Linkage::Exported && !F.IsEnclosed &&
            !F.InApplication;
    } else if (I.Op == Opcode::Global) {
      const ir::Global &G = Program.Globals[I.Immediate];
      S.Traits |= G.IsConst ? 0 : unsigned(FunctionInfo::UsesGlobals);
      S.Closure = S.Closure * 31 + G.Identity;
    } else if (I.Op == Opcode::Store && I.Ty.Kind >= ir::Type::Stream &&
               F.Body[I.Operands[0]].Op != Opcode::Local) {
      // Storing a handle may break what the other writers of a member
      // establish.
      S.Traits |= FunctionInfo::Observed;
    } else if (I.Op == Opcode::ArchitectureTest) {
      S.Traits |= FunctionInfo::UsesHip;
    } else if (I.Op == Opcode::Stop || I.raises()) {
      S.Traits |= FunctionInfo::Stops |
                  (I.raises() ? unsigned(FunctionInfo::Throws) : 0);
    } else if (I.Op >= Opcode::CallIndirect && I.Op <= Opcode::Spawn) {
      S.Traits |= FunctionInfo::CallsBack | FunctionInfo::Throws;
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

BitVector ProgramInfo::findReachesHip(const ir::Function &F) const {
  const auto UsesHip = [&](const ir::Instruction &I) {
    if (I.Op == Opcode::Call)
      return All[I.Immediate].has(FunctionInfo::UsesHip |
                                  FunctionInfo::Observed |
                                  FunctionInfo::CallsBack);
    return I.Op >= Opcode::CallIndirect && I.Op <= Opcode::Spawn;
  };
  BitVector Reaches(F.Body.size() + 1);
  for (bool Grew = true; std::exchange(Grew, false);)
    for (size_t At = F.Body.size(); At-- > 0;) {
      const ir::Instruction &I = F.Body[At];
      const bool GoesOn = I.Op != Opcode::Jump && I.Op < Opcode::Return;
      if (!Reaches[At] && (UsesHip(I) || (GoesOn && Reaches[At + 1]) ||
                           (I.isJump() && Reaches[I.Immediate]) ||
                           (I.LandingPad && Reaches[I.LandingPad]))) {
        Reaches.set(At);
        Grew = true;
      }
    }
  return Reaches;
}

/// The instructions that initialise a static local, if they begin at \p At.
static ArrayRef<ir::Instruction> initializerAt(ArrayRef<ir::Instruction> Body,
                                               size_t At) {
  if (Body[At].Op != Opcode::FirstPass || At + 1 == Body.size() ||
      !Body[At + 1].isJump() || size_t(Body[At + 1].Immediate) <= At)
    return {};
  return Body.slice(At, Body[At + 1].Immediate - At);
}

/// The weight of a function, given those of its referents. The table of devices
/// that a library sets up on first use would be part of every summary
/// otherwise, and so would its settings.
uint64_t ProgramInfo::weigh(ir::FunctionId Id) {
  const ArrayRef<ir::Instruction> Body = Program.Functions[Id].Body;
  uint64_t Weight = Body.size();
  for (const ir::FunctionId Referent : Referents[Id])
    Weight += All[Referent].Weight;
  for (size_t At = 0; At < Body.size(); ++At) {
    const ArrayRef<ir::Instruction> Initializer = initializerAt(Body, At);
    if (Initializer.empty())
      continue;
    uint64_t Own = 0;
    bool IsSettings = !Program.Globals[Body[At].Immediate].IsConst;
    for (const ir::Instruction &I : Initializer)
      if (I.Op == Opcode::Call) {
        Own += All[I.Immediate].Weight;
        IsSettings &= !All[I.Immediate].has(FunctionInfo::UsesHip |
                                            FunctionInfo::Observed |
                                            FunctionInfo::CallsBack) &&
                      !Program.Functions[I.Immediate].IsSystem;
      }
    const auto *Clearing = find_if(Initializer, [](const ir::Instruction &I) {
      return I.Op == Opcode::Store;
    });
    if (Own > (IsSettings ? budget::Accessor : budget::InPlace) &&
        Clearing != Initializer.end() && Clearing->Ty.Kind == ir::Type::Other) {
      All[Id].CostlyStatics.push_back(Body[At].Immediate);
      Weight -= std::min(Weight, Own);
    }
  }
  return Weight;
}

const ir::Class *ProgramInfo::classOf(const ir::Parameter &P) const {
  const auto Class = P.Class ? std::ranges::find(Program.Classes, P.Class,
                                                 &ir::Class::Identity)
                             : Program.Classes.end();
  if (Class == Program.Classes.end() ||
      any_of(concat<const ir::FunctionId>(Class->Constructors, Class->Mutators),
             [&](ir::FunctionId Id) {
               return All[Id].has(FunctionInfo::UsesHip |
                                  FunctionInfo::Observed);
             }))
    return nullptr;
  return &*Class;
}

void ProgramInfo::propagate(ArrayRef<ir::FunctionId> Cycle) {
  constexpr uint64_t Heaviest = 100'000'000;
  unsigned Traits = 0;
  for (const ir::FunctionId Id : Cycle) {
    Traits |= All[Id].Traits;
    for (const ir::FunctionId Referent : Referents[Id])
      Traits |= All[Referent].Traits;
  }

  // Members of a cycle see nothing of each other, whichever comes first.
  struct Derived {
    uint64_t Weight;
    ir::Digest Closure;
  };
  SmallVector<Derived, 1> Results;
  ir::Digest Whole = 0;
  for (const ir::FunctionId Id : Cycle) {
    All[Id].Traits = Traits;
    All[Id].IsEntryPoint = isEntryPoint(Id);
    const uint64_t Weight = weigh(Id);
    ir::Writer Reach;
    Reach(All[Id].Closure, All[Id].IsEntryPoint);
    for (const ir::FunctionId Referent : Referents[Id])
      Reach(All[Referent].Closure);
    Whole += Reach.hash();
    Results.push_back({std::min(Weight, Heaviest), Reach.hash()});
  }
  for (const auto &[Id, Result] : zip_equal(Cycle, Results)) {
    All[Id].Weight = Result.Weight;
    All[Id].Closure = xxh3_64bits(ir::encode(Result.Closure, Whole));
  }
}

bool ProgramInfo::isEntryPoint(ir::FunctionId Id) const {
  const ir::Function &F = Program.Functions[Id];
  const FunctionInfo &S = All[Id];
  // The caller may be capturing a stream that it passes in.
  const bool TakesStream = any_of(F.Parameters, [](const ir::Parameter &P) {
    return P.Ty.Kind == ir::Type::Stream;
  });
  // The function may register a callback that another entry point runs in a
  // capture.
  const bool Registers = S.has(FunctionInfo::UsesGlobals) &&
                         any_of(F.Body, [](const ir::Instruction &I) {
                           return I.Op == Opcode::FunctionAddress;
                         });
  if (F.IsSystem || F.Body.empty() ||
      !(S.has(FunctionInfo::UsesHip | FunctionInfo::ManagesMemory) ||
        (S.has(FunctionInfo::Observed) && (TakesStream || Registers))))
    return false;
  if (S.IsReturned && !F.IsMethod)
    return true;
  if (F.Visibility != ir::Linkage::Exported)
    return F.Visibility == ir::Linkage::Inline &&
           (!S.IsCalled ||
            (S.IsShared && (!F.InPrivateHeader || S.IsAddressTaken)));
  // In a program, what no header declares is in effect static.
  const bool IsOwn = F.InApplication && !F.Link.IsPublic &&
                     (!F.DeclaredInHeader || !F.Overridden.empty());
  return !F.IsEnclosed && !(IsOwn && S.IsCalled);
}

std::vector<ir::Position> ProgramInfo::launchesIn(ir::FunctionId Id) const {
  std::vector<ir::Position> Found;
  SetVector<ir::FunctionId> Reached;
  Reached.insert(Id);
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    const ir::Function &F = Program.Functions[Reached[Next]];
    if (All[Reached[Next]].IsEntryPoint)
      continue;
    for (const ir::Instruction &I : F.Body)
      if (I.Op == Opcode::Call && All[I.Immediate].Launch && I.Where)
        Found.push_back(I.Where);
    // The address of a plain function is handed on, while a closure is called.
    for (const ir::Instruction &I : F.Body)
      if (ir::tableOf(I.Op) == ir::Table::Functions &&
          All[I.Immediate].has(FunctionInfo::Launches) &&
          (I.Op != Opcode::FunctionAddress ||
           Program.Functions[I.Immediate].IsMethod))
        Reached.insert(I.Immediate);
  }
  return Found;
}

} // namespace hiptidy::engine
