#include "checks/domain/State.h"
#include <map>

using namespace llvm;

namespace hiptidy::domain {

const Term *rootOf(const Term *Address) {
  while (Address->K == Term::Part)
    Address = (*Address)[0];
  return Address->K >= Term::Local && Address->K <= Term::Pointee ? Address
                                                                  : nullptr;
}

bool State::assume(const Term *Condition) {
  const Path *Longer = Route->assume(*Make, Condition);
  if (Longer)
    Route = Longer;
  return Longer;
}

unsigned State::pushFrame(uint32_t Serial) {
  Frames.push_back({Serial, {}});
  return Frames.size() - 1;
}

void State::dropLocals(const State &Earlier, unsigned FirstSlot) {
  Cells &Locals = Frames.back().Locals;
  Cells Live = Earlier.Frames.back().Locals;
  for (const uint32_t Slot : Locals.changedKeys(Live))
    if (const Cell *Own = Slot < FirstSlot ? Locals.lookup(Slot) : nullptr)
      Live.set(Make->Arena, Slot, *Own);
  Locals = Live;
}

const Cell *State::find(const Term *Object) const {
  if (Object->K != Term::Local)
    return Objects.lookup(Object->Id);
  if (Object->Level >= Frames.size() ||
      Frames[Object->Level].Serial != Object->Serial)
    return nullptr;
  return Frames[Object->Level].Locals.lookup(Object->Number);
}

Value State::initial(const Term *Object, ir::Type Ty) const {
  if (auto Given = Make->Initial.find(Object); Given != Make->Initial.end())
    return Given->second;
  if (Object->K == Term::Ghost && !(*Object)[0]->isVariable() &&
      (Make->GhostsStartBlank || (*Object)[0]->K == Term::Handle))
    return {Make->constant(0)};
  return {Make->select(Object, Make->member("*"), Ty)};
}

/// Splits an address into the object or choice of objects that it is in, and
/// the keys that lead from there, innermost first.
static const Term *splitAddress(const Term *Address,
                                SmallVectorImpl<const Term *> &Keys) {
  for (; Address->K == Term::Part; Address = (*Address)[0])
    Keys.push_back((*Address)[1]);
  return Address;
}

/// The addresses that a choice of them can be. A program that goes through null
/// does not get any further.
static SmallVector<Alternative, 4> targets(Terms &Make, const Term *Choice) {
  SmallVector<Alternative, 4> Targets = alternatives(Make, Choice);
  erase_if(Targets,
           [](const Alternative &One) { return One.Value->isConstant(0); });
  if (Targets.size() == 1)
    Targets.front().When = Make.truth(true);
  return Targets;
}

Value State::loadAt(const Term *Address, ir::Type Ty) const {
  Address = Make->asAddress(Route->resolve(Address));
  if (Address->K == Term::Part)
    return Make->get(loadAt((*Address)[0], {}), (*Address)[1], Ty);
  if (Address->K == Term::Choice) {
    DenseMap<const Term *, Value> Loaded;
    return loadChoice(Address, Ty, Loaded);
  }
  if (!rootOf(Address))
    return {Make->unknown(Loss::Unmodelled, Ty)};
  const Cell *Known = find(Address);
  return Known ? Known->Content : initial(Address, Ty);
}

Value State::loadChoice(const Term *Address, ir::Type Ty,
                        DenseMap<const Term *, Value> &Loaded) const {
  Address = Route->resolve(Address);
  if (Address->K != Term::Choice)
    return loadAt(Address, Ty);
  if (const auto Known = Loaded.find(Address); Known != Loaded.end())
    return Known->second;
  // A program that reads through null does not get any further.
  const auto Branch = [&](int Side) {
    return loadChoice(
        (*Address)[(*Address)[Side]->isConstant(0) ? 3 - Side : Side], Ty,
        Loaded);
  };
  const Value Then = Branch(1);
  const Value Either = Make->choose((*Address)[0], Then, Branch(2));
  return Loaded[Address] = Either;
}

Value State::load(const Term *Address, ir::Type Ty) const {
  Value Content = loadAt(Address, Ty);
  Content.T = Route->resolve(Content.T);
  if (Ty.isInteger())
    Content.T = Make->cast(Ty, Content.T);
  return Content;
}

void State::store(const Term *Address, Value Content, ir::Type Ty) {
  Address = Make->asAddress(Route->resolve(Address));
  SmallVector<const Term *, 4> Keys;
  if (const Term *Outer = splitAddress(Address, Keys);
      Outer->K == Term::Choice) {
    for (auto [When, Target] : targets(*Make, Outer)) {
      for (const Term *Key : reverse(Keys))
        Target = Make->part(Target, Key);
      store(Target,
            When->isConstant(1) ? Content
                                : Make->choose(When, Content, load(Target, Ty)),
            Ty);
    }
  } else if (Address->K == Term::Part) {
    const Value Whole = loadAt((*Address)[0], {});
    store((*Address)[0], Make->with(Whole, {(*Address)[1], Content, Ty}), {});
  } else if (Address->K != Term::Local) {
    if (rootOf(Address))
      Objects.set(Make->Arena, Address->Id, {Address, Content, Ty});
  } else if (Address->Level < Frames.size() &&
             Frames[Address->Level].Serial == Address->Serial) {
    Frames[Address->Level].Locals.set(Make->Arena, Address->Number,
                                      {Address, Content, Ty});
  }
}

SmallVector<Cell> State::objects() const {
  return map_to_vector(Objects.changedKeys({}),
                       [&](uint32_t Key) { return *Objects.lookup(Key); });
}

void State::combine(const State &Other,
                    function_ref<Value(Value, Value)> Combine) {
  auto CombineCells = [&](Cells &Own, const Cells &Others) {
    // A local that only the other state has is nearly always out of scope. Such
    // locals would pile up along a chain of else-if.
    int LocalsToAdopt = 32;
    for (const uint32_t Key : Own.changedKeys(Others)) {
      const Cell *A = Own.lookup(Key), *B = Others.lookup(Key);
      if (!A && B->Key->K == Term::Local && --LocalsToAdopt < 0)
        continue;
      Cell Result = A ? *A : *B;
      // An object that exists on one side only is not used on the other.
      if ((A && B) ||
          (Result.Key->K != Term::Local && Result.Key->K != Term::Heap))
        Result.Content =
            Combine(A ? A->Content : initial(Result.Key, Result.Ty),
                    B ? B->Content : initial(Result.Key, Result.Ty));
      if (!A || Result.Content.T != A->Content.T)
        Own.set(Make->Arena, Key, Result);
    }
  };
  for (auto [Own, Others] : zip_equal(Frames, Other.Frames)) {
    assert(Own.Serial == Others.Serial && "states meet within one call");
    CombineCells(Own.Locals, Others.Locals);
  }
  CombineCells(Objects, Other.Objects);
}

bool State::widen(const State &Other, uint32_t Loop) {
  bool Changed = false;
  combine(Other, [&](Value Before, Value After) {
    const Value Wide = Make->widen(Before, After, Loop);
    // Each pass writes through new unknown pointers, which is no progress.
    const bool WasUnknown = Before->K == Term::Select &&
                            Before->From == Source::Unknown &&
                            (*Before.T)[0]->K == Term::Pointee;
    Changed |= Wide.T != Before.T && !WasUnknown;
    return Wide;
  });
  return Changed;
}

/// The states climb the tree of paths, deepest first, and are merged where they
/// meet. So the two sides of a branch meet each other, and its condition drops
/// out of the path again.
State State::join(MutableArrayRef<State> States) {
  assert(!States.empty() && "nothing to join");
  Values &Make = *States.front().Make;
  struct Climber {
    State *S;
    /// The conditions climbed past, the last one at the back.
    SmallVector<const Term *, 4> Passed;
  };
  // Deepest first, and otherwise in order of arrival.
  std::map<std::pair<int, unsigned>, Climber> Queue;
  DenseMap<const Path *, Climber *> Occupant;
  unsigned Arrivals = 0;

  auto Arrive = [&](Climber New) {
    const Path *At = New.S->Route;
    Climber *&Old = Occupant[At];
    if (!Old) {
      Old = &(Queue[{-int(At->Length), Arrivals++}] = std::move(New));
      return;
    }
    const Term *Selector = nullptr, *Reached = nullptr;
    if (!Old->Passed.empty() && !New.Passed.empty() &&
        Old->Passed.back() == Make.negate(New.Passed.back())) {
      Selector = Old->Passed.pop_back_val();
      const Term *Then = Make.all(Old->Passed);
      Reached = Make.choice(Selector, Then,
                            Make.all(ArrayRef(New.Passed).drop_back()));
    } else {
      const Term *First = Make.all(Old->Passed), *Second = Make.all(New.Passed);
      Selector = First->isConstant(1) ? Make.negate(Second) : First;
      Reached = Make.either(First, Second);
    }
    Old->S->combine(*New.S, [&](Value Own, Value Others) {
      return Make.choose(Selector, Own, Others);
    });
    Old->Passed.clear();
    if (!Reached->isConstant(1))
      Old->Passed.push_back(Reached);
  };

  for (State &S : States)
    Arrive({&S, {}});
  while (Queue.size() > 1) {
    Climber Deepest = std::move(Queue.begin()->second);
    Queue.erase(Queue.begin());
    const Path *From = Deepest.S->Route;
    Occupant.erase(From);
    Deepest.Passed.push_back(From->Condition);
    Deepest.S->Route = From->Parent;
    Arrive(std::move(Deepest));
  }
  Climber &Last = Queue.begin()->second;
  for (const Term *Condition : Last.Passed)
    Last.S->assume(Condition);
  return std::move(*Last.S);
}

} // namespace hiptidy::domain
