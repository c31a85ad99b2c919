#include "checks/ir/CallGraph.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;

namespace {

struct Node {
  std::vector<const Node *> Successors;
};

} // namespace

template <> struct llvm::GraphTraits<const Node *> {
  using NodeRef = const Node *;
  using ChildIteratorType = std::vector<NodeRef>::const_iterator;
  // NOLINTBEGIN(readability-identifier-naming)
  static NodeRef getEntryNode(NodeRef N) { return N; }
  static ChildIteratorType child_begin(NodeRef N) {
    return N->Successors.begin();
  }
  static ChildIteratorType child_end(NodeRef N) { return N->Successors.end(); }
  // NOLINTEND(readability-identifier-naming)
};

namespace hiptidy::ir {

std::vector<FunctionId> referents(const Program &P, const Function &F) {
  std::vector<FunctionId> Found;
  for (const Instruction &I : F.Body) {
    if (tableOf(I.Op) == Table::Functions)
      Found.push_back(I.Immediate);
    if (I.Op == Opcode::CallVirtual)
      append_range(Found, P.Functions[I.Immediate].Overriders);
    if (I.Op == Opcode::Global)
      if (const auto Initializer = P.Globals[I.Immediate].Initializer)
        Found.push_back(*Initializer);
  }
  return Found;
}

void forEachCycle(ArrayRef<std::vector<FunctionId>> Edges,
                  function_ref<void(ArrayRef<FunctionId>)> Visit) {
  std::vector<Node> Nodes(Edges.size());
  Node Root;
  for (auto [From, Targets] : zip_equal(Nodes, Edges)) {
    Root.Successors.push_back(&From);
    for (const FunctionId Target : Targets)
      From.Successors.push_back(&Nodes[Target]);
  }
  for (auto Cycle = scc_begin<const Node *>(&Root); Cycle->front() != &Root;
       ++Cycle)
    Visit(map_to_vector(
        *Cycle, [&](const Node *N) { return FunctionId(N - Nodes.data()); }));
}

} // namespace hiptidy::ir
