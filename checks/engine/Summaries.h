// What can be told about each function without running it, and from that, where
// the analysis starts.

#ifndef HIP_TIDY_CHECKS_ENGINE_SUMMARIES_H
#define HIP_TIDY_CHECKS_ENGINE_SUMMARIES_H

#include "checks/hip/Api.h"
#include "checks/ir/Program.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseMap.h"

namespace hiptidy::engine {

struct Summary {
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
  };
  unsigned Traits = 0;

  /// The functions that its body calls, or takes the address of.
  std::vector<ir::FunctionId> Callees;
  bool IsCalled = false;
  /// A header defines it, and a source file calls it. So may any other.
  bool IsShared = false;
  bool IsAddressTaken = false;

  /// For a function of HIP's.
  const hip::LaunchForm *Launch = nullptr;
  const hip::Entry *Api = nullptr;

  llvm::BitVector JumpTargets;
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

class Summaries {
public:
  explicit Summaries(const ir::Program &P);

  const ir::Program &Program;
  const Summary &operator[](ir::FunctionId Id) const { return All[Id]; }

  /// Whether code that is not seen may be what calls the function.
  bool isEntryPoint(ir::FunctionId Id) const;

  /// Whether the function, or one that it calls, refers to a global.
  bool reaches(ir::FunctionId Id, uint32_t Global) const;

private:
  void summarise(ir::FunctionId Id);
  void propagate();

  std::vector<Summary> All;
  bool HasMain = false;
};

} // namespace hiptidy::engine

#endif // HIP_TIDY_CHECKS_ENGINE_SUMMARIES_H
