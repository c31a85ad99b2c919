// The models of algorithms whose own bodies are tuned for long ranges, or reach
// into a container that has a model.

#include "checks/lower/BodyBuilder.h"

using namespace clang;
using namespace llvm;

namespace hiptidy::lower {

using ir::Reg;

/// A bubble sort, which is stable and needs no more than two counted loops.
/// Without \p Order, the elements are integers.
void BodyBuilder::sortElements(Span Range, std::optional<Operand> Order) {
  const ir::Type Ty = Builder.type(Range.Element);
  const Reg Pairs = plus(Range.Count, -1);
  countUpTo(Pairs, [&](Reg Sorted) {
    countUpTo(minus(Pairs, Sorted), [&](Reg Index) {
      const Reg Left = offset(Range.First, Index);
      const Reg Right = offset(Left, constant(1));
      const Reg First = load(Left, Ty), Second = load(Right, Ty);
      ifThen(Order ? invoke(Opcode::Invoke, *Order,
                            {objectAt(Right, Range.Element),
                             objectAt(Left, Range.Element)},
                            ir::Bool)
                   : compare(BO_LT, Second, First),
             [&] {
               store(Left, Second, Ty);
               store(Right, First, Ty);
             });
    });
  });
}

/// Returns how many elements \p Matches has chosen.
Reg BodyBuilder::eraseMatching(Reg Sequence, QualType T, Operand Matches) {
  const QualType Element = typeArguments(T).front();
  const ir::Type Ty = Builder.type(Element);
  const Reg First = dataOf(Sequence, T), Count = sizeOf(Sequence, T);
  const Reg Kept = spill(constant(0), ir::Int64);
  countUpTo(Count, [&](Reg Index) {
    const Reg Address = offset(First, Index);
    ifThen(
        invoke(Opcode::Invoke, Matches, objectAt(Address, Element), ir::Bool),
        [&] { destroy(Address, Element); },
        [&] {
          const Reg Place = load(Kept, ir::Int64);
          store(offset(First, Place), load(Address, Ty), Ty);
          store(Kept, plus(Place, 1), ir::Int64);
        });
  });
  setSize(Sequence, load(Kept, ir::Int64));
  return minus(Count, load(Kept, ir::Int64));
}

std::optional<Reg> BodyBuilder::algorithm(StringRef Name, Arguments Args) {
  // Only the library's own body would instantiate a generic lambda.
  if (const CXXRecordDecl *Last = Args.back()->getType()->getAsCXXRecordDecl();
      Last && Last->isGenericLambda())
    return std::nullopt;
  const QualType T = Args[0]->getType();
  if (Name == "erase_if" &&
      is_contained({Model::Vector, Model::Deque}, modelOf(T))) {
    const SmallVector<Operand> All = operands(Args);
    return eraseMatching(address(All[0]), T, All[1]);
  }
  if ((Name != "sort" && Name != "stable_sort") || !isPointerLike(T) ||
      (Args.size() == 2 && !pointeeOf(T)->isIntegerType()))
    return std::nullopt;
  const SmallVector<Operand> All = operands(Args);
  sortElements(*spanOf(ArrayRef(All).take_front(2)),
               All.size() > 2 ? std::optional(All[2]) : std::nullopt);
  return constant(0);
}

} // namespace hiptidy::lower
