#include "checks/domain/Term.h"
#include "checks/domain/Value.h"
#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace hiptidy::domain {

using ir::BinaryOp;

/// A deeper term becomes opaque, which bounds every recursion over terms.
static constexpr unsigned MaxDepth = 200;
/// Where the tags of such terms begin, well below those of the client.
static constexpr int64_t TooDeep = INT32_MIN;

static uint64_t hashOf(const Term &T) {
  uint64_t Hash = uint64_t(T.K) | uint64_t(T.Op) << 8 | T.Ty.Kind << 16 |
                  T.Ty.Signed << 20 | uint64_t(T.Ty.Bits) << 24;
  const auto Mix = [&](uint64_t Part) {
    Hash = (Hash ^ Hash >> 29 ^ Part << 32 ^ Part >> 32) * 0x9E3779B97F4A7C15;
  };
  Mix(T.Number);
  for (const Term *Operand : T.Operands)
    Mix(Operand->Id);
  // The largest keys are DenseMap's own.
  return (Hash ^ Hash >> 32) >> 1;
}

static bool areEqual(const Term &A, const Term &B) {
  return A.K == B.K && A.Op == B.Op && A.Ty == B.Ty && A.Number == B.Number &&
         A.Operands == B.Operands &&
         (A.K != Term::Constant || A.Bounds == B.Bounds);
}

const Term *Terms::unique(Term Contents, ArrayRef<const Term *> Operands) {
  Contents.Id = ++Count;
  if (!Operands.empty())
    Contents.Operands = Operands.copy(Arena);
  Contents.HasInput = Contents.isInput();
  Contents.IsTainted = Contents.K == Term::Taint;
  for (const Term *Operand : Operands) {
    Contents.HasInput |= Operand->HasInput;
    Contents.IsTainted |= Operand->IsTainted;
    if (Contents.K != Term::Opaque)
      Contents.Depth = std::max<unsigned>(Contents.Depth, Operand->Depth + 1);
  }
  if (Contents.isUnknown() && !Contents.Cause)
    Contents.Cause = loss(Loss::Unmodelled);
  assert(!Contents.Bounds.isEmpty() && "a term has some value");
  if (Contents.isIdentity())
    Contents.Bounds = {4096, INT64_MAX};
  return new (Arena) Term(Contents);
}

const Term *Terms::intern(Term Contents, ArrayRef<const Term *> Operands) {
  Contents.Operands = Operands;
  uint64_t Key = hashOf(Contents);
  for (; const Term *Known = Interned.lookup(Key); ++Key)
    if (areEqual(*Known, Contents))
      return Known;
  const Term *New = unique(Contents, Operands);
  if (New->Depth > MaxDepth)
    return intern(
        {.Bounds = New->Bounds,
         .K = Term::Opaque,
         .Ty = New->Ty,
         .Number = TooDeep + (int64_t(New->K) << 8 | int64_t(New->Op)),
         .Cause = loss(Loss::TooComplex)},
        Operands);
  return Interned[Key] = New;
}

const Term *Terms::constant(Int Value) {
  auto Make = [&] {
    return intern({.Bounds = Range::exactly(Value),
                   .K = Term::Constant,
                   .Number = int64_t(Value)},
                  {});
  };
  if (Value != 0 && Value != 1)
    return Make();
  const Term *&Cached = Small[int(Value)];
  return Cached = Cached ? Cached : Make();
}

const Term *Terms::symbol(Source From, ir::Type Ty, StringRef Name,
                          std::optional<Range> Bounds) {
  assert(From != Source::Unknown && "an unknown value needs a loss");
  return unique({.Bounds = Bounds.value_or(Range::of(Ty)),
                 .K = Term::Symbol,
                 .Ty = Ty,
                 .From = From,
                 .Name = Name});
}

/// Records are not interned, so what depends on one depends on its contents.
const Term *Terms::digest(const Term *T) {
  if (T->K != Term::Record)
    return T;
  SmallVector<const Term *> Contents = {(*T)[0]};
  for (const Cell &Entry : T->Entries)
    Contents.push_back(Entry.Content.T);
  return opaque(nullptr, -1, {}, Contents);
}

const Loss *Terms::loss(Loss::Cause Why, StringRef Subject) {
  return new (Arena) Loss{Why, Here, Subject};
}

