// Ways to look inside a term.

#include "checks/domain/Term.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/Twine.h"

using namespace llvm;

namespace hiptidy::domain {

const Term *uncast(const Term *T) {
  while (T->K == Term::Cast || T->K == Term::Taint)
    T = (*T)[0];
  return T;
}

void walk(const Term *Root, function_ref<bool(const Term *)> Visit) {
  SmallPtrSet<const Term *, 32> Seen = {Root};
  SmallVector<const Term *, 32> Work = {Root};
  while (!Work.empty()) {
    const Term *T = Work.pop_back_val();
    if (Visit(T))
      for (const Term *Operand : reverse(T->Operands))
        if (Seen.insert(Operand).second)
          Work.push_back(Operand);
  }
}

SmallVector<const Term *, 8> variables(const Term *Root) {
  SmallVector<const Term *, 8> Found;
  walk(Root, [&](const Term *T) {
    if (T->isVariable() || T->K == Term::Handle)
      Found.push_back(T);
    return T->K != Term::Select && !T->isIdentity();
  });
  return Found;
}

SmallVector<const Term *> sizedInputs(const Term *Root) {
  SmallVector<const Term *> Inputs;
  walk(Root, [&](const Term *T) {
    if (T->isInput() && T->Ty.isInteger() && !T->isBoolean())
      Inputs.push_back(T);
    const bool IsFlagTest =
        (T->is(ir::BinaryOp::Less) || T->is(ir::BinaryOp::Equal)) &&
        any_of(T->Operands, std::mem_fn(&Term::isBoolean));
    return T->HasInput && !T->isInput() && !IsFlagTest;
  });
  return Inputs;
}

const Loss *findLoss(const Term *Root) {
  SmallPtrSet<const Term *, 16> Seen;
  for (SmallVector<const Term *, 16> Work = {Root}; !Work.empty();) {
    const Term *T = Work.pop_back_val();
    if (T->isUnknown())
      return T->Cause;
    if (T->K >= Term::Binary && T->K <= Term::Taint && Seen.insert(T).second)
      append_range(Work, reverse(T->Operands.drop_front(T->K == Term::Choice)));
  }
  return nullptr;
}

const Term *anchorOf(const Term *T) {
  while (T->K == Term::Ghost || container(T))
    T = (*T)[0];
  const bool IsMade = T->K == Term::Symbol || T->K == Term::Handle ||
                      T->K == Term::Heap || T->K == Term::Local ||
                      T->isFresh() || (T->K == Term::Static && T->Number < 0);
  return IsMade ? T : nullptr;
}

const Term *container(const Term *T) {
  return T->K == Term::Select || T->K == Term::Part || T->K == Term::Pointee
             ? (*T)[0]
             : nullptr;
}

static bool isNamed(const Term *Key, StringRef Name) {
  return Key->K == Term::Member && Key->Name == Name;
}

std::string spell(const Term *T) {
  if (!T)
    return "";
  T = uncast(T);
  if (T->K == Term::Constant)
    return toString(T->Bounds.Lo);
  if (T->K == Term::Pointee)
    return spell((*T)[0]);
  if (T->K != Term::Select && T->K != Term::Part)
    // The lowering gives its own variables reserved names.
    return T->Name.starts_with("__") ? "" : T->Name.str();

  const Term *Outer = (*T)[0], *Key = (*T)[1];
  // The contents of an object are selected from its address.
  if (isNamed(Key, "*"))
    return spell(Outer);
  std::string Prefix = spell(Outer);
  if (Prefix.empty())
    return "";

  // The pointer that the object X is the first element of.
  auto PointerTo = [](const Term *X) -> const Term * {
    if (X->K != Term::Select && X->K != Term::Part)
      return nullptr;
    const Term *Array = (*X)[0];
    if (Array->K == Term::Select && isNamed((*Array)[1], "*"))
      Array = (*Array)[0];
    return Array->K == Term::Pointee && (*X)[1]->isConstant(0) ? (*Array)[0]
                                                               : nullptr;
  };
  if (Key->K != Term::Member) {
    const std::string Index = spell(Key);
    const Term *Pointer = PointerTo(T);
    if (Pointer && Pointer->IsReference)
      return Prefix;
    // The arguments of an accessor.
    if (StringRef(Prefix).ends_with("()"))
      return Pointer ? Prefix
                     : Prefix.substr(0, Prefix.size() - 1) + Index + ")";
    return Prefix + "[" + (Index.empty() ? "..." : Index) + "]";
  }

  StringRef Name = Key->Name.split('#').first;
  // A qualifier before one colon is no part of the source's spelling.
  if (const auto [Qualifier, Rest] = Name.split(':');
      !Qualifier.empty() && !Rest.empty() && !Rest.starts_with(":"))
    Name = Rest;
  const Term *Pointer = PointerTo(Outer);
  std::string Object = Pointer ? spell(Pointer) : Prefix;
  if (ir::isHiddenMember(Name))
    return Object;
  // An accessor that is a free function.
  if (Name.consume_front("::"))
    return (Name.drop_back() + Object + ")").str();
  if (Object == "this" || (Key->Name.contains('#') && !Name.ends_with("()")))
    return Name.str();
  return Object + (Pointer && !Pointer->IsReference ? "->" : ".") + Name.str();
}

StringRef ownName(const Term *T) {
  while (T->K == Term::Select || T->K == Term::Part || T->K == Term::Pointee) {
    if (T->K != Term::Pointee && (*T)[1]->K == Term::Member &&
        (*T)[1]->Name != "*" && !ir::isHiddenMember((*T)[1]->Name))
      return (*T)[1]->Name;
    T = (*T)[0];
  }
  return T->Name;
}

SmallVector<Alternative, 4> alternatives(Terms &Make, const Term *T) {
  if (T->K != Term::Choice)
    return {{Make.truth(true), T}};
  SmallVector<const Term *> Choices, Leaves, Work = {T};
  DenseMap<const Term *, const Term *> Reached;
  while (!Work.empty()) {
    const Term *Next = Work.pop_back_val();
    if (!Reached.try_emplace(Next, Make.truth(Next == T)).second)
      continue;
    (Next->K == Term::Choice ? Choices : Leaves).push_back(Next);
    if (Next->K == Term::Choice)
      Work.append({(*Next)[2], (*Next)[1]});
  }
  // A term is younger than its operands, so each choice comes before its
  // branches.
  sort(Choices, [](const Term *A, const Term *B) { return A->Id > B->Id; });
  for (const Term *Choice : Choices)
    for (const int Side : {1, 2}) {
      const Term *Holds = Side == 1 ? (*Choice)[0] : Make.negate((*Choice)[0]);
      const Term *&When = Reached[(*Choice)[Side]];
      When = Make.either(When, Make.both(Reached.lookup(Choice), Holds));
    }
  return map_to_vector<4>(Leaves, [&](const Term *Leaf) {
    return Alternative{Reached.lookup(Leaf), Leaf};
  });
}

} // namespace hiptidy::domain
