// Constructs, copies and destroys objects where the AST spells no call: in a
// model, or at the end of a scope.

#include "checks/lower/BodyBuilder.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using namespace llvm;

namespace hiptidy::lower {

using ir::Reg;

BodyBuilder::Operand BodyBuilder::operand(const Expr *E) {
  const QualType T = E->getType();
  if (E->isGLValue())
    return {{T, E->isXValue()}, expression(E), /*IsAddress=*/true};
  if (!T->isRecordType())
    return {{T, true}, expression(E)};
  const Reg Object = spill(unknown());
  initialize(Object, E);
  destroyLater(Object, T);
  return objectAt(Object, T, /*IsMovable=*/true);
}

SmallVector<BodyBuilder::Operand> BodyBuilder::operands(Arguments Args) {
  SmallVector<Operand> All;
  for (const Expr *Arg : Args)
    if (!isa<CXXDefaultArgExpr>(Arg))
      All.push_back(operand(Arg));
  return All;
}

Reg BodyBuilder::value(Operand O) {
  if (O.T->isArrayType())
    return isText(O.T) ? O.R : element(O.R, constant(0));
  return O.IsAddress && !O.T->isFunctionType() ? load(O.R, Builder.type(O.T))
                                               : O.R;
}

Reg BodyBuilder::address(Operand O) {
  return O.IsAddress ? O.R : spill(O.R, Builder.type(O.T));
}

Reg BodyBuilder::callWith(const FunctionDecl *Callee, std::optional<Reg> Self,
                          Operands Args) {
  SmallVector<Reg> Passed;
  if (Self)
    Passed.push_back(*Self);
  for (auto [Index, Parameter] : enumerate(Callee->parameters())) {
    const QualType Wanted = Parameter->getType().getNonReferenceType();
    const bool IsReference = Parameter->getType()->isReferenceType();
    if (Index >= Args.size()) {
      const bool HasDefault = Parameter->hasDefaultArg() &&
                              !Parameter->hasUninstantiatedDefaultArg();
      Passed.push_back(HasDefault ? argument(Parameter->getDefaultArg())
                                  : unknown(Builder.type(Wanted)));
    } else if (IsReference &&
               (isKindOf(Args[Index].T, Wanted) ||
                Context.hasSameUnqualifiedType(Args[Index].T, Wanted))) {
      Passed.push_back(address(Args[Index]));
    } else {
      const Reg Converted = spill(unknown());
      constructFrom(Converted, Wanted, Args[Index]);
      Passed.push_back(IsReference ? Converted
                                   : load(Converted, Builder.type(Wanted)));
    }
  }
  return callFunction(Callee, Builder.type(Callee->getReturnType()), Passed);
}

void BodyBuilder::constructScalar(Reg Address, QualType T, Operand From) {
  const ir::Type Ty = Builder.type(T);
  const CXXRecordDecl *Class = From.T->getAsCXXRecordDecl();
  if (!Class)
    return store(Address, convert(value(From), From.T, T), Ty);
  if (Class->isLambda())
    return store(Address, lambdaToPointer(Class, [&] { return value(From); }));
  const auto Conversions = Class->getVisibleConversionFunctions();
  const auto *Conversion =
      hasSingleElement(Conversions)
          ? dyn_cast<CXXConversionDecl>(*Conversions.begin())
          : nullptr;
  if (!Conversion)
    return store(Address, unknown(Ty, {value(From)}), Ty);
  const QualType Result = Conversion->getConversionType();
  constructFrom(Address, T,
                Operand{{Result.getNonReferenceType()},
                        callWith(Conversion, address(From), {}),
                        Result->isReferenceType()});
}

/// Initialises the members of an aggregate, a pair or a tuple in order.
void BodyBuilder::constructMembers(Reg Address, QualType T, Operands Args) {
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  store(Address, constant(0));
  const auto Rest = [&](size_t Index) {
    return Args.drop_front(std::min(Index, Args.size())).take_front();
  };
  if (isLibraryClass(T, "tuple")) {
    for (const auto [Index, Element] : enumerate(typeArguments(T)))
      constructFrom(field(Address, tupleMember(Index)), Element, Rest(Index));
    return;
  }
  if (Class->getNumBases() && !isInStandardLibrary(Class))
    return store(Address, unknown());
  for (const auto [Index, Field] : enumerate(Class->fields())) {
    const Reg Member = member(Address, Field);
    if (Index < Args.size() || !Field->hasInClassInitializer()) {
      constructFrom(Member, Field->getType(), Rest(Index));
    } else if (const Expr *Default = Field->getInClassInitializer()) {
      const SaveAndRestore Self(Aggregate, std::optional(Address));
      initializeAs(Member, Field, Default);
    } else {
      store(Member, unknown(Builder.type(Field->getType())));
    }
  }
}

void BodyBuilder::constructFrom(Reg Address, QualType T, Operands Args) {
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  if (Args.empty() && !Class)
    return store(Address, constant(0), Builder.type(T));
  if (T->isReferenceType())
    return store(Address, address(Args[0]));
  if (T->isArrayType())
    return store(Address, load(address(Args[0])));
  if (!Class)
    return constructScalar(Address, T, Args[0]);
  if (Args.size() == 1 && isKindOf(Args[0].T, T))
    return copyObject(Address, T, Args[0]);
  if (modelOf(Class) != Model::None)
    return constructModel(Address, T, Args);
  Builder.Instantiate(Class);
  if (!Class->hasDefinition())
    return store(Address, unknown());

  const bool IsTuple = isLibraryClass(T, "pair") || isLibraryClass(T, "tuple");
  if (Class->isAggregate() ||
      (IsTuple && (Args.empty() || Args.size() == typeArguments(T).size())) ||
      (Args.empty() && !Class->hasUserProvidedDefaultConstructor() &&
       !Class->isPolymorphic() && !Class->getNumBases() && !Class->isUnion()))
    return constructMembers(Address, T, Args);
  if (Args.empty() && isLibraryClass(T, "optional"))
    return store(Address, constant(0));

  const CXXMethodDecl *Constructor = bestOverload(
      constructorsOf(T), SmallVector<ArgumentType>(Args.begin(), Args.end()));
  SmallVector<Reg> Inputs;
  if (!Constructor)
    for (const Operand &Arg : Args)
      Inputs.push_back(value(Arg));
  store(Address, unknown({}, Inputs));
  if (Constructor && !Constructor->isTrivial())
    callWith(Constructor, Address, Args);
}

SmallVector<const CXXMethodDecl *> BodyBuilder::constructorsOf(QualType T) {
  return methodsNamed(T->getAsCXXRecordDecl(),
                      Context.DeclarationNames.getCXXConstructorName(
                          Context.getCanonicalType(T).getUnqualifiedType()));
}

/// A base shares its object with other bases, so it is copied member by member.
void BodyBuilder::copyMembers(Reg To, std::optional<Reg> From, QualType T) {
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  if (modelOf(Class) != Model::None)
    return store(To, From ? load(*From) : constant(0));
  for (const CXXBaseSpecifier &Base : Class->bases())
    copyMembers(To, From, Base.getType());
  for (const FieldDecl *Field : Class->fields()) {
    const ir::Type Ty = Builder.type(Field->getType());
    if (Field->isAnonymousStructOrUnion())
      copyMembers(To, From, Field->getType());
    else
      store(member(To, Field),
            From ? load(member(*From, Field), Ty) : constant(0), Ty);
  }
}

/// Does what a copy or a move does beyond copying the bytes, which is done.
void BodyBuilder::finishCopy(Reg To, QualType T, Operand From) {
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition() || T.isTriviallyCopyableType(Context))
    return;
  if (modelOf(Class) != Model::None)
    return finishModelCopy(To, T, From);
  if (isInStandardLibrary(Class) && !Builder.needsDestruction(T))
    return;
  SmallVector<const CXXMethodDecl *> Candidates = constructorsOf(T);
  erase_if(Candidates, [](const CXXMethodDecl *D) {
    return !cast<CXXConstructorDecl>(D)->isCopyOrMoveConstructor() ||
           D->isImplicit();
  });
  const CXXMethodDecl *Constructor = bestOverload(Candidates, From);
  if (Constructor && Constructor->isUserProvided()) {
    callWith(Constructor, To, From);
    return;
  }
  if (Class->isUnion())
    return;
  const auto Part = [&](Reg Address, QualType Own) {
    return objectAt(Address, Own, From.IsMovable);
  };
  for (const CXXBaseSpecifier &Base : Class->bases())
    finishCopy(To, Base.getType(), Part(From.R, Base.getType()));
  for (const FieldDecl *Field : Class->fields())
    if (const QualType Own = Field->getType();
        Own->isRecordType() && !Own.isTriviallyCopyableType(Context))
      finishCopy(member(To, Field), Own, Part(member(From.R, Field), Own));
}