const Term *Terms::unknown(const Loss *Cause, ir::Type Ty,
                           ArrayRef<const Term *> Operands) {
  if (Operands.empty())
    return unique(
        {.Bounds = Range::of(Ty), .K = Term::Symbol, .Ty = Ty, .Cause = Cause});
  return opaque(Cause, int64_t(Count) << 32, Ty, Operands);
}

const Term *Terms::opaque(const Loss *Cause, int64_t Tag, ir::Type Ty,
                          ArrayRef<const Term *> Operands) {
  return intern(
      {.Bounds = Range::of(Ty),
       .K = Term::Opaque,
       .Ty = Ty,
       .Number = Tag,
       .Cause = Cause},
      map_to_vector(Operands, [&](const Term *T) { return digest(T); }));
}

const Term *Terms::select(const Term *Aggregate, const Term *Key, ir::Type Ty) {
  Source From = Aggregate->From;
  const Loss *Cause = Aggregate->Cause;
  if (From != Source::Input && From != Source::ProgramArgument) {
    From = Source::Unknown;
  } else if (Key->K == Term::Member && !IsInputMember(Key->Name, Ty)) {
    From = Source::Unknown;
    Cause = loss(Loss::Caller, ownName(Aggregate));
  }
  return intern({.Bounds = Range::of(Ty),
                 .K = Term::Select,
                 .Ty = Ty,
                 .From = From,
                 .Cause = Cause},
                {Aggregate, digest(Key)});
}

const Term *Terms::binary(BinaryOp Op, ir::Type Ty, const Term *Left,
                          const Term *Right) {
  if (Op == BinaryOp::Less)
    return less(Left, Right);
  if (Op == BinaryOp::Equal)
    return equal(Left, Right);
  if (Op == BinaryOp::Sub)
    if (auto Indices = indicesInOneArray(Left, Right))
      std::tie(Left, Right) = *Indices;
  if (Left->K >= Term::Handle || Right->K >= Term::Handle)
    return unknown(Loss::Unmodelled, Ty);
  if (Left->K == Term::Constant && Right->K == Term::Constant) {
    const std::optional<Int> Exact =
        evaluate(Op, Left->Bounds.Lo, Right->Bounds.Lo);
    return Exact ? constant(wrap(Ty, *Exact)) : unknown(Loss::Unmodelled, Ty);
  }

  const bool Commutes = Op == BinaryOp::Add || Op == BinaryOp::Mul ||
                        (Op >= BinaryOp::And && Op <= BinaryOp::Xor);
  if (Commutes && (Left->K == Term::Constant ||
                   (Right->K != Term::Constant && Right->Id < Left->Id)))
    std::swap(Left, Right);
  const bool Scales = Op == BinaryOp::Mul || Op == BinaryOp::Div;
  if (Op != BinaryOp::And && Op != BinaryOp::Rem && Right->isConstant(Scales))
    return cast(Ty, Left);
  if (Op == BinaryOp::Sub && Left == Right)
    return constant(0);
  if (Left->isBoolean() && Right->isBoolean() &&
      (Op == BinaryOp::And || Op == BinaryOp::Or))
    return Op == BinaryOp::And ? both(Left, Right) : either(Left, Right);

  const Range Bounds = Range::apply(Op, Ty, Left->Bounds, Right->Bounds);
  if (Bounds.isConstant())
    return constant(Bounds.Lo);
  return intern({Bounds, Term::Binary, Op, Ty}, {Left, Right});
}

const Term *Terms::cast(ir::Type Ty, const Term *Value) {
  if (Value->K >= Term::Handle)
    return unknown(Loss::Unmodelled, Ty);
  if (Range::of(Ty).contains(Value->Bounds))
    return Value;
  if (Value->K == Term::Constant)
    return constant(wrap(Ty, Value->Bounds.Lo));
  if (Value->K == Term::Cast && Value->Ty.Bits >= Ty.Bits)
    return cast(Ty, (*Value)[0]);
  return intern({Value->Bounds.convert(Ty), Term::Cast, {}, Ty}, {Value});
}

const Term *Terms::negate(const Term *Condition) {
  if (Condition->K == Term::Constant)
    return truth(Condition->isConstant(0));
  if (Condition->K == Term::Not)
    return (*Condition)[0];
  return intern({{0, 1}, Term::Not, {}, ir::Bool}, {Condition});
}

