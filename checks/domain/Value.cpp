#include "checks/domain/Value.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace hiptidy::domain {

/// An aggregate with more entries forgets its elements.
static constexpr size_t MaxEntries = 160;
/// So does one with more entries whose index is not a constant.
static constexpr unsigned MaxUncertain = 6;

static bool isUncertain(const Cell &Entry) {
  return Entry.Key->K != Term::Member && Entry.Key->K != Term::Constant;
}

const Origin *Values::begin(Origin::Step Kind, ir::Position Where,
                            const Term *Subject, const Origin *First,
                            const Origin *Second) {
  return new (Arena) Origin{Kind, Where, Clock, Subject, First, Second};
}

Value Values::extend(Value V, Origin::Step Kind, ir::Position Where,
                     const Term *Subject, const Origin *Also) {
  return {V.T, new (Arena) Origin{Kind, Where, V.born(), Subject, V.O, Also,
                                  /*IsCopy=*/true}};
}

static const Term *baseOf(Value Aggregate) {
  return Aggregate->K == Term::Record ? (*Aggregate.T)[0] : Aggregate.T;
}

Value Values::record(Value Base, ArrayRef<Cell> Entries) {
  assert(Base->K != Term::Record && "records do not nest by their base");
  if (Entries.empty())
    return Base;
  if (Entries.size() > MaxEntries ||
      count_if(Entries, isUncertain) > MaxUncertain) {
    SmallVector<Cell> Members;
    for (const Cell &Entry : Entries)
      if (Entry.Key->K == Term::Member && Members.size() < MaxEntries / 2)
        Members.push_back(Entry);
    return record({unknown(Loss::TooComplex, {}), Base.O}, Members);
  }
  return {unique({.Bounds = Range::of({}),
                  .K = Term::Record,
                  .Entries = Entries.copy(Arena)},
                 {Base.T}),
          Base.O};
}

const Term *Values::selectFrom(const Term *Base, const Term *Key, ir::Type Ty,
                               unsigned Nesting) {
  // An object whose members are zero may return any handle from an accessor.
  // Its numbers stay zero, which is how the model of a container starts empty.
  if (Base->isConstant(0))
    return Key->isAccessor() && Ty.Kind >= ir::Type::Stream
               ? unknown(Loss::IndirectCall, Ty)
               : Base;
  if (Base->K != Term::Choice)
    return select(Base, Key, Ty);
  // Objects that opaque calls keep replacing are not worth telling apart.
  constexpr unsigned MaxNesting = 4;
  if (Nesting == MaxNesting)
    return select(opaque(loss(Loss::TooComplex), -2, {}, Base), Key, Ty);
  const std::tuple Query(Base, Key, Ty.Kind * 256u + Ty.Bits * 2 + Ty.Signed);
  if (const Term *Known = Selected.lookup(Query))
    return Known;
  const Term *Then = selectFrom((*Base)[1], Key, Ty, Nesting + 1);
  const Term *Result =
      choice((*Base)[0], Then, selectFrom((*Base)[2], Key, Ty, Nesting + 1));
  return Selected[Query] = Result;
}

Value Values::get(Value Aggregate, const Term *Key, ir::Type Ty) {
  // The entries that may have this key, latest first.
  SmallVector<std::pair<const Term *, Value>, 2> Maybe;
  std::optional<Value> Result;
  for (const Cell &Entry : reverse(Aggregate->Entries)) {
    if (Entry.Key != Key &&
        (Key->K == Term::Member ||
         (Key->K == Term::Constant && Entry.Key->K == Term::Constant)))
      continue;
    const Term *Same = equal(Entry.Key, Key);
    if (Same->isConstant(1)) {
      Result = Entry.Content;
      break;
    }
    if (!Same->isConstant(0))
      Maybe.emplace_back(Same, Entry.Content);
  }
  if (!Result)
    Result = Value{selectFrom(baseOf(Aggregate), Key, Ty)};
  for (const auto &[Same, Content] : reverse(Maybe))
    Result = choose(Same, Content, *Result);
  return *Result;
}

Value Values::with(Value Aggregate, const Cell &Entry) {
  SmallVector<Cell, 16> Entries(Aggregate->Entries);
  auto *Old =
      find_if(Entries, [&](const Cell &C) { return C.Key == Entry.Key; });
  if (Old == Entries.end()) {
    Entries.push_back(Entry);
  } else {
    *Old = Entry;
    // Order matters only among keys that may be equal.
    if (Entry.Key->K != Term::Member && any_of(Entries, isUncertain))
      std::rotate(Old, Old + 1, Entries.end());
  }
  return record({baseOf(Aggregate), Aggregate.O}, Entries);
}

/// The entries of either aggregate, each key once.
static SmallVector<Cell, 16> entriesOfBoth(Value A, Value B) {
  SmallVector<Cell, 16> Entries(A->Entries);
  for (const Cell &Entry : B->Entries)
    if (none_of(A->Entries, [&](const Cell &C) { return C.Key == Entry.Key; }))
      Entries.push_back(Entry);
  return Entries;
}

