// The operations of a trace as what they mean for memory and order: which bytes
// each uses, on which stream, and what the host waits for.

#ifndef HIP_TIDY_CHECKS_ANALYSES_TIMELINE_H
#define HIP_TIDY_CHECKS_ANALYSES_TIMELINE_H

#include "checks/analyses/KernelExtents.h"
#include "checks/diagnostics/RuleContext.h"
#include "checks/engine/Allocation.h"
#include "llvm/ADT/MapVector.h"
#include <map>

namespace hiptidy {

using engine::Operation;

struct Step;

/// One use of one buffer.
struct Access : engine::Target {
  const Step *By;
  /// The bytes from Address on. Null if the extent is not known.
  const Term *Bytes = nullptr;
  bool Reads = false, Writes = false, Frees = false;
  /// Whether a kernel's body is seen to go through the pointer.
  bool IsSeen = false;
  /// Whether it writes only with atomics.
  bool IsAtomic = false;
  /// Whether the call is done with the memory when it returns, as a copy is
  /// with pageable memory.
  bool IsStaged = false;
  /// For a launch, the kernel's parameter, if the pointer is one.
  std::optional<unsigned> Parameter;
  /// For a call of HIP's, the effect that describes the use.
  const hip::Effect *Effect = nullptr;
  /// For a launch of a graph, the use that was captured.
  const Access *Captured = nullptr;

  /// The operation that names the buffer.
  const Operation &op() const;
};

struct Step {
  enum Wait { Nothing, ForStream, ForEvent, ForDevice };

  const Operation *Op;
  /// The stream that it puts work on, or null.
  const Term *Queue = nullptr;
  llvm::SmallVector<Access, 2> Accesses;
  /// What the host waits for, and the condition under which it does.
  Wait Waits = Nothing;
  const Term *WaitsIf = nullptr;
  bool Records = false, AwaitsEvent = false;
  /// Set if it may order other work in a way that is not modelled.
  const Loss *MayOrder = nullptr;
  /// The number of the capture that records it, or 0 if it runs.
  unsigned Capture = 0;

  bool has(hip::Effect::Kind Does) const {
    return Op->Api && Op->Api->has(Does);
  }
};

inline const Operation &Access::op() const {
  return Captured ? Captured->op() : *By->Op;
}

class Timeline {
public:
  /// The timeline of the trace that \p C looks at.
  static const Timeline &of(RuleContext &C);

  std::deque<Step> Steps;
  /// The steps that can order others.
  std::vector<const Step *> Ordering;
  /// The uses that each capture records, and the capture of each graph and
  /// executable graph.
  std::map<unsigned, std::vector<const Access *>> Recorded;
  llvm::DenseMap<const Term *, unsigned> Graphs;

  /// Where the memory is. Space::Host is pageable, and Space::Any is not known.
  hip::Space spaceOf(const Term *Base) const;

private:
  void survey(RuleContext &C, const Operation &Op);
  void add(RuleContext &C, const Operation &Op);
  void addAccesses(RuleContext &C, Step &S, const Term *Pointer, Access Use);
  void describeLaunch(RuleContext &C, Step &S);
  void describeCall(RuleContext &C, Step &S);
  void describeCopy(RuleContext &C, Step &S);
  void describeWait(RuleContext &C, Step &S);
  void describeGraph(Step &S);

  llvm::DenseSet<const Term *> Pinned;
  /// The variables in device memory that a copy names, by their own names.
  llvm::MapVector<llvm::StringRef, const Term *> Symbols;
  bool IsBuilt = false;
};

/// The place in the user's code that performs an operation.
inline Site siteOfOperation(const Operation &Op) {
  return blame(Op, Op.Where, UINT32_MAX);
}

/// What the indices of a kernel say about one of its uses.
KernelExtent extentOf(const engine::Trace &Events, const Access &Use);

/// For example "the kernel 'scale'", "'hipMemcpy'" or "the host".
std::string actor(RuleContext &C, const Operation &Op);
/// For example "writes 'out'".
std::string deed(const Access &Use);
/// Points to where a buffer was allocated, if that was seen.
void noteAllocation(FindingBuilder &Out, const Term *Base);
/// Adds a note at an operation, and at the calls that lead there from the frame
/// that it shares with \p Other.
void noteOperation(FindingBuilder &Out, const Operation &Op,
                   const Operation &Other, const llvm::Twine &Message);

} // namespace hiptidy

#endif // HIP_TIDY_CHECKS_ANALYSES_TIMELINE_H