const Term *Terms::all(ArrayRef<const Term *> Conditions) {
  if (Conditions.size() < 2)
    return Conditions.empty() ? truth(true) : Conditions.front();
  const size_t Half = Conditions.size() / 2;
  const Term *First = all(Conditions.take_front(Half));
  return both(First, all(Conditions.drop_front(Half)));
}

/// The range of a choice's branch when it is taken, which is what makes `min`
/// and `max` exact.
static Range branchBounds(const Term *Condition, bool Holds,
                          const Term *Branch) {
  if (!Condition->is(BinaryOp::Less))
    return Branch->Bounds;
  const Term *Lesser = (*Condition)[!Holds], *Greater = (*Condition)[Holds];
  if (Branch == Lesser)
    return Branch->Bounds.meet(Range::atMost(Greater->Bounds.Hi - Holds));
  if (Branch == Greater)
    return Branch->Bounds.meet(Range::atLeast(Lesser->Bounds.Lo + Holds));
  return Branch->Bounds;
}

const Term *Terms::choice(const Term *Condition, const Term *Then,
                          const Term *Else) {
  if (Condition->K == Term::Constant)
    return Condition->isConstant(0) ? Else : Then;
  if (Condition->K == Term::Not)
    return choice((*Condition)[0], Else, Then);
  if (Then->K == Term::Choice && (*Then)[0] == Condition)
    Then = (*Then)[1];
  if (Else->K == Term::Choice && (*Else)[0] == Condition)
    Else = (*Else)[2];
  if (Then == Else)
    return Then;
  // As in `if (current != wanted) current = wanted`.
  if (Condition->is(BinaryOp::Equal) && Else->Ty.isInteger() &&
      is_contained(Condition->Operands, Then) &&
      is_contained(Condition->Operands, Else))
    return Else;
  if (Then->isConstant(1) && Else->isConstant(0))
    return Condition;
  if (Then->isConstant(0) && Else->isConstant(1))
    return negate(Condition);
  const Range Bounds = branchBounds(Condition, true, Then)
                           .join(branchBounds(Condition, false, Else));
  return intern({Bounds, Term::Choice}, {Condition, Then, Else});
}

const Term *Terms::taint(const Term *Value) {
  if (Value->K == Term::Taint)
    return Value;
  return intern({Value->Bounds, Term::Taint, {}, ir::Int32}, {Value});
}

std::optional<std::pair<const Term *, const Term *>>
Terms::indicesInOneArray(const Term *Left, const Term *Right) {
  if (Left->K != Term::Part && Right->K != Term::Part)
    return std::nullopt;
  Left = asAddress(Left);
  Right = asAddress(Right);
  if (Left->K != Term::Part || Right->K != Term::Part ||
      (*Left)[0] != (*Right)[0] || (*Left)[1]->K == Term::Member ||
      (*Right)[1]->K == Term::Member)
    return std::nullopt;
  return std::pair((*Left)[1], (*Right)[1]);
}

/// Turns a test of a status, such as `check(n) == ok`, into the conditions
/// under which the status was chosen.
const Term *Terms::compareChoice(BinaryOp Op, const Term *Left,
                                 const Term *Right) {
  const bool OnLeft = Left->K == Term::Choice;
  const Term *Chosen = OnLeft ? Left : Right, *Other = OnLeft ? Right : Left;
  if (Chosen->K != Term::Choice || Other->K != Term::Constant ||
      (Op == BinaryOp::Less && Chosen->HasInput &&
       !((*Chosen)[1]->K == Term::Constant &&
         (*Chosen)[2]->K == Term::Constant)))
    return nullptr;
  const std::tuple Key(unsigned(Op), Left, Right);
  if (const Term *Known = Compared.lookup(Key))
    return Known;
  auto Compare = [&](const Term *Branch) {
    return OnLeft ? binary(Op, ir::Bool, Branch, Other)
                  : binary(Op, ir::Bool, Other, Branch);
  };
  const Term *Then = Compare((*Chosen)[1]);
  const Term *Result = choice((*Chosen)[0], Then, Compare((*Chosen)[2]));
  return Compared[Key] = Result;
}

static const Term *untainted(const Term *T) {
  return T->K == Term::Taint ? (*T)[0] : T;
}