Value Values::choose(const Term *Condition, Value Then, Value Else) {
  if (Then.T == Else.T || Condition->K == Term::Constant)
    return Condition->isConstant(0) ? Else : Then;
  if (Then->K != Term::Record && Else->K != Term::Record)
    return {choice(Condition, Then.T, Else.T),
            Then.O || Else.O
                ? begin(Origin::Compute, {}, nullptr, Then.O, Else.O)
                : nullptr};
  SmallVector<Cell, 16> Entries = entriesOfBoth(Then, Else);
  bool InStep = true;
  for (auto [Index, Entry] : enumerate(Entries)) {
    InStep &= Index < Then->Entries.size() && Index < Else->Entries.size() &&
              Else->Entries[Index].Key == Entry.Key;
    const Value First = InStep ? Entry.Content : get(Then, Entry.Key, Entry.Ty);
    Entry.Content = choose(Condition, First,
                           InStep ? Else->Entries[Index].Content
                                  : get(Else, Entry.Key, Entry.Ty));
  }
  return record({choice(Condition, baseOf(Then), baseOf(Else))}, Entries);
}

static bool isWidenedBy(const Term *T, uint32_t Loop) {
  if (T->K == Term::Part)
    T = (*T)[1];
  while (T->K == Term::Select)
    T = (*T)[0];
  return T->From == Source::Counter && T->Serial == Loop;
}

static bool isIncrement(const Term *Before, const Term *After) {
  Before = uncast(Before);
  After = uncast(After);
  if (Before->K == Term::Constant && After->K == Term::Constant)
    return true;
  // The first iteration may have started from zero.
  if (Before->isConstant(0))
    return After->isInput();
  return (After->is(ir::BinaryOp::Add) || After->is(ir::BinaryOp::Sub)) &&
         any_of(After->Operands,
                [&](const Term *Operand) { return uncast(Operand) == Before; });
}

Value Values::widen(Value Before, Value After, uint32_t Loop) {
  if (Before.T == After.T || isWidenedBy(Before.T, Loop))
    return Before;
  auto Anything = [&] {
    return unique({.Bounds = Range::of(ir::Int64),
                   .K = Term::Symbol,
                   .Ty = ir::Int64,
                   .From = Source::Counter,
                   .IsInduction = isIncrement(Before.T, After.T),
                   .Serial = Loop,
                   .Cause = loss(Loss::Loop)});
  };
  if (Before->K != Term::Record && After->K != Term::Record) {
    // A pointer that walks through an array stays in it.
    const Term *Array = container(asAddress(After.T));
    const bool Walks = Before->K == Term::Part && (*Before.T)[0] == Array &&
                       (*Before.T)[1]->K != Term::Member;
    return {Walks ? part(Array, Anything()) : Anything()};
  }

  // Once the loop writes an element, it may write any.
  const Term *Base = baseOf(Before);
  bool ForgetElements = false, Changed = false;
  SmallVector<Cell, 16> Entries = entriesOfBoth(Before, After);
  for (Cell &Entry : Entries) {
    const Value Old = get(Before, Entry.Key, Entry.Ty);
    Entry.Content = widen(Old, get(After, Entry.Key, Entry.Ty), Loop);
    if (Entry.Content.T == Old.T)
      continue;
    Changed = true;
    ForgetElements |= isUncertain(Entry);
  }
  if (ForgetElements)
    erase_if(Entries, [](const Cell &C) { return C.Key->K != Term::Member; });
  if ((ForgetElements || Base != baseOf(After)) && !isWidenedBy(Base, Loop)) {
    Base = Anything();
    Changed = true;
  }
  return Changed ? record({Base}, Entries) : Before;
}

SmallVector<const Origin *, 8>
story(const Origin *Last, function_ref<bool(const Origin *)> IsStart) {
  DenseMap<const Origin *, const Origin *> Next = {{Last, nullptr}};
  SmallVector<const Origin *, 32> Queue;
  if (Last)
    Queue.push_back(Last);
  for (size_t Index = 0; Index < Queue.size(); ++Index) {
    const Origin *Step = Queue[Index];
    if (IsStart(Step)) {
      SmallVector<const Origin *, 8> Chain;
      for (; Step; Step = Next.lookup(Step))
        Chain.push_back(Step);
      return Chain;
    }
    for (const Origin *Earlier : {Step->First, Step->Second})
      if (Earlier && Next.try_emplace(Earlier, Step).second)
        Queue.push_back(Earlier);
  }
  return {};
}

const Origin *findStep(const Origin *Last, Origin::Step Kind) {
  const auto Chain =
      story(Last, [&](const Origin *Step) { return Step->Kind == Kind; });
  return Chain.empty() ? nullptr : Chain.front();
}

} // namespace hiptidy::domain
