// How objects begin and end. They are built in place, since a constructor may
// keep the address of a member.

#include "checks/lower/BodyBuilder.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using namespace llvm;

namespace hiptidy::lower {

using ir::Reg;

/// A longer array is a table of data, and its elements are unknown.
static constexpr unsigned MaxElements = 128;

void BodyBuilder::initializeAs(Reg Address, const ValueDecl *D,
                               const Expr *Init) {
  const ir::Type Ty = Builder.type(D->getType());
  if (D->getType()->isReferenceType())
    store(Address, address(Init));
  else if (Ty.isInteger())
    store(Address, label(value(Init), identifier(D), D->getLocation()), Ty);
  else
    initialize(Address, Init);
}

/// Skips the nodes that pass on the object made by their operand.
static const Expr *skipWrappers(const Expr *E) {
  while (true) {
    E = E->IgnoreParens();
    const auto *Cast = dyn_cast<CastExpr>(E);
    const auto *List = dyn_cast<InitListExpr>(E);
    const auto *Copy = dyn_cast<CXXConstructExpr>(E);
    if (const auto *Full = dyn_cast<ExprWithCleanups>(E))
      E = Full->getSubExpr();
    else if (const auto *Bind = dyn_cast<CXXBindTemporaryExpr>(E))
      E = Bind->getSubExpr();
    else if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(E))
      E = Default->getExpr();
    else if (Cast && Cast->isPRValue() &&
             is_contained({CK_NoOp, CK_ConstructorConversion},
                          Cast->getCastKind()))
      E = Cast->getSubExpr();
    else if (List && List->isTransparent())
      E = List->getInit(0);
    else if (Copy && Copy->isElidable() &&
             isa<MaterializeTemporaryExpr>(Copy->getArg(0)))
      E = cast<MaterializeTemporaryExpr>(Copy->getArg(0))->getSubExpr();
    else
      return E;
  }
}

void BodyBuilder::initialize(Reg Address, const Expr *Init) {
  Init = skipWrappers(Init);
  const QualType T = Init->getType();
  if (const auto *Construction = dyn_cast<CXXConstructExpr>(Init))
    return construct(Address, Construction);
  if (const auto *Lambda = dyn_cast<LambdaExpr>(Init))
    return initializeClosure(Address, Lambda);
  if (const auto *Loop = dyn_cast<ArrayInitLoopExpr>(Init))
    return store(Address, value(Loop->getCommonExpr()->getSourceExpr()));
  if (const auto *List = dyn_cast<CXXStdInitializerListExpr>(Init))
    return constructContainer(Address, T, {List->getSubExpr()});
  if (const auto *Choice = dyn_cast<ConditionalOperator>(Init);
      Choice && T->isRecordType() && Choice->isPRValue())
    return ifThen(
        value(Choice->getCond()),
        [&] { initialize(Address, Choice->getTrueExpr()); },
        [&] { initialize(Address, Choice->getFalseExpr()); });

  if (const auto *List = dyn_cast<InitListExpr>(Init)) {
    store(Address, constant(0), typeOf(Init));
    // The elements that are left out have a constructor to run.
    if (List->hasArrayFiller() &&
        !isa<ImplicitValueInitExpr>(List->getArrayFiller()) &&
        !T.isTrivialType(Context))
      store(Address, unknown());
    initializeAggregate(Address, T, List->inits(),
                        List->getInitializedFieldInUnion());
  } else if (const auto *List = dyn_cast<CXXParenListInitExpr>(Init)) {
    store(Address, constant(0));
    initializeAggregate(Address, T, List->getInitExprs(),
                        List->getInitializedFieldInUnion());
  } else if (isa<CXXInheritedCtorInitExpr>(Init)) {
    SmallVector<Reg> Operands = {Address};
    for (const ParmVarDecl *Parameter : Current->parameters())
      Operands.push_back(load(emit(Opcode::Local, {}, {}, Slots[Parameter]),
                              Builder.type(Parameter->getType())));
    emit(Opcode::Call, {}, Operands,
         Builder.function(
             cast<CXXInheritedCtorInitExpr>(Init)->getConstructor()));
  } else if (!isa<NoInitExpr>(Init)) {
    const Reg Value = value(Init);
    store(Address, Value, typeOf(Init));
  }
}

