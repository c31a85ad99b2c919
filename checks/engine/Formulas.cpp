#include "checks/engine/Formulas.h"

using namespace llvm;

namespace hiptidy::engine {

using Node = FormulaNode;

static DeviceFormula apply(Node Operator, const DeviceFormula &First,
                           const DeviceFormula &Second = {}) {
  DeviceFormula Result = {std::move(Operator)};
  append_range(Result, First);
  append_range(Result, Second);
  return Result;
}

/// Notes that the terms within \p Contents are found at \p Where.
void Formulas::describe(const Term *Contents, const DeviceFormula &Where,
                        const PathSuffix &Place, Meanings &Known) {
  const Term *Own = Contents->K == Term::Record ? (*Contents)[0] : Contents;
  for (const auto &[When, One] : alternatives(Make, uncast(Own)))
    if (List &Meaning = Known[uncast(One)];
        !is_contained(Meaning, Where) &&
        (Own == Contents || One->K != Term::Constant))
      Meaning.push_back(Where);
  for (const domain::Cell &Entry : Contents->Entries) {
    if (!Entry.Ty.isInteger() && Entry.Content->K != Term::Record &&
        !Entry.Content->isVariable())
      continue;
    const auto Descend = [&](Node Key) {
      describe(
          Entry.Content.T,
          apply({.K = Node::Select, .Ty = Entry.Ty}, Where, {std::move(Key)}),
          Place, Known);
    };
    if (Entry.Key->K == Term::Member)
      Descend({.K = Node::Member, .Name = Entry.Key->Name.str()});
    for (const auto [Number, Index] : enumerate(Place.Indices))
      if (Index == uncast(Entry.Key))
        Descend({Node::Index, int64_t(Number)});
  }
}

Formulas::List Formulas::express(const Term *T, const Meanings &Known,
                                 bool MayBeLocal) {
  T = uncast(T);
  List Found = Known.lookup(T);
  if (T->K == Term::Constant)
    Found.push_back({{Node::Constant, int64_t(T->Bounds.Lo)}});
  if (!Found.empty())
    return Found;

  const auto Combine = [&](const Node &Operator) {
    const List Seconds = express((*T)[1], Known, MayBeLocal);
    for (const DeviceFormula &First : express((*T)[0], Known, MayBeLocal))
      for (const DeviceFormula &Second : Seconds)
        Found.push_back(apply(Operator, First, Second));
  };
  const auto IsComputed = [](const Term *Operand) {
    return uncast(Operand)->K == Term::Binary;
  };
  if (T->K == Term::Member) {
    Found.push_back({{.K = Node::Member, .Name = T->Name.str()}});
  } else if (T->K == Term::Binary && none_of(T->Operands, IsComputed)) {
    Combine({.K = Node::Binary, .Number = int64_t(T->Op), .Ty = T->Ty});
  } else if (T->K == Term::Select && (*T)[1]->Name != "*") {
    Combine({.K = Node::Select, .Ty = T->Ty});
  } else if (T->K == Term::Select) {
    const Term *Address = (*T)[0];
    if (Address->K == Term::Static && Address->Number >= 0)
      Found.push_back({{.K = Node::Global,
                        .Number = int64_t(P.Globals[Address->Number].Identity),
                        .Ty = T->Ty}});
    else if (Address->K == Term::Pointee)
      for (const DeviceFormula &Pointer :
           express((*Address)[0], Known, MayBeLocal))
        Found.push_back(apply({Node::Pointee}, Pointer));
  }
  if (Found.empty() && MayBeLocal) {
    Locals[T->Id] = T;
    Found.push_back({{Node::Local, T->Id}});
  }
  return Found;
}

Formulas::List Formulas::abstract(const Term *Device, const PathSuffix &Place) {
  Meanings Known;
  for (const auto [Number, Index] : enumerate(Place.Indices))
    Known[Index].push_back({{Node::Index, int64_t(Number)}});
  if (Place.Object)
    describe(Place.Object, {{Node::Object}}, Place, Known);
  // The 0 in `table[0]` equals a member only by chance.
  for (auto &[T, Meaning] : Known)
    if (T->K == Term::Constant && T != uncast(Device))
      erase_if(Meaning, [](const DeviceFormula &Formula) {
        return uses(Formula, Node::Object);
      });
  return express(Device, Known, /*MayBeLocal=*/Place.Root);
}

const Term *Formulas::evaluate(ArrayRef<FormulaNode> &Rest,
                               const PathSuffix &Place) {
  const Node &Next = Rest.front();
  Rest = Rest.drop_front();
  const domain::State Untouched(Make);
  switch (Next.K) {
  case Node::Index:
    return size_t(Next.Number) < Place.Indices.size()
               ? Place.Indices[Next.Number]
               : nullptr;
  case Node::Object:
    return Place.Object;
  case Node::Member:
    return Make.member(Next.Name);
  case Node::Constant:
    return Make.constant(Next.Number);
  case Node::Local:
    return Locals.lookup(Next.Number);
  case Node::Global:
    for (const auto [Id, G] : enumerate(P.Globals))
      if (G.Identity == ir::Digest(Next.Number))
        return Untouched.load(Make.global(Id, G), Next.Ty).T;
    return nullptr;
  case Node::Pointee: {
    const Term *Pointer = evaluate(Rest, Place);
    return Pointer && Pointer->isVariable()
               ? Untouched.load(rootOf(Make.asAddress(Pointer)), {}).T
               : nullptr;
  }
  case Node::Select:
  case Node::Binary:
    break;
  }
  const Term *First = evaluate(Rest, Place), *Second = evaluate(Rest, Place);
  if (!First || !Second)
    return nullptr;
  return Next.K == Node::Select
             ? Make.get({First}, Second, Next.Ty).T
             : Make.binary(ir::BinaryOp(Next.Number), Next.Ty, First, Second);
}

const Term *Formulas::instantiate(const DeviceFormula &Formula,
                                  const PathSuffix &Place) {
  ArrayRef<FormulaNode> Rest = Formula;
  return evaluate(Rest, Place);
}

} // namespace hiptidy::engine
