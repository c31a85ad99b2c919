#include "checks/domain/Substitution.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace hiptidy::domain {

/// Opaque terms and origins can nest without bound, which the stack cannot.
static constexpr unsigned MaxDepth = 4000;

static bool isContentsKey(const Term *Key) {
  return Key->K == Term::Member && Key->Name == "*";
}

static bool isElement(const Term *Address) {
  return Address->K == Term::Part && (*Address)[1]->K != Term::Member;
}

const Loss *Substitution::loss(const Loss *Cause) {
  if (!Cause)
    return nullptr;
  const Loss *&Copy = Losses[Cause];
  if (!Copy)
    Copy = new (Make.Arena)
        Loss{Cause->Why, Cause->Where ? Cause->Where : Make.Here,
             Cause->Subject.copy(Make.Arena)};
  return Copy;
}

SmallVector<const Term *, 4> Substitution::operands(const Term *T) {
  return map_to_vector<4>(T->Operands,
                          [&](const Term *Operand) { return term(Operand); });
}

const Term *Substitution::clone(const Term *T) {
  Term Copy = *T;
  Copy.Cause = loss(T->Cause);
  Copy.Name = T->Name.copy(Make.Arena);
  Copy.Depth = 0;
  // The frame of a local is gone, and the loop of a counter has ended.
  Copy.Serial = T->K == Term::Local ? frame(T->Serial) : 0;
  return Make.unique(Copy, operands(T));
}

/// The callee takes every pointer to point into an array, but the caller may
/// pass the address of a single object.
const Term *Substitution::address(const Term *T) {
  const Term *Outer = (*T)[0];
  if (T->K == Term::Pointee) {
    const Term *Pointer = Make.asAddress(term(Outer));
    return isElement(Pointer) ? (*Pointer)[0] : Pointer;
  }
  const Term *Key = term((*T)[1]);
  if (Outer->K == Term::Pointee && Key->K != Term::Member)
    return Make.offset(term((*Outer)[0]), Key);
  return Make.part(term(Outer), Key);
}

Value Substitution::select(const Term *T) {
  const Term *Whole = (*T)[0], *Key = (*T)[1];
  if (isContentsKey(Key)) {
    if (Whole->K != Term::Pointee)
      return Before.load(term(Whole), T->Ty);
    const Term *Pointer = Make.asAddress(term((*Whole)[0]));
    if (isElement(Pointer) && (*Pointer)[1]->isConstant(0))
      return Before.load((*Pointer)[0], {});
    return Make.with({Make.unknown(Loss::Unmodelled, {})},
                     {Make.constant(0), Before.load(Pointer, {})});
  }
  if (Whole->K == Term::Select && isContentsKey((*Whole)[1]) &&
      (*Whole)[0]->K == Term::Pointee && Key->K != Term::Member)
    return Before.load(Make.offset(term((*(*Whole)[0])[0]), term(Key)), T->Ty);

  const Value Aggregate = contents(Whole);
  Value Part = Make.get(Aggregate, term(Key), T->Ty);
  Part.T = Before.path().resolve(Part.T);
  if (T->Ty.isInteger())
    Part.T = Make.cast(T->Ty, Part.T);
  return Part;
}

Value Substitution::record(const Term *T) {
  Value Result = contents((*T)[0]);
  SmallVector<Cell, 16> Entries;
  for (const Cell &Entry : T->Entries)
    Entries.push_back({term(Entry.Key), value(Entry.Content), Entry.Ty});
  // Members never stand for each other, so none can replace another.
  if (Result->K != Term::Record &&
      all_of(Entries, [](const Cell &C) { return C.Key->K == Term::Member; }))
    return Make.record(Result, Entries);
  for (const Cell &Entry : Entries)
    Result = Make.with(Result, Entry);
  return Result;
}

const Term *Substitution::arithmetic(const Term *T) {
  const auto Operands = operands(T);
  const Term *Result =
      T->K == Term::Cast ? Make.cast(T->Ty, Operands[0])
                         : Make.binary(T->Op, T->Ty, Operands[0], Operands[1]);
  if (const Term *Named = Result->K == Term::Not ? (*Result)[0] : Result;
      !Named->Where && Named->K != Term::Constant)
    Named->Where = T->Where;
  if (T->Ty.Bits == 32 &&
      all_of(Operands, [](const Term *O) { return O->K == Term::Constant; })) {
    const Int Exact =
        T->K == Term::Cast
            ? Operands[0]->Bounds.Lo
            : evaluate(T->Op, Operands[0]->Bounds.Lo, Operands[1]->Bounds.Lo)
                  .value_or(0);
    if (Exact > (T->K == Term::Cast ? Int(UINT32_MAX) : Range::of(T->Ty).Hi))
      Cuts[T] = Make.constant(Exact);
  }
  return Result;
}