void BodyBuilder::initializeAggregate(Reg Address, QualType T, Arguments Inits,
                                      const FieldDecl *UnionMember) {
  // A base or an anonymous member shares its object, so it must not reset it.
  auto InitializePart = [&](const Expr *Init) {
    if (const auto *List = dyn_cast<InitListExpr>(Init))
      initializeAggregate(Address, Init->getType(), List->inits(),
                          List->getInitializedFieldInUnion());
    else if (!isa<ImplicitValueInitExpr>(Init))
      initialize(Address, Init);
  };
  if (Inits.empty())
    return;
  if (containerKind(T) == Container::Array)
    return InitializePart(Inits.front());
  if (T->isArrayType()) {
    if (Inits.size() > MaxElements)
      return store(Address, unknown());
    for (auto [Index, Init] : enumerate(Inits))
      initialize(element(Address, constant(Index)), Init);
    return;
  }
  const RecordDecl *Record = T->getAsRecordDecl();
  if (!Record)
    return store(Address, unknown());

  if (const auto *Class = dyn_cast<CXXRecordDecl>(Record))
    for (unsigned I = 0; I < Class->getNumBases() && !Inits.empty(); ++I) {
      InitializePart(Inits.front());
      Inits = Inits.drop_front();
    }
  for (const FieldDecl *Field : Record->fields()) {
    if (Inits.empty())
      break;
    if (Field->isUnnamedBitField() ||
        (Record->isUnion() && Field != UnionMember))
      continue;
    const Expr *Init = Inits.front();
    Inits = Inits.drop_front();
    const SaveAndRestore Self(
        Aggregate, isa<CXXDefaultInitExpr>(Init) ? Address : Aggregate);
    if (Field->isAnonymousStructOrUnion())
      InitializePart(Init);
    else if (!isa<ImplicitValueInitExpr>(Init))
      initializeAs(member(Address, Field), Field, Init);
  }
}

void BodyBuilder::initializeClosure(Reg Address, const LambdaExpr *E) {
  store(Address, constant(0));
  for (auto [Field, Init] :
       zip(E->getLambdaClass()->fields(), E->capture_inits()))
    if (Init)
      initializeAs(member(Address, Field), Field, Init);
  if (!E->isGenericLambda())
    store(field(Address, ir::CallMember),
          emit(Opcode::FunctionAddress, {}, {},
               Builder.function(E->getCallOperator())));
}

void BodyBuilder::construct(Reg Address, const CXXConstructExpr *E) {
  const CXXConstructorDecl *Constructor = E->getConstructor();
  const QualType T = E->getType();
  const Arguments Args(E->getArgs(), E->getNumArgs());
  const bool IsBase = E->getConstructionKind() != CXXConstructionKind::Complete;
  if (IsBase && Constructor->getParent()->isEmpty() && Constructor->isTrivial())
    return;
  if (E->requiresZeroInitialization() && !IsBase)
    store(Address, constant(0));
  if (Constructor->isTrivial() && Args.empty())
    return;

  if (const ConstantArrayType *Array = Context.getAsConstantArrayType(T)) {
    const uint64_t Size = Array->getSize().getZExtValue();
    if (isInStandardLibrary(Constructor))
      return store(Address, constant(0));
    if (Size > MaxElements || Array->getElementType()->isArrayType())
      return store(Address, unknown());
    for (uint64_t Index = 0; Index < Size; ++Index)
      constructFrom(element(Address, constant(Index)), Array->getElementType(),
                    Args);
    return;
  }
  if (containerKind(T) != Container::None)
    return constructContainer(Address, T, Args);
  if (Constructor->isTrivial())
    return store(Address, value(Args.front()));
  if (isInStandardLibrary(Constructor) &&
      identifier(Constructor->getParent()) == "once_flag")
    return store(Address, constant(0));

  SmallVector<Reg> Operands = {Address};
  appendArguments(Operands, Args);
  emit(Opcode::Call, {}, Operands, Builder.function(Constructor));
}

