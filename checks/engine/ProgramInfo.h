// What can be told about each function without running it, and from that, where
// the analysis starts.

#ifndef HIP_TIDY_CHECKS_ENGINE_PROGRAMINFO_H
#define HIP_TIDY_CHECKS_ENGINE_PROGRAMINFO_H

#include "checks/hip/Api.h"
#include "checks/ir/Program.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseMap.h"

namespace hiptidy::engine {

struct FunctionInfo {
  /// What the function, or one that it calls or refers to, may do.
  enum Trait : unsigned {
    UsesHip = 1,
    SetsDevice = 2,
    Captures = 4,
    Stops = 8,
    CallsBack = 16,
    UsesGlobals = 32,
    /// It makes a call that matters only beside others, such as hipMalloc.
    Observed = 64,
    Launches = 128,
    BeginsOrEndsCapture = 256,
    /// It throws, or calls unseen code that may.
    Throws = 512,
    /// It allocates, frees or fills memory through HIP.
    ManagesMemory = 1024,
  };
  unsigned Traits = 0;
  /// How many instructions it would have with all calls inlined, up to a limit.
  uint32_t Weight = 0;
  /// The digest of it and of all that it can reach.
  ir::Digest Closure = 0;

  /// Whether code that is not seen may be what calls it.
  bool IsEntryPoint = false;
  bool IsCalled = false;
  /// A header defines it, and a source file calls it. So may any other.
  bool IsShared = false;
  bool IsAddressTaken = false;
  /// An exported function returns its address.
  bool IsReturned = false;

  /// For a function of HIP's.
  const hip::LaunchForm *Launch = nullptr;
  const hip::Entry *Api = nullptr;

  /// The static locals that are aggregates with a costly initializer, by their
  /// number among the globals. They count as initialised before the call.
  llvm::SmallVector<uint32_t, 0> CostlyStatics;
  llvm::BitVector JumpTargets;
  /// The instructions from which a call of HIP can be reached, if the function
  /// has a landing pad.
  llvm::BitVector ReachesHip;
  struct Loop {
    /// The instruction after its last.
    ir::Reg End = 0;
    /// The first local that is declared in it.
    unsigned FirstSlot = 0;
  };
  /// By their first instruction. Loops are nested or apart.
  llvm::DenseMap<ir::Reg, Loop> Loops;

  bool has(unsigned Any) const { return Traits & Any; }
};

class ProgramInfo {
public:
  explicit ProgramInfo(const ir::Program &P);

  const ir::Program &Program;
  const FunctionInfo &operator[](ir::FunctionId Id) const { return All[Id]; }

  /// The launches in a function, and in all that it refers to. Entry points are
  /// left out, since they are run by themselves.
  std::vector<ir::Position> launchesIn(ir::FunctionId Id) const;
  /// The class whose constructors and setters say which numbers a parameter can
  /// hold, or null. What a class does with HIP is left to the invariants.
  const ir::Class *classOf(const ir::Parameter &P) const;

private:
  void scan(ir::FunctionId Id);
  bool isEntryPoint(ir::FunctionId Id) const;
  llvm::BitVector findReachesHip(const ir::Function &F) const;
  uint64_t weigh(ir::FunctionId Id);
  void propagate(llvm::ArrayRef<ir::FunctionId> Cycle);

  std::vector<FunctionInfo> All;
  std::vector<std::vector<ir::FunctionId>> Referents;
};

} // namespace hiptidy::engine

#endif // HIP_TIDY_CHECKS_ENGINE_PROGRAMINFO_H
