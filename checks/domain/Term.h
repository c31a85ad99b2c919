// Abstract values. A term says how a value follows from the program's inputs,
// and carries a range that holds it whatever they are. Equal terms are one
// object, so a guard on an expression reaches every copy of it.

#ifndef HIP_TIDY_CHECKS_DOMAIN_TERM_H
#define HIP_TIDY_CHECKS_DOMAIN_TERM_H

#include "checks/domain/Loss.h"
#include "checks/domain/Range.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Allocator.h"

namespace hiptidy::domain {

struct Cell;

/// Who decides the value of a variable.
enum class Source : uint8_t {
  /// Its Term::Cause says why it is not known.
  Unknown,
  /// Code that is not seen: it may be anything that the guards let through.
  Input,
  /// Data that the program reads, such as its command line.
  ProgramArgument,
  /// What a loop has made of a variable after any number of iterations.
  Counter,
  /// The domain's client numbers its own sources from here.
  FirstOfClient,
};

struct Term {
  enum Kind : uint8_t {
    Constant,

    // Variables.
    Symbol,
    Select, ///< (aggregate variable, key).
    Opaque, ///< An unknown function of its operands.

    Binary, ///< (left, right) under Op, wrapped to Ty.
    Cast,   ///< (value), wrapped to Ty.
    Not,    ///< (condition).
    Choice, ///< (condition, if true, if false).
    Taint,  ///< (value), marked so that the client can follow its flow.

    // Things that equal only themselves, and never null.
    Handle,   ///< A resource, with the operands that it was created from.
    Function, ///< With the id in Number.
    Local,    ///< The address of slot Number in the frame Level and Serial.
    Static,   ///< The address of global Number.
    Heap,     ///< The address of an allocated object.
    Ghost,    ///< The address of what the client keeps about (term).
    Pointee,  ///< The address of the array that (pointer variable) points into.
    Part,     ///< The address of (aggregate address, key).

    Member, ///< The key for the member Name. Any other key is an index.
    Record, ///< (aggregate), with Entries in place of its own.
  };

  Range Bounds;
  Kind K;
  ir::BinaryOp Op = {};
  ir::Type Ty = {};
  Source From = Source::Unknown;
  /// Whether any term within is an Input or a ProgramArgument, or a Taint.
  bool HasInput = false, IsTainted = false;
  /// Whether a Symbol that is a pointer was declared as a reference.
  bool IsReference = false;
  /// Whether a Counter is an induction variable: each iteration adds to it.
  bool IsInduction = false;
  uint16_t Depth = 0;
  uint32_t Id = 0;
  uint32_t Level = 0, Serial = 0;
  int64_t Number = 0;
  llvm::StringRef Name = {};
  llvm::ArrayRef<const Term *> Operands = {};
  llvm::ArrayRef<Cell> Entries = {};
  /// Why a variable, or the first contents of an object, are not known.
  const Loss *Cause = nullptr;
  /// Where the user's code first computed it.
  mutable ir::Position Where = {};

  const Term *operator[](size_t Index) const { return Operands[Index]; }
  bool is(ir::BinaryOp Other) const { return K == Binary && Op == Other; }
  bool isConstant(Int Value) const {
    return K == Constant && Bounds.Lo == Value;
  }
  bool isVariable() const { return K >= Symbol && K <= Opaque; }
  bool isIdentity() const { return K >= Handle && K <= Part; }
  /// Whether it is the key for what a function such as size() returns.
  bool isAccessor() const {
    return K == Member && Name.ends_with("()") && Name != ir::CallMember;
  }
  bool isBoolean() const { return Range{0, 1}.contains(Bounds); }
  bool isUnknown() const {
    return isVariable() && (From == Source::Unknown || From == Source::Counter);
  }
  /// Whether it is unknown, and yet has an identity. See Loss::Cause.
  bool isOpaque() const { return isUnknown() && Cause->isOpaque(); }
  bool isLost() const { return isUnknown() && !Cause->isOpaque(); }
  /// Whether an Opaque term was made by Terms::unknown, and so equals no other.
  bool isFresh() const { return K == Opaque && Number > INT32_MAX; }
  bool isInput() const {
    return isVariable() &&
           (From == Source::Input || From == Source::ProgramArgument);
  }
};

/// Makes terms, simplifying as it goes, and owns them.
class Terms {
public:
  /// Tells whether a member of an input is an input too.
  using MemberTest = bool (*)(llvm::StringRef Member, ir::Type Ty);
  MemberTest IsInputMember = [](llvm::StringRef, ir::Type) { return true; };
  llvm::BumpPtrAllocator Arena;
  /// How many terms the searches for witnesses have looked at.
  uint64_t SearchEffort = 0;
  /// The position that new losses get.
  ir::Position Here;