/// What `emplace` does: the constructor is chosen inside the library, so this
/// takes the only one that has as many parameters as there are arguments.
void BodyBuilder::constructFrom(Reg Address, QualType T, Arguments Args) {
  const bool IsCopy =
      Args.size() == 1 && Context.hasSameUnqualifiedType(Args[0]->getType(), T);
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  if (containerKind(Class) != Container::None)
    return constructContainer(Address, T, Args);
  if (IsCopy || (!Class && Args.size() == 1))
    return store(Address, convert(value(Args[0]), Args[0]->getType(), T),
                 Builder.type(T));
  if (!Class)
    return store(Address, constant(0), Builder.type(T));
  Builder.Instantiate(Class);
  if (!Class->hasDefinition())
    return store(Address, unknown());

  if (Class->isAggregate() ||
      (isInStandardLibrary(Class) && identifier(Class) == "pair")) {
    store(Address, Class->hasInClassInitializer() ? unknown() : constant(0));
    for (auto [Field, Arg] : zip(Class->fields(), Args))
      constructFrom(member(Address, Field), Field->getType(), {Arg});
    return;
  }

  SmallVector<const CXXConstructorDecl *> Candidates;
  copy_if(Class->ctors(), std::back_inserter(Candidates),
          [&](const CXXConstructorDecl *D) {
            return !D->isCopyOrMoveConstructor() && !D->isDeleted() &&
                   D->getMinRequiredArguments() <= Args.size() &&
                   Args.size() <= D->getNumParams();
          });
  SmallVector<Reg> Operands = {Address};
  if (Candidates.size() != 1) {
    appendArguments(Operands, Args);
    return store(Address, unknown({}, Operands));
  }
  for (auto [Index, Parameter] : enumerate(Candidates[0]->parameters())) {
    const QualType Wanted = Parameter->getType().getNonReferenceType();
    const bool IsReference = Parameter->getType()->isReferenceType();
    Reg Argument = spill(unknown());
    if (Index >= Args.size()) {
      if (!Parameter->hasUninstantiatedDefaultArg())
        Argument = address(Parameter->getDefaultArg());
    } else if (Context.hasSameUnqualifiedType(Args[Index]->getType(), Wanted)) {
      Argument = address(Args[Index]);
    } else {
      constructFrom(Argument, Wanted, {Args[Index]});
    }
    Operands.push_back(IsReference ? Argument
                                   : load(Argument, Builder.type(Wanted)));
  }
  emit(Opcode::Call, {}, Operands, Builder.function(Candidates[0]));
}

void BodyBuilder::constructorPrologue(const CXXConstructorDecl *D) {
  for (const CXXCtorInitializer *Init : D->inits()) {
    const ir::Position Own = Builder.position(Init->getSourceLocation());
    const SaveAndRestore At(Here, Own ? Own : Here);
    scoped([&] {
      if (const FieldDecl *Field = Init->getAnyMember())
        initializeAs(member(thisPointer(), Field), Field, Init->getInit());
      else
        initialize(thisPointer(), Init->getInit());
    });
  }
  if (!D->getParent()->isPolymorphic())
    return;
  // An object carries its own table of virtual functions.
  for (const CXXMethodDecl *Method : D->getParent()->methods())
    if (Method->isVirtual() && !Method->isPureVirtual() &&
        !isa<CXXDestructorDecl>(Method))
      store(field(thisPointer(), virtualSlot(Method)),
            emit(Opcode::FunctionAddress, {}, {}, Builder.function(Method)));
}

Reg BodyBuilder::materialize(const MaterializeTemporaryExpr *E) {
  const bool IsScalar = E->getType()->isScalarType();
  Reg Object = 0;
  if (E->getStorageDuration() == SD_Static)
    Object = emit(Opcode::Allocate);
  else
    Object = IsScalar ? temporary() : spill(unknown());
  initialize(Object, E->getSubExpr());
  if (!E->getExtendingDecl())
    destroyLater(Object, E->getType());
  else if (E->getStorageDuration() == SD_Automatic)
    Extended.push_back({Object, E->getType()});
  return Object;
}

Reg BodyBuilder::allocate(const CXXNewExpr *E) {
  const bool InPlace = E->getNumPlacementArgs() == 1 &&
                       E->getPlacementArg(0)->getType()->isPointerType();
  const Reg Object =
      InPlace ? value(E->getPlacementArg(0)) : emit(Opcode::Allocate);
  if (E->isArray())
    return InPlace ? Object : element(Object, constant(0));
  if (E->hasInitializer())
    initialize(Object, E->getInitializer());
  return Object;
}

void BodyBuilder::destroyLater(Reg Address, QualType T) {
  if (T.isDestructedType())
    Cleanups.push_back({Address, T});
}

void BodyBuilder::destroy(Reg Address, QualType T) {
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition() || Class->hasTrivialDestructor())
    return;
  if (isInStandardLibrary(Class))
    destroyContainer(Address, T);
  else if (const CXXDestructorDecl *Destructor = Class->getDestructor())
    emit(Opcode::Call, {}, {Address}, Builder.function(Destructor));
}

} // namespace hiptidy::lower