void BodyBuilder::copyObject(Reg To, QualType T, Operand From) {
  const Reg Source = address(From);
  store(To, load(Source));
  finishCopy(
      To, T,
      objectAt(Source, From.T, From.IsMovable && !From.T.isConstQualified()));
}

void BodyBuilder::destroyMembersLater(Reg Object, const CXXRecordDecl *Class) {
  if (Class->isUnion())
    return;
  for (const CXXBaseSpecifier &Base : Class->bases())
    destroyLater(Object, Base.getType());
  for (const FieldDecl *Field : Class->fields())
    if (Builder.needsDestruction(Field->getType()))
      destroyLater(member(Object, Field), Field->getType());
}

ir::FunctionId BodyBuilder::destructorOf(QualType T) {
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  const CXXDestructorDecl *Written = Class ? Class->getDestructor() : nullptr;
  if (Written && (Written->isUserProvided() || Builder.hasModel(Written)) &&
      modelOf(Class) == Model::None)
    return Builder.function(Written);
  return Builder.synthesize(
      T.getCanonicalType().getTypePtr(), prototype("destructor", 1),
      [&](BodyBuilder &B) {
        const Reg Object = B.parameter(0);
        if (const ConstantArrayType *Array = Context.getAsConstantArrayType(T))
          B.destroyElements(B.element(Object, B.constant(0)),
                            B.constant(Array->getSize().getZExtValue()),
                            Array->getElementType());
        else if (modelOf(Class) != Model::None)
          B.destroyModel(Object, T);
        else
          B.scoped([&] { B.destroyMembersLater(Object, Class); });
      });
}