  const Term *constant(Int Value);
  const Term *truth(bool Value) { return constant(Value); }
  const Term *symbol(Source From, ir::Type Ty, llvm::StringRef Name = "",
                     std::optional<Range> Bounds = std::nullopt);
  /// Records that knowledge is missing or thrown away at Here. This is the only
  /// way to make a loss, and an unknown value needs one.
  const Loss *loss(Loss::Cause Why, llvm::StringRef Subject = "");
  /// A new unknown value, which may depend on \p Operands.
  const Term *unknown(const Loss *Cause, ir::Type Ty,
                      llvm::ArrayRef<const Term *> Operands = {});
  const Term *unknown(Loss::Cause Why, ir::Type Ty,
                      llvm::ArrayRef<const Term *> Operands = {}) {
    return unknown(loss(Why), Ty, Operands);
  }
  /// The same unknown value whenever \p Tag and \p Operands are the same.
  const Term *opaque(const Loss *Cause, int64_t Tag, ir::Type Ty,
                     llvm::ArrayRef<const Term *> Operands);
  const Term *select(const Term *Aggregate, const Term *Key, ir::Type Ty);

  const Term *binary(ir::BinaryOp Op, ir::Type Ty, const Term *Left,
                     const Term *Right);
  const Term *cast(ir::Type Ty, const Term *Value);
  const Term *choice(const Term *Condition, const Term *Then, const Term *Else);
  const Term *taint(const Term *Value);

  const Term *less(const Term *Left, const Term *Right);
  const Term *equal(const Term *Left, const Term *Right);
  const Term *differ(const Term *A, const Term *B) {
    return negate(equal(A, B));
  }
  const Term *above(const Term *Value, Int Limit) {
    return less(constant(Limit), Value);
  }
  const Term *isTrue(const Term *Value) { return differ(Value, constant(0)); }
  const Term *negate(const Term *Condition);
  const Term *both(const Term *A, const Term *B) {
    return choice(A, B, truth(false));
  }
  const Term *either(const Term *A, const Term *B) {
    return choice(A, truth(true), B);
  }
  const Term *all(llvm::ArrayRef<const Term *> Conditions);

  const Term *member(llvm::StringRef Name);
  const Term *part(const Term *Address, const Term *Key);
  /// A pointer plus a number of elements.
  const Term *offset(const Term *Pointer, const Term *Count);
  /// Spells a pointer variable as the address of an element.
  const Term *asAddress(const Term *Pointer);
  const Term *function(ir::FunctionId Id);
  /// The address of the global variable with this number.
  const Term *global(uint32_t Id, const ir::Global &G);
  /// The address of an object that the program cannot reach, in which the
  /// client keeps facts about \p Subject. A choice of subjects gives a choice
  /// of them.
  const Term *ghost(const Term *Subject);

  /// How many terms have been made.
  uint32_t size() const { return Count; }

  /// A term that equals no other, whatever its contents.
  const Term *unique(Term Contents, llvm::ArrayRef<const Term *> Operands = {});

private:
  const Term *intern(Term Contents, llvm::ArrayRef<const Term *> Operands);
  const Term *digest(const Term *T);
  const Term *compareChoice(ir::BinaryOp Op, const Term *Left,
                            const Term *Right);
  std::optional<std::pair<const Term *, const Term *>>
  indicesInOneArray(const Term *Left, const Term *Right);

  /// By their hash, so that a lookup touches no term but the one that it finds.
  llvm::DenseMap<uint64_t, const Term *> Interned;
  llvm::StringMap<const Term *> Members;
  /// Comparisons that were pushed into the branches of a choice.
  llvm::DenseMap<std::tuple<unsigned, const Term *, const Term *>, const Term *>
      Compared;
  const Term *Small[2] = {};
  uint32_t Count = 0;
};

/// Skips conversions and taints, which keep the value when nothing overflows.
const Term *uncast(const Term *T);

/// Visits each term within \p Root once. \p Visit says whether to look inside.
void walk(const Term *Root, llvm::function_ref<bool(const Term *)> Visit);

/// The variables that \p Root is computed from, and those that its opaque ones
/// depend on.
llvm::SmallVector<const Term *, 8> variables(const Term *Root);

/// The inputs that \p Root is computed from, or that decide it by their size
/// rather than by being 0 or 1.
llvm::SmallVector<const Term *> sizedInputs(const Term *Root);

/// The loss behind an unknown value that goes into \p Root, or null. A value
/// that only chooses between others does not count.
const Loss *findLoss(const Term *Root);

/// The symbol, handle or object that a variable or an address is a part of.
/// Null if it is part of a global, or of a ghost of something that is not made
/// anew.
const Term *anchorOf(const Term *T);

/// The variable or address that this one is a part of, or null.
const Term *container(const Term *T);

/// A variable or an address as the source would spell it, or nothing.
std::string spell(const Term *T);

/// The last name in the spelling of a variable: "rows" in "shape.rows[1]".
llvm::StringRef ownName(const Term *T);

/// One of the values that a choice can have.
struct Alternative {
  const Term *When;
  const Term *Value;
};
/// Each value that a term can have, once. One that is no choice has just one.
llvm::SmallVector<Alternative, 4> alternatives(Terms &Make, const Term *T);

} // namespace hiptidy::domain

#endif // HIP_TIDY_CHECKS_DOMAIN_TERM_H
