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
  const std::string Object = Pointer ? spell(Pointer) : Prefix;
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
        (*T)[1]->Name != "*")
      return (*T)[1]->Name;
    T = (*T)[0];
  }
  return T->Name;
}

SmallVector<Alternative, 4> alternatives(Terms &Make, const Term *T) {
  constexpr unsigned MaxVisits = 96;
  SmallVector<Alternative, 4> Found, Work = {{Make.truth(true), T}};
  for (unsigned Visits = 0; !Work.empty() && Visits < MaxVisits; ++Visits) {
    const auto [When, Value] = Work.pop_back_val();
    if (Value->K != Term::Choice) {
      Found.push_back({When, Value});
      continue;
    }
    Work.push_back({Make.both(When, Make.negate((*Value)[0])), (*Value)[2]});
    Work.push_back({Make.both(When, (*Value)[0]), (*Value)[1]});
  }
  return Found;
}

} // namespace hiptidy::domain