void BodyBuilder::destroy(Reg Address, QualType T) {
  if (!Builder.needsDestruction(T))
    return;
  emit(Opcode::Call, {}, {Address}, destructorOf(T));
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  if (Class && Class->isAnyDestructorNoReturn())
    emit(Opcode::Stop);
}

void BodyBuilder::destroyElements(Reg First, Reg Count, QualType T) {
  if (Builder.needsDestruction(T))
    countUpTo(Count, [&](Reg Index) { destroy(offset(First, Index), T); });
}

/// Destroys an object that may be of a class derived from \p T, and frees it.
void BodyBuilder::deleteObject(Reg Pointer, QualType T) {
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition()) {
    emit(Opcode::Release, {}, {Pointer});
    return;
  }
  const CXXDestructorDecl *Destructor = Class->getDestructor();
  if (Destructor && Destructor->isVirtual() && !Class->isEffectivelyFinal())
    emit(Opcode::CallVirtual, {},
         {load(field(Pointer, virtualSlot(Destructor))), Pointer},
         Builder.function(Destructor));
  else
    destroy(Pointer, T);
  const auto Own = methodsNamed(
      Class, Context.DeclarationNames.getCXXOperatorName(OO_Delete));
  if (!Own.empty())
    callWith(Own.front(), std::nullopt, Operand{{Context.VoidPtrTy}, Pointer});
  else
    emit(Opcode::Release, {}, {Pointer});
}

} // namespace hiptidy::lower
