// Marks for what the types say about sizes in bytes, which the instructions
// otherwise leave out.

#include "checks/hip/Api.h"
#include "checks/lower/BodyBuilder.h"
#include "clang/AST/Attr.h"

using namespace clang;
using namespace llvm;

namespace hiptidy::lower {

using ir::Reg;

int64_t BodyBuilder::bytesOf(QualType T) {
  if (T.isNull() || T->isDependentType() || !T->isObjectType() ||
      T->isIncompleteType() || !T->isConstantSizeType())
    return 0;
  return Context.getTypeSizeInChars(T).getQuantity();
}

/// A sizeof that is a factor or a term of a constant, also through the names of
/// other constants.
static const UnaryExprOrTypeTraitExpr *findSizeOf(const Expr *E,
                                                  unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 8;
  if (!E || Depth > MaxDepth)
    return nullptr;
  E = E->IgnoreParenCasts();
  if (const auto *Trait = dyn_cast<UnaryExprOrTypeTraitExpr>(E))
    return Trait->getKind() == UETT_SizeOf ? Trait : nullptr;
  if (const auto *Use = dyn_cast<DeclRefExpr>(E)) {
    const auto *Variable = dyn_cast<VarDecl>(Use->getDecl());
    return Variable ? findSizeOf(Variable->getAnyInitializer(), Depth + 1)
                    : nullptr;
  }
  const auto *Binary = dyn_cast<BinaryOperator>(E);
  if (!Binary)
    return nullptr;
  const auto *Left = findSizeOf(Binary->getLHS(), Depth + 1),
             *Right = findSizeOf(Binary->getRHS(), Depth + 1);
  if (Binary->getOpcode() == BO_Div && Right)
    return nullptr;
  return Left ? Left : Right;
}

Reg BodyBuilder::markSizeOf(Reg Constant, const Expr *E) {
  const UnaryExprOrTypeTraitExpr *Found = findSizeOf(E);
  const int64_t Bytes =
      Found ? bytesOf(Found->getTypeOfArgument().getNonReferenceType()) : 0;
  return Bytes ? emit(Opcode::SizeOf, typeOf(E), {Constant}, Bytes) : Constant;
}

/// HIP's copies and fills take `void *`, which hides the size of an element.
void BodyBuilder::markPointees(const FunctionDecl *Callee, Arguments Args,
                               MutableArrayRef<Reg> Passed) {
  const hip::Entry *Api = hip::findEntry(hipFunctionName(Callee));
  if (!Api || !Api->has(hip::Effect::Write))
    return;
  for (auto [Arg, Pointer] : zip(Args, Passed)) {
    if (!Arg->getType()->isVoidPointerType())
      continue;
    const QualType Element = ignoreVoidCasts(Arg)->getType()->getPointeeType();
    if (const int64_t Bytes = bytesOf(Element))
      Pointer = emit(Opcode::SizeOf, {}, {Pointer}, Bytes);
  }
}

Reg BodyBuilder::markExtent(Reg First, Reg Count, QualType Element) {
  return emit(Opcode::Extent, {}, {First, Count}, bytesOf(Element));
}

/// A variable in device memory is copied to by its own address.
Reg BodyBuilder::markSymbol(Reg Address, const VarDecl *Variable) {
  const QualType T = Variable->getType();
  if (T.isConstQualified() || !bytesOf(T) ||
      !(Variable->hasAttr<CUDAConstantAttr>() ||
        Variable->hasAttr<CUDADeviceAttr>()))
    return Address;
  const QualType Element = Context.getBaseElementType(T);
  return markExtent(Address, constant(bytesOf(T) / bytesOf(Element)), Element);
}

/// The address of a number in a local variable leads to that number alone.
Reg BodyBuilder::markScalar(Reg Pointer, const Expr *E) {
  const auto *Taken = dyn_cast<UnaryOperator>(E->IgnoreParens());
  const VarDecl *Variable =
      Taken && Taken->getOpcode() == UO_AddrOf
          ? referencedVariable(Taken->getSubExpr()->IgnoreParens())
          : nullptr;
  return Variable && Variable->hasLocalStorage() &&
                 Variable->getType()->isArithmeticType()
             ? markExtent(Pointer, constant(1), Variable->getType())
             : Pointer;
}

Reg BodyBuilder::decay(Reg Array, QualType Declared) {
  const Reg First = element(Array, constant(0));
  const ConstantArrayType *T = Context.getAsConstantArrayType(Declared);
  // An array of one element may stand for a longer one at the end of a struct.
  if (!T || T->getSize().ule(1))
    return First;
  return markExtent(First, constant(T->getSize().getZExtValue()),
                    T->getElementType());
}

} // namespace hiptidy::lower
