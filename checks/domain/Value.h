// A term together with the story of how the program came by it, and aggregates
// of such values.

#ifndef HIP_TIDY_CHECKS_DOMAIN_VALUE_H
#define HIP_TIDY_CHECKS_DOMAIN_VALUE_H

#include "checks/domain/Term.h"

namespace hiptidy::domain {

/// One step in the story of a value. Steps form an acyclic graph.
struct Origin {
  enum Step : uint8_t {
    Parameter,     ///< Subject enters the analysed code.
    Read,          ///< Subject, of which nothing was known, is read.
    Literal,       ///< The constant Subject is written out.
    Compute,       ///< Arithmetic, or paths that join.
    Cut,           ///< The constant Subject does not fit its type.
    Label,         ///< It is given the label whose Number the Subject has.
    Bound,         ///< It bounds the clamp whose Number the Subject has.
    Assign,        ///< It is stored at the address Subject.
    Pass,          ///< It becomes the parameter at the address Subject.
    Keep,          ///< It was kept in the static variable Subject.
    FirstOfClient, ///< The domain's client numbers its own steps from here.
  };

  Step Kind;
  ir::Position Where;
  /// The time at which the value was last computed rather than copied.
  uint32_t Born;
  const Term *Subject;
  const Origin *First, *Second;
  /// Whether it only moves the value of First, and so has its time of birth.
  bool IsCopy = false;
};

struct Value {
  const Term *T = nullptr;
  const Origin *O = nullptr;

  const Term *operator->() const { return T; }
  uint32_t born() const { return O ? O->Born : 0; }
};

/// A member or element of a Record, or an object in the store.
struct Cell {
  const Term *Key;
  Value Content;
  ir::Type Ty;
};

/// Makes values. An aggregate is a variable, zero, or a Record that overrides
/// some keys of one of those; the later of two entries wins.
class Values : public Terms {
public:
  /// Advances whenever a call begins.
  uint32_t Clock = 1;
  /// What static objects hold until they are written, where that is known.
  llvm::DenseMap<const Term *, Value> Initial;

  /// Whether the ghost of a constant or an address starts as zero. Otherwise
  /// only that of a handle does, and the others are variables.
  bool GhostsStartBlank = true;

  /// A step that makes a new value.
  const Origin *begin(Origin::Step Kind, ir::Position Where,
                      const Term *Subject, const Origin *First = nullptr,
                      const Origin *Second = nullptr);
  /// Adds a step that only moves \p V.
  Value extend(Value V, Origin::Step Kind, ir::Position Where,
               const Term *Subject, const Origin *Also = nullptr);

  /// \p Base, which is no record, with \p Entries in place of its own.
  Value record(Value Base, llvm::ArrayRef<Cell> Entries);
  Value get(Value Aggregate, const Term *Key, ir::Type Ty);
  Value with(Value Aggregate, const Cell &Entry);
  Value choose(const Term *Condition, Value Then, Value Else);

  /// A value that stands for \p Before, \p After and whatever more iterations
  /// of the loop \p Loop make of them. Widening it again changes nothing.
  Value widen(Value Before, Value After, uint32_t Loop);

private:
  const Term *selectFrom(const Term *Base, const Term *Key, ir::Type Ty,
                         unsigned Nesting = 0);

  llvm::DenseMap<std::tuple<const Term *, const Term *, unsigned>, const Term *>
      Selected;
};

/// The shortest chain of steps that leads from one that \p IsStart to \p Last,
/// in the order in which they happened. Empty if there is none.
llvm::SmallVector<const Origin *, 8>
story(const Origin *Last, llvm::function_ref<bool(const Origin *)> IsStart);

/// The latest step of one kind in a value's story, or null.
const Origin *findStep(const Origin *Last, Origin::Step Kind);

} // namespace hiptidy::domain

#endif // HIP_TIDY_CHECKS_DOMAIN_VALUE_H
