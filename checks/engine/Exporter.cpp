#include "checks/engine/Exporter.h"
#include "checks/engine/Budget.h"

using namespace llvm;

namespace hiptidy::engine {

using domain::Cell;

Exporter::Exporter(domain::Values &Make, ArrayRef<Value> Parameters)
    : Make(Make) {
  for (const Value &Parameter : Parameters)
    if (Parameter->Ty.isInteger())
      Numbers.push_back(Parameter.T);
}

bool Exporter::isPrecious(const Term *T) {
  if (T->K != Term::Choice && T->K != Term::Record)
    return T->K == Term::Taint || T->K == Term::Handle ||
           T->K == Term::Function || T->Ty.Kind >= ir::Type::Stream ||
           T->From == HipSource::EntryDevice;
  if (const auto Known = Precious.find(T); Known != Precious.end())
    return Known->second;
  const bool Holds = T->K == Term::Choice
                         ? isPrecious((*T)[1]) || isPrecious((*T)[2])
                         : any_of(T->Entries, [&](const Cell &C) {
                             return isPrecious(C.Content.T);
                           });
  return Precious[T] = Holds;
}

size_t Exporter::sizeOf(const Term *Root, size_t Limit) {
  size_t Size = 0;
  walk(Root, [&](const Term *T) {
    Size += 1 + T->Operands.size() / 4;
    for (const Cell &Entry : T->Entries)
      if (Size <= Limit)
        Size += sizeOf(Entry.Content.T, Limit - Size);
    // A chain of members is copied by one load.
    return Size <= Limit && (T->K != Term::Select || T->Depth > 16);
  });
  return Size;
}

std::optional<Value> Exporter::withoutElements(Value Record) {
  const size_t Limit =
      isPrecious(Record.T) ? budget::LargeValue : 2 * budget::SmallValue;
  SmallVector<Cell> Members;
  size_t Size = 0, Elements = 0;
  for (const Cell &Entry : Record->Entries)
    if (Entry.Key->K == Term::Member)
      Members.push_back(Entry);
    else if (++Elements; Size <= Limit)
      Size += sizeOf(Entry.Content.T, Limit);
  // What a pointer points to is element 0, and no array.
  if (Size <= Limit ||
      (Elements == 1 && Record->Entries.front().Key->isConstant(0)))
    return std::nullopt;
  return Make.record({Make.unknown(Loss::TooComplex, {}), Record.O}, Members);
}

/// Leaves out of a long list, which is linked through \p Next, the nodes in the
/// middle that are not \p Needed. Each caller would otherwise copy them all,
/// which is quadratic in the depth of the calls.
template <typename Node>
static const Node *elideMiddle(BumpPtrAllocator &Arena, const Node *First,
                               const Node *Node::*Next,
                               function_ref<bool(const Node *)> Needed) {
  SmallVector<const Node *, 64> List;
  for (const Node *Each = First; Each; Each = Each->*Next)
    List.push_back(Each);
  if (size_t(count_if(List, std::not_fn(Needed))) <= 3 * budget::StackEnd)
    return First;
  size_t Index = List.size() - budget::StackEnd;
  const Node *Rest = List[Index];
  while (Index--)
    if (Index < budget::StackEnd || Needed(List[Index])) {
      Node *Copy = new (Arena) Node(*List[Index]);
      Copy->*Next = std::exchange(Rest, Copy);
    }
  return Rest;
}

const Frame *Exporter::shorten(const Frame *Stack, ArrayRef<uint32_t> Births) {
  // A finding is placed at the call during which its value was made.
  return elideMiddle<Frame>(
      Make.Arena, Stack, &Frame::Caller, [&](const Frame *Call) {
        return Call->Caller && any_of(Births, [&](uint32_t Born) {
                 const Frame *Outer = Call->Caller;
                 return (Outer->Entered <= Born && Born < Call->Entered) ||
                        Call->Entered == Born;
               });
      });
}

Value Exporter::simplify(Value V, ir::Type Ty, size_t Limit) {
  if (const auto Known = Simplified.find({V.T, V.O, Limit});
      Known != Simplified.end())
    return Known->second;
  Value Result = V;
  if (V->K == Term::Record) {
    Result = withoutElements(V).value_or(V);
    if (Result->K == Term::Record) {
      SmallVector<Cell, 16> Entries(Result->Entries);
      for (Cell &Entry : Entries)
        Entry.Content = simplify(Entry.Content, Entry.Ty, Limit);
      Result = Make.record(simplify({(*Result.T)[0], V.O}, {}, Limit), Entries);
    }
  } else if (const size_t Allowed =
                 isPrecious(V.T) ? std::max(Limit, budget::HandleValue) : Limit;
             sizeOf(V.T, Allowed) > Allowed) {
    // A number may be a verdict on the inputs, or a size made of them. There
    // are too many small values to search each for its own inputs.
    SmallVector<const Term *> From;
    if (Ty.isInteger() && V->HasInput)
      From = Limit == budget::LargeValue ? domain::sizedInputs(V.T) : Numbers;
    Result = {Make.unknown(Loss::TooComplex, Ty, From)};
  } else {
    size_t Steps = 0;
    Result.O = elideMiddle<Origin>(
        Make.Arena, V.O, &Origin::First,
        [](const Origin *Step) { return Step->Kind != Origin::Pass; });
    if (!story(Result.O, [&](const Origin *) {
           return ++Steps > Allowed;
         }).empty())
      Result.O = new (Make.Arena) Origin{Origin::Compute, {}, V.born(), V.T};
  }
  return Simplified[{V.T, V.O, Limit}] = Result;
}

/// Lists the parts of an object that differ from \p Initial, its first
/// contents.
void Exporter::findWrites(const Cell &Object, const Term *Initial,
                          std::vector<Cell> &Writes) {
  const Value Content = Object.Content;
  if (Content.T == Initial)
    return;
  if (Content->K != Term::Record || (*Content.T)[0] != Initial ||
      withoutElements(Content))
    return Writes.push_back({Object.Key,
                             simplify(Content, Object.Ty, budget::SmallValue),
                             Object.Ty});
  for (const Cell &Entry : Content->Entries)
    findWrites({Make.part(Object.Key, Entry.Key), Entry.Content, Entry.Ty},
               Make.select(Initial, Entry.Key, Entry.Ty), Writes);
}

/// Drops the writes to the objects that the function has made, and that nothing
/// which outlives the call leads to.
static void removeUnreachable(Outcome &Out) {
  DenseMap<const Term *, SmallVector<const Cell *, 2>> Within;
  SmallVector<const Term *> Work = {Out.Result.T};
  for (const Cell &Write : Out.Writes)
    if (const Term *Anchor = anchorOf(Write.Key); Anchor && !Anchor->isInput())
      Within[Anchor].push_back(&Write);
    else
      Work.push_back(Write.Content.T);
  DenseSet<const Term *> Reached;
  while (!Work.empty() && !Within.empty())
    if (const Term *T = Work.pop_back_val(); Reached.insert(T).second) {
      append_range(Work, T->Operands.drop_front(T->K == Term::Choice));
      for (const Cell &Entry : T->Entries)
        Work.push_back(Entry.Content.T);
      for (const Cell *Write : Within.lookup(T))
        Work.push_back(Write->Content.T);
    }
  erase_if(Out.Writes, [&](const Cell &Write) {
    const Term *Anchor = anchorOf(Write.Key);
    return Within.contains(Anchor) && !Reached.contains(Anchor);
  });
}

/// Whether a caller can come by the address of an object. Through a pointer or
/// an index that only the function had, it reads an unknown value anyway.
static bool isAddressable(const Term *Object) {
  if (Object->K != Term::Pointee)
    return Object->K != Term::Static || Object->Number >= 0;
  const Term *Part = Object;
  for (; container(Part); Part = container(Part))
    if (Part->K != Term::Pointee && (*Part)[1]->isLost())
      return false;
  return !Part->isLost() && (Part->isInput() || !anchorOf(Part));
}

/// The address from which a variable was read.
static const Term *addressOf(domain::Terms &Make, const Term *Variable) {
  if ((*Variable)[1]->Name == "*")
    return (*Variable)[0];
  const Term *Whole = (*Variable)[0]->K == Term::Select
                          ? addressOf(Make, (*Variable)[0])
                          : nullptr;
  return Whole ? Make.part(Whole, (*Variable)[1]) : nullptr;
}

/// The address of the first pointer that is loaded on the way from a parameter
/// or a global to \p Address, or null.
static const Term *firstPointerTo(domain::Terms &Make, const Term *Address) {
  const Term *Root = domain::rootOf(Address);
  const Term *Pointer =
      Root && Root->K == Term::Pointee && (*Root)[0]->K == Term::Select
          ? addressOf(Make, (*Root)[0])
          : nullptr;
  const Term *Earlier = Pointer ? firstPointerTo(Make, Pointer) : nullptr;
  return Earlier ? Earlier : Pointer;
}

/// Loses the pointers to the structures that a function has rebuilt, in place
/// of saying what it has written there.
void Exporter::loseStructures(std::vector<Cell> &Writes) {
  SetVector<const Term *> Pointers;
  erase_if(Writes, [&](const Cell &Write) {
    const Term *Pointer = firstPointerTo(Make, Write.Key);
    if (Pointer)
      Pointers.insert(Pointer);
    return Pointer;
  });
  for (Cell &Write : Writes)
    if (!isPrecious(Write.Content.T) && !Write.Ty.isInteger() &&
        Write.Content->K != Term::Constant)
      Write.Content = {Make.unknown(Loss::TooComplex, Write.Ty)};
  for (const Term *Pointer : Pointers)
    Writes.push_back({Pointer, {Make.unknown(Loss::TooComplex, {})}, {}});
}

Outcome Exporter::outcome(const domain::State &End, Value Result, ir::Type Ty) {
  Outcome Out{&End.path(), {}, simplify(Result, Ty, budget::LargeValue)};
  for (const Cell &Object : End.objects()) {
    if (isAddressable(Object.Key) ||
        (Object.Key->K == Term::Pointee && isPrecious(Object.Content.T)))
      findWrites(Object, Make.select(Object.Key, Make.member("*"), Object.Ty),
                 Out.Writes);
  }
  removeUnreachable(Out);
  if (Out.Writes.size() > budget::Writes) {
    loseStructures(Out.Writes);
    removeUnreachable(Out);
  }
  return Out;
}

} // namespace hiptidy::engine
