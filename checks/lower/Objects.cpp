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
    return constructView(Address, T, operand(List->getSubExpr()));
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
    SmallVector<Reg> Passed = {Address};
    for (unsigned Index = 1; Index < F.Parameters.size(); ++Index)
      Passed.push_back(parameter(Index));
    callFunction(cast<CXXInheritedCtorInitExpr>(Init)->getConstructor(), {},
                 Passed);
  } else if (!isa<NoInitExpr>(Init)) {
    const Reg Value = value(Init);
    store(Address, Value, typeOf(Init));
  }
}

/// A base or an anonymous member shares its object, so it must not reset it.
void BodyBuilder::initializeBase(Reg Address, const Expr *Init) {
  Init = skipWrappers(Init);
  const QualType T = Init->getType();
  const auto *Construction = dyn_cast<CXXConstructExpr>(Init);
  if (const auto *List = dyn_cast<InitListExpr>(Init)) {
    if (T->isRecordType())
      copyMembers(Address, std::nullopt, T);
    initializeAggregate(Address, T, List->inits(),
                        List->getInitializedFieldInUnion());
  } else if (!T->isRecordType() || isa<CXXInheritedCtorInitExpr>(Init) ||
             modelOf(T) != Model::None) {
    initialize(Address, Init);
  } else if (Construction && !(Construction->getConstructor()->isTrivial() &&
                               Construction->getNumArgs())) {
    if (Construction->requiresZeroInitialization())
      copyMembers(Address, std::nullopt, T);
    runConstructor(Address, Construction);
  } else {
    const Reg Whole = spill(unknown());
    initialize(Whole, Init);
    copyMembers(Address, Whole, T);
  }
}

void BodyBuilder::initializeAggregate(Reg Address, QualType T, Arguments Inits,
                                      const FieldDecl *UnionMember) {
  if (Inits.empty())
    return;
  if (modelOf(T) == Model::Array)
    return initializeBase(Address, Inits.front());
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
      initializeBase(Address, Inits.front());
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
      initializeBase(Address, Init);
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

static bool hasGenericCallable(const CXXConstructorDecl *D) {
  const CXXRecordDecl *Class = D->param_empty() ? nullptr
                                                : D->getParamDecl(0)
                                                      ->getType()
                                                      .getNonReferenceType()
                                                      ->getAsCXXRecordDecl();
  return Class && (!Class->isLambda() || Class->isGenericLambda());
}

void BodyBuilder::construct(Reg Address, const CXXConstructExpr *E) {
  const CXXConstructorDecl *Constructor = E->getConstructor();
  const QualType T = E->getType();
  if (E->requiresZeroInitialization())
    store(Address, constant(0));
  if (Constructor->isTrivial()) {
    if (E->getNumArgs())
      store(Address, value(E->getArg(0)));
  } else if (const auto *Array = Context.getAsConstantArrayType(T)) {
    const uint64_t Size = Array->getSize().getZExtValue();
    if (isInStandardLibrary(Constructor))
      return store(Address, constant(0));
    if (Size > MaxElements || Array->getElementType()->isArrayType())
      return store(Address, unknown());
    countUpTo(constant(Size),
              [&](Reg Index) { runConstructor(element(Address, Index), E); });
  } else if (modelOf(T) != Model::None && modelOf(T) != Model::Array) {
    // The constructor's body chooses the specialization of a generic callable.
    if (modelOf(T) == Model::Thread && hasGenericCallable(Constructor))
      Builder.Instantiate(Constructor);
    constructModel(Address, T, operands({E->getArgs(), E->getNumArgs()}));
  } else if (isLibraryClass(T, "once_flag")) {
    store(Address, constant(0));
  } else {
    runConstructor(Address, E);
  }
}

void BodyBuilder::runConstructor(Reg Address, const CXXConstructExpr *E) {
  if (E->getConstructor()->isTrivial())
    return;
  SmallVector<Reg> Passed = {Address};
  appendArguments(Passed, {E->getArgs(), E->getNumArgs()});
  callFunction(E->getConstructor(), {}, Passed);
}

void BodyBuilder::constructorPrologue(const CXXConstructorDecl *D) {
  for (const CXXCtorInitializer *Init : D->inits()) {
    const ir::Position Own = Builder.position(Init->getSourceLocation());
    const SaveAndRestore At(Here, Own ? Own : Here);
    scoped([&] {
      if (const FieldDecl *Field = Init->getAnyMember())
        initializeAs(member(thisPointer(), Field), Field, Init->getInit());
      else
        initializeBase(thisPointer(), Init->getInit());
    });
  }
  if (!D->getParent()->isPolymorphic())
    return;
  // An object carries its own type and table of virtual functions.
  const QualType Class = D->getFunctionObjectParameterType();
  setDynamicType(thisPointer(), Class);
  for (const CXXMethodDecl *Method : D->getParent()->methods())
    if (Method->isVirtual() && !Method->isPureVirtual())
      store(field(thisPointer(), virtualSlot(Method)),
            functionAddress(isa<CXXDestructorDecl>(Method)
                                ? destructorOf(Class)
                                : Builder.function(Method)));
}

/// The member that has a flag for an object's class and for each of its bases.
static constexpr llvm::StringLiteral DynamicType = "_Type";

static std::string typeFlag(QualType T) {
  return "_Is " + T.getCanonicalType().getUnqualifiedType().getAsString();
}

void BodyBuilder::setDynamicType(Reg Object, QualType T) {
  const Reg Flags = spill(constant(0));
  SmallVector<QualType> Work = {T};
  while (!Work.empty()) {
    const QualType Next = Work.pop_back_val();
    store(field(Flags, typeFlag(Next)), constant(1), ir::Bool);
    if (const CXXRecordDecl *Class = Next->getAsCXXRecordDecl())
      for (const CXXBaseSpecifier &Base : Class->bases())
        Work.push_back(Base.getType());
  }
  store(field(Object, DynamicType), load(Flags));
}

Reg BodyBuilder::hasDynamicType(Reg Object, QualType T) {
  return load(field(field(Object, DynamicType), typeFlag(T)), ir::Bool);
}

Reg BodyBuilder::dynamicCast(Reg Pointer, QualType To) {
  return select(binary(BinaryOp::And, ir::Bool, isZero(isZero(Pointer)),
                       hasDynamicType(Pointer, To)),
                Pointer, constant(0));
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
    Extended.push_back({.Address = Object, .Ty = E->getType()});
  return Object;
}

Reg BodyBuilder::allocate(const CXXNewExpr *E) {
  const bool InPlace = E->getNumPlacementArgs() == 1 &&
                       E->getPlacementArg(0)->getType()->isPointerType();
  const FunctionDecl *Allocator = E->getOperatorNew();
  const bool IsUsers =
      Allocator && !isSystem(Allocator) && !Allocator->isImplicit();
  if (!InPlace && IsUsers)
    callWith(Allocator, std::nullopt, {});
  const Reg Object = InPlace ? value(E->getPlacementArg(0))
                             : emit(Opcode::Allocate, {}, {}, IsUsers);
  if (const std::optional<const Expr *> Count = E->getArraySize();
      Count && !InPlace)
    return markExtent(element(Object, constant(0)), value(*Count),
                      E->getAllocatedType());
  if (E->isArray())
    return InPlace ? Object : element(Object, constant(0));
  if (E->hasInitializer())
    initialize(Object, E->getInitializer());
  return Object;
}

} // namespace hiptidy::lower
