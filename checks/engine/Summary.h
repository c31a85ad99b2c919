// What a function does, in terms of its parameters and of the memory and the
// device that it is called with. A call of a large function substitutes into
// this instead of running the body, so each such function is analysed once.

#ifndef HIP_TIDY_CHECKS_ENGINE_SUMMARY_H
#define HIP_TIDY_CHECKS_ENGINE_SUMMARY_H

#include "checks/domain/State.h"
#include "checks/engine/Instantiations.h"
#include "checks/engine/ProgramInfo.h"
#include "checks/engine/Trace.h"
#include "llvm/ADT/EquivalenceClasses.h"
#include "llvm/ADT/SetVector.h"
#include <memory>

namespace hiptidy::engine {

/// What a run finds out about the program, beside its events.
struct Footprint {
  /// The functions that use HIP and were entered while events were recorded.
  llvm::SetVector<ir::FunctionId> Reached;
  /// Those whose address was handed to code that is not seen.
  llvm::SetVector<ir::FunctionId> Escaped;
  /// Those that use HIP and ran out of budget.
  llvm::SetVector<ir::FunctionId> Exhausted;

  void add(const Footprint &Other) {
    Reached.set_union(Other.Reached);
    Escaped.set_union(Other.Escaped);
    Exhausted.set_union(Other.Exhausted);
  }
};

/// One way in which a call ends: by returning, or by throwing.
struct Outcome {
  /// The conditions under which it does.
  const domain::Path *Path;
  /// Addresses, each with what it holds at the end.
  std::vector<domain::Cell> Writes;
  Value Result;
};

struct Summary {
  Summary(const ir::Program &P, const ir::Hints &Hints) : Events(P, Hints) {}

  /// Owns the terms. Its events are the obligations: the launches and calls
  /// that some caller could make wrong.
  Trace Events;
  std::vector<Value> Parameters;
  const Term *EntryDevice = nullptr;
  std::optional<Outcome> Returned, Thrown;

  /// The targets of indirect calls, and the bounds of loops, that come from the
  /// caller. A caller that knows one of them learns more by running the body.
  llvm::SetVector<const Term *> Callees, LoopBounds;
  /// When the calls on the stacks of the events began, in ascending order.
  std::vector<uint32_t> Times;
  Footprint Covered;
  /// Whether it is empty, since the function launches nothing and has spent a
  /// helper's budget. Its callers would spend theirs on copying what it has
  /// computed.
  bool IsLost = false;
  bool HasAskedDevice = false, HasCreated = false;
};

/// Makes a summary of the states in which a function has ended. This drops the
/// events that others stand for, and what callers have no use for.
void finishSummary(Summary &S, const std::optional<domain::State> &Returned,
                   Value Result, ir::Type Ty,
                   const std::optional<domain::State> &Thrown);

/// How a call treats exceptions, which a summary depends on.
enum class Unwinding : uint8_t { Ignored, Explicit, InTry };

/// The summaries that have been made so far.
class Summaries {
public:
  Summaries(const ProgramInfo &Facts, const ir::Hints &Hints)
      : Facts(Facts), Hints(Hints) {}

  const ProgramInfo &Facts;
  const ir::Hints &Hints;

  /// Null if the function is recursive, or the calls nest too
  /// deeply.
  const Summary *get(ir::FunctionId Id, Unwinding Mode);
  /// Whether the function leads back to one that is being summarised. Calls
  /// within such a cycle are skipped, so it does not matter where it is
  /// entered.
  bool isRecursive(ir::FunctionId Id);

  /// Whether other instantiations that \p Caller calls can stand for \p Callee.
  bool isRedundant(ir::FunctionId Callee, const ir::Function &Caller);

  /// Drops the summaries if they take too much memory.
  void beginTask();

private:
  llvm::DenseMap<std::pair<ir::FunctionId, unsigned>, std::unique_ptr<Summary>>
      Made;
  /// The functions that are being summarised, innermost last.
  llvm::SetVector<ir::FunctionId> Running;
  llvm::EquivalenceClasses<ir::FunctionId> Cycles;
  llvm::DenseMap<const ir::Function *, RedundantSet> RedundantIn;
};

} // namespace hiptidy::engine

#endif // HIP_TIDY_CHECKS_ENGINE_SUMMARY_H
