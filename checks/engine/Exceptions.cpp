// How exceptions travel. One that no call of HIP could come after ends its
// path.

#include "checks/engine/Interpreter.h"

using namespace llvm;

namespace hiptidy::engine {

/// Whether the way that an exception takes from \p I can lead to a call of HIP.
/// An entry point's handler that only returns a status cannot.
bool Interpreter::isWorthUnwinding(const ir::Instruction &I) const {
  return I.LandingPad && (Active->Facts.ReachesHip[I.LandingPad] ||
                          (I.IsInTry && Active->Call->Caller));
}

/// Lets unseen code throw. Once between two events is enough, since a handler
/// could not tell HIP's state after the second call from that after the first.
void Interpreter::mayThrow(const Loss *Cause) {
  if (!IsInTry || LastThrow == Events)
    return;
  LastThrow = Events;
  Throwing.push_back(*Now);
  Throwing.back().assume(Make.unknown(Cause, ir::Bool));
  Throwing.back().store(exceptionCell(), {Make.unknown(Cause, {})}, {});
}

/// Sends the states in which \p I has thrown to its landing pad, or out of the
/// function.
void Interpreter::unwind(const ir::Instruction &I) {
  for (State &Thrown : std::exchange(Throwing, {})) {
    if (I.LandingPad && (FollowsExceptions || isWorthUnwinding(I))) {
      Active->Waiting[I.LandingPad].push_back(std::move(Thrown));
    } else if (FollowsExceptions) {
      Thrown.dropLocals();
      Active->Thrown.push_back(std::move(Thrown));
    }
  }
}

} // namespace hiptidy::engine
