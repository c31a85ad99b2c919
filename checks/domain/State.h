// What is known at one point of the program: its memory, and how it got there.

#ifndef HIP_TIDY_CHECKS_DOMAIN_STATE_H
#define HIP_TIDY_CHECKS_DOMAIN_STATE_H

#include "checks/domain/Path.h"
#include "checks/domain/Value.h"

namespace hiptidy::domain {

/// The object that an address is, or is a part of. Null for a choice of them.
const Term *rootOf(const Term *Address);

/// Copies are cheap. Memory that was never written holds variables with the
/// source of the pointer that leads to it. Distinct pointers do not alias.
class State {
public:
  explicit State(Values &Make) : Make(&Make), Route(new (Make.Arena) Path) {}

  const Path &path() const { return *Route; }
  /// False if the condition cannot hold, which leaves the state as it was.
  bool assume(const Term *Condition);

  /// Goes on along a path that extends this state's own.
  void follow(const Path &Longer) { Route = &Longer; }

  /// A frame holds the Local terms that have its level and serial number.
  unsigned pushFrame(uint32_t Serial);
  void popFrame() { Frames.pop_back(); }
  /// Locals that are dead need not be joined. This empties the innermost frame.
  void dropLocals() { Frames.back().Locals = {}; }
  /// This drops those from \p FirstSlot on, which \p Earlier did not have.
  void dropLocals(const State &Earlier, unsigned FirstSlot);

  Value load(const Term *Address, ir::Type Ty) const;
  void store(const Term *Address, Value Content, ir::Type Ty);
  /// The objects other than locals that have been written, oldest first.
  llvm::SmallVector<Cell> objects() const;

  /// Joins states whose paths exclude each other. Nothing is lost: where they
  /// differ, the result holds a choice.
  static State join(llvm::MutableArrayRef<State> States);

  /// Widens the memory that differs in another iteration of the loop. Returns
  /// whether there was any.
  bool widen(const State &Other, uint32_t Loop);

private:
  using Cells = PersistentMap<Cell>;
  struct Frame {
    uint32_t Serial;
    Cells Locals;
  };

  const Cell *find(const Term *Object) const;
  Value initial(const Term *Object, ir::Type Ty) const;
  Value loadAt(const Term *Address, ir::Type Ty) const;
  Value loadChoice(const Term *Address, ir::Type Ty,
                   llvm::DenseMap<const Term *, Value> &Loaded) const;
  void combine(const State &Other,
               llvm::function_ref<Value(Value Own, Value Others)> Combine);

  Values *Make;
  const Path *Route;
  llvm::SmallVector<Frame, 8> Frames;
  Cells Objects;
};

} // namespace hiptidy::domain

#endif // HIP_TIDY_CHECKS_DOMAIN_STATE_H
