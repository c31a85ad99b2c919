#include "checks/engine/OperationSummary.h"
#include "checks/engine/Allocation.h"
#include "checks/engine/Budget.h"

#include "checks/ir/Records.h"

using namespace llvm;

namespace hiptidy::engine {

/// Whether an operation only uses memory, and orders nothing.
static bool isPlainUse(const Operation &Op) {
  using enum hip::Effect::Kind;
  if (Op.Does == Operation::Launch)
    return !Op.TheEvent;
  if (Op.Does == Operation::Call)
    return (Op.Api->has(Write) || Op.Api->has(Allocate)) &&
           !Op.Api->has(BlockOnStream) && !Op.Api->has(BlockIfPageable);
  return Op.Does != Operation::Unseen && !Op.IsLoopCondition;
}

/// Operations are alike if they do the same to the same buffers.
static std::string keyOf(const Operation &Op) {
  ir::Writer Key;
  const auto Add = [&](const Term *T) { Key.number(T ? T->Id : 0); };
  Key.number(Op.Does);
  Key.number(Op.Thread);
  if (Op.Does != Operation::Unseen)
    Key.text(ir::encode(Op.Where));
  Add(Op.Stream.T);
  Add(Op.TheEvent);
  if (Op.Does == Operation::Call)
    Add(Op.Result);
  for (const Value &Arg : Op.Arguments)
    if (const Term *Base = baseOf(Arg.T); Base && !Base->Ty.isInteger())
      Add(Base->isFresh() || Base->isLost() ? nullptr : Base);
  return std::move(Key.Bytes);
}

static bool isPrefix(const domain::Path *Shorter, const domain::Path *Longer) {
  while (Longer->Length > Shorter->Length)
    Longer = Longer->Parent;
  return Longer == Shorter;
}

/// Whether an operation may use a device's memory, and is judged only where
/// the summary is applied. An entry point's own run judges its body.
static bool needsVerdict(const Operation &Op) {
  using enum hip::Effect::Kind;
  for (const Frame *Call = Op.Stack; Call; Call = Call->Caller)
    if (Call->IsEntryPoint)
      return false;
  return Op.Does == Operation::Launch ||
         (Op.Api &&
          (Op.Api->has(Read) || Op.Api->has(Write) || Op.Api->has(Free)));
}

/// An operation that stands for all of a function's, and so may wait for
/// anything on any path. Every call would have to copy them otherwise.
static Operation loseOperations(Trace &T, const Operation &Last) {
  Operation All{Last, Operation::Unseen};
  All.Thread = 0;
  while (All.Path->Parent)
    All.Path = All.Path->Parent;
  while (All.Stack->Caller)
    All.Stack = All.Stack->Caller;
  const StringRef Function = All.Stack->Function->Name;
  All.Result = T.Make.unknown(T.Make.loss(Loss::Budget, Function), {});
  for (const Operation &Op : T.Operations)
    if (needsVerdict(Op))
      T.DroppedUses.try_emplace(Op.Where, Function);
  return All;
}

void dropRepeatedOperations(Trace &T) {
  std::vector<Operation> Kept;
  StringMap<size_t> LastKept;
  for (const Operation &Op : T.Operations) {
    const auto [Like, IsFirst] = LastKept.try_emplace(keyOf(Op), Kept.size());
    if (!IsFirst && (isPlainUse(Op) || (Like->second + 1 == Kept.size() &&
                                        isPrefix(Kept.back().Path, Op.Path))))
      continue;
    if (Kept.size() == budget::Operations) {
      Kept = {loseOperations(T, Op)};
      break;
    }
    Like->second = Kept.size();
    Kept.push_back(Op);
  }
  T.Operations = std::move(Kept);
}

} // namespace hiptidy::engine