const Term *Terms::less(const Term *Left, const Term *Right) {
  if (auto Indices = indicesInOneArray(Left, Right))
    std::tie(Left, Right) = *Indices;
  Left = untainted(digest(Left));
  Right = untainted(digest(Right));
  if (Left == Right)
    return truth(false);
  const Range Bounds =
      Range::apply(BinaryOp::Less, ir::Bool, Left->Bounds, Right->Bounds);
  if (Bounds.isConstant())
    return constant(Bounds.Lo);
  if (const Term *Split = compareChoice(BinaryOp::Less, Left, Right))
    return Split;
  return intern({Bounds, Term::Binary, BinaryOp::Less, ir::Bool},
                {Left, Right});
}

const Term *Terms::equal(const Term *Left, const Term *Right) {
  if (auto Indices = indicesInOneArray(Left, Right))
    std::tie(Left, Right) = *Indices;
  Left = untainted(digest(Left));
  Right = untainted(digest(Right));
  if (Left == Right)
    return truth(true);
  if (Left->K == Term::Member || Right->K == Term::Member ||
      (Left->isIdentity() && Right->isIdentity()) ||
      Left->Bounds.meet(Right->Bounds).isEmpty())
    return truth(false);
  if (Left->K == Term::Constant ||
      (Right->K != Term::Constant && Right->Id < Left->Id))
    std::swap(Left, Right);
  if (Left->isBoolean() && Right->K == Term::Constant)
    return Right->isConstant(1) ? Left : negate(Left);
  if (const Term *Split = compareChoice(BinaryOp::Equal, Left, Right))
    return Split;
  return intern({{0, 1}, Term::Binary, BinaryOp::Equal, ir::Bool},
                {Left, Right});
}

const Term *Terms::member(StringRef Name) {
  auto [Known, IsNew] = Members.try_emplace(Name);
  if (IsNew)
    Known->second = unique({.K = Term::Member, .Name = Known->first()});
  return Known->second;
}

const Term *Terms::asAddress(const Term *Pointer) {
  if (!Pointer->isVariable())
    return Pointer;
  const Term *Array = intern(
      {.K = Term::Pointee, .From = Pointer->From, .Cause = Pointer->Cause},
      {Pointer});
  return intern({.K = Term::Part}, {Array, constant(0)});
}

/// Drops the conversions that only widen an index.
static const Term *asIndex(const Term *Key) {
  while (Key->K == Term::Cast && Key->Ty.Bits >= 32)
    Key = (*Key)[0];
  return Key;
}

const Term *Terms::part(const Term *Address, const Term *Key) {
  // A choice of addresses stays one term, which the store takes apart.
  return intern({.K = Term::Part}, {asAddress(Address), asIndex(digest(Key))});
}

const Term *Terms::offset(const Term *Pointer, const Term *Count) {
  if (Count->isConstant(0))
    return Pointer;
  if (Pointer->K == Term::Choice && Pointer->Depth < 8) {
    const Term *Then = offset((*Pointer)[1], Count);
    return choice((*Pointer)[0], Then, offset((*Pointer)[2], Count));
  }
  Pointer = asAddress(Pointer);
  if (Pointer->K != Term::Part || (*Pointer)[1]->K == Term::Member)
    return unknown(Loss::Unmodelled, {});
  const Term *Start = (*Pointer)[1];
  return part((*Pointer)[0],
              Start->isConstant(0)
                  ? Count
                  : binary(BinaryOp::Add, ir::Int64, Start, asIndex(Count)));
}

const Term *Terms::function(ir::FunctionId Id) {
  return intern({.K = Term::Function, .Number = Id}, {});
}

const Term *Terms::global(uint32_t Id, const ir::Global &G) {
  return intern({.K = Term::Static,
                 .From = G.IsSetByCaller ? Source::Input : Source::Unknown,
                 .Number = Id,
                 .Name = G.Name,
                 .Cause = new (Arena) Loss{Loss::Global, G.Where, G.Name}},
                {});
}

const Term *Terms::ghost(const Term *Subject) {
  const Term *Address = nullptr;
  const auto Subjects = alternatives(*this, Subject);
  for (const auto &[When, One] : reverse(Subjects)) {
    const Term *Own =
        intern({.K = Term::Ghost, .From = One->From, .Cause = One->Cause},
               {digest(One)});
    Address = Address ? choice(When, Own, Address) : Own;
  }
  return Address;
}

} // namespace hiptidy::domain