Value Substitution::rebuild(const Term *T) {
  switch (T->K) {
  case Term::Constant:
    return {Make.constant(T->Bounds.Lo)};
  case Term::Select:
    return select(T);
  case Term::Opaque:
    return {T->isFresh()
                ? Make.unknown(loss(T->Cause), T->Ty, operands(T))
                : Make.opaque(loss(T->Cause), T->Number, T->Ty, operands(T))};
  case Term::Binary:
  case Term::Cast:
    return {arithmetic(T)};
  case Term::Not:
    return {Make.negate(term((*T)[0]))};
  case Term::Choice: {
    const Term *Condition = term((*T)[0]);
    const Range *Tested = Before.path().Narrowed.lookup(Condition->Id);
    if (const Range Known = Tested ? *Tested : Condition->Bounds;
        Known.isConstant())
      return contents((*T)[Known.Lo ? 1 : 2]);
    const Value Then = contents((*T)[1]);
    return Make.choose(Condition, Then, contents((*T)[2]));
  }
  case Term::Taint:
    return {Make.taint(term((*T)[0]))};
  case Term::Function:
    return {Make.function(T->Number)};
  case Term::Static:
    return {T->Number < 0 ? clone(T) : global(T->Number)};
  case Term::Ghost:
    return {Make.ghost(term((*T)[0]))};
  case Term::Pointee:
  case Term::Part:
    return {address(T)};
  case Term::Member:
    return {T->Name.empty() ? clone(T) : Make.member(T->Name)};
  case Term::Record:
    return record(T);
  case Term::Symbol:
  case Term::Handle:
  case Term::Local:
  case Term::Heap:
    return {clone(T)};
  }
  llvm_unreachable("covered switch");
}

/// A term in the caller, with the origin that it has there, if any.
Value Substitution::contents(const Term *T) {
  if (const auto Known = Done.find(T); Known != Done.end())
    return Known->second;
  const SaveAndRestore Deeper(Depth, Depth + 4);
  const Value Result = Depth < MaxDepth
                           ? rebuild(T)
                           : Value{Make.unknown(Loss::TooComplex, T->Ty)};
  return Done[T] = Result;
}

bool Substitution::comesFromInput(const Origin *O) {
  while (O && O->IsCopy)
    O = O->First;
  return !O || !O->Subject || term(O->Subject)->HasInput;
}

const Origin *Substitution::origin(const Origin *O) {
  if (!O || Depth >= MaxDepth)
    return nullptr;
  if (const auto Known = Origins.find(O); Known != Origins.end())
    return Known->second;
  const SaveAndRestore Deeper(Depth, Depth + 1);
  const Value Subject = O->Subject ? contents(O->Subject) : Value();
  // What enters the callee has a history in the caller.
  if (O->Kind == Origin::Parameter ||
      (O->Kind == Origin::Read && !O->First && Subject.O))
    return Origins[O] = Subject.O;

  Origin Step = *O;
  Step.Subject = Subject.T;
  Step.First = origin(O->First);
  Step.Second = origin(O->Second);
  if (Step.Kind == Origin::Pass && !Step.Where)
    Step.Where = Make.Here;
  // An assignment makes a new value only of an input.
  Step.IsCopy |= Step.Kind == Origin::Assign && !comesFromInput(O->First);
  Step.Born = !Step.IsCopy ? time(O->Born) : Step.First ? Step.First->Born : 0;
  return Origins[O] = new (Make.Arena) Origin(Step);
}

Value Substitution::value(Value V) {
  if (!V.T)
    return V;
  Value Result = contents(V.T);
  if (V.O)
    Result.O = origin(V.O);
  if (!Cuts.empty() && Result->K == Term::Constant)
    walk(V.T, [&](const Term *T) {
      if (const Term *Exact = Cuts.lookup(T))
        Result = Make.extend(Result, Origin::Cut, T->Where, Exact);
      return !T->isBoolean();
    });
  return Result;
}

const Path *Substitution::path(const Path *P) {
  SmallVector<const Path *> Missing;
  for (; P->Parent && !Paths.contains(P); P = P->Parent)
    Missing.push_back(P);
  const Path *Result = P->Parent ? Paths.lookup(P) : &Before.path();
  for (const Path *Step : reverse(Missing)) {
    Result = Result ? Result->assume(Make, Make.isTrue(term(Step->Condition)))
                    : nullptr;
    Paths[Step] = Result;
  }
  return Result;
}

Cell Substitution::write(State &After, const Cell &Written) {
  Cell Actual{term(Written.Key), value(Written.Content), Written.Ty};
  if (Written.Key->K == Term::Pointee) {
    // The callee has replaced the whole array that it takes a pointer to be in.
    const Term *Pointer = Make.asAddress(term((*Written.Key)[0]));
    if (!isElement(Pointer)) {
      Actual.Content = Make.get(Actual.Content, Make.constant(0), {});
    } else if (!(*Pointer)[1]->isConstant(0)) {
      After.store(Actual.Key, {Make.unknown(Loss::Unmodelled, {})}, {});
      Actual = {Pointer, Make.get(Actual.Content, Make.constant(0), {})};
    }
  }
  After.store(Actual.Key, Actual.Content, Actual.Ty);
  return Actual;
}

} // namespace hiptidy::domain
