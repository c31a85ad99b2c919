#include "checks/lower/BodyBuilder.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/xxhash.h"

using namespace clang;
using namespace llvm;

namespace hiptidy::lower {

using ir::Reg;

/// Deeper expressions are unknown, which bounds the use of the stack.
static constexpr unsigned MaxNesting = 1000;

Reg BodyBuilder::expression(const Expr *E) {
  const SaveAndRestore Depth(Nesting, Nesting + 1);
  if (Nesting > MaxNesting) {
    if (!F.IsSystem)
      Builder.omit(ir::Omission::CompileError,
                   Current ? Current->getLocation() : E->getBeginLoc(),
                   "'" + F.Name +
                       "' was not analysed in full: an expression is nested "
                       "more deeply than the limit of " +
                       Twine(MaxNesting));
    return unknown(E->isGLValue() ? ir::Type() : typeOf(E));
  }
  // A default argument has no location, and takes that of its call.
  const ir::Position Own =
      F.IsSystem ? ir::Position() : Builder.position(E->getExprLoc());
  const SaveAndRestore At(Here, Own ? Own : Here);
  if (F.IsSystem)
    return dispatch(E);
  if (!IsRecovering)
    findBound(E);
  return markBound(labelUse(dispatch(E), E), E);
}

Reg BodyBuilder::value(const Expr *E) {
  if (E->isPRValue())
    return expression(E);
  const Reg Address = expression(E);
  const ir::Position Own =
      F.IsSystem ? ir::Position() : Builder.position(E->getBeginLoc());
  const SaveAndRestore At(Here, Own ? Own : Here);
  return E->getType()->isFunctionType() ? Address : load(Address, typeOf(E));
}

Reg BodyBuilder::address(const Expr *E) {
  return E->isGLValue() ? expression(E) : spill(expression(E), typeOf(E));
}

std::optional<Reg> BodyBuilder::fold(const Expr *E) {
  Expr::EvalResult Result;
  if (!typeOf(E).isInteger() || E->isValueDependent() ||
      !E->EvaluateAsInt(Result, Context))
    return std::nullopt;
  return markSizeOf(
      constant(Result.Val.getInt().extOrTrunc(64).getSExtValue(), typeOf(E)),
      E);
}

Reg BodyBuilder::unmodelled(const Expr *E) {
  if (std::optional<Reg> Folded = E->isPRValue() ? fold(E) : std::nullopt)
    return *Folded;
  SmallVector<Reg> Inputs;
  // The operands of these are not evaluated.
  if (!isa<UnaryExprOrTypeTraitExpr, CXXTypeidExpr, CXXNoexceptExpr,
           PseudoObjectExpr, CoroutineSuspendExpr>(E))
    for (const Stmt *Child : E->children())
      if (const auto *Operand = dyn_cast_if_present<Expr>(Child))
        Inputs.push_back(expression(Operand));
  return unknown(E->isGLValue() ? ir::Type() : typeOf(E), Inputs);
}

Reg BodyBuilder::thisPointer() {
  if (Aggregate)
    return *Aggregate;
  if (!F.IsMethod)
    return unknown();
  const Reg Self = load(emit(Opcode::Local));
  if (!CapturedThis)
    return Self;
  const Reg Captured = member(Self, CapturedThis);
  return CapturedThis->getType()->isPointerType() ? load(Captured) : Captured;
}

Reg BodyBuilder::member(Reg Object, const FieldDecl *Field) {
  // A std::array is laid out as the array that it holds.
  return Field->isAnonymousStructOrUnion() ||
                 modelOf(dyn_cast<CXXRecordDecl>(Field->getParent())) ==
                     Model::Array
             ? Object
             : field(Object, Builder.memberName(Field));
}

Reg BodyBuilder::variable(const ValueDecl *D) {
  QualType Stored = D->getType();
  const auto *Variable = dyn_cast<VarDecl>(D);
  Reg Address = 0;
  if (auto Slot = Slots.find(D); Slot != Slots.end()) {
    Address = emit(Opcode::Local, {}, {}, Slot->second);
  } else if (const FieldDecl *Capture = Captures.lookup(D)) {
    Address = member(load(emit(Opcode::Local)), Capture);
    Stored = Capture->getType();
  } else if (const auto *Binding = dyn_cast<BindingDecl>(D);
             Binding && Binding->getBinding()) {
    return expression(Binding->getBinding());
  } else if (Variable && Variable->hasGlobalStorage()) {
    Address = emit(Opcode::Global, {}, {}, Builder.global(Variable));
    Address = markSymbol(Address, Variable);
  } else if (Variable && Variable->hasInit() && !isa<ParmVarDecl>(D) &&
             Variable->isUsableInConstantExpressions(Context)) {
    // A lambda need not capture a constant.
    Address = temporary(identifier(D));
    initializeAs(Address, Variable, Variable->getInit());
  } else {
    return unknown();
  }
  return Stored->isReferenceType() ? load(Address) : Address;
}

Reg BodyBuilder::reference(const DeclRefExpr *E) {
  if (const auto *Function = dyn_cast<FunctionDecl>(E->getDecl()))
    return emit(Opcode::FunctionAddress, {}, {},
                Builder.function(Function, Here));
  if (const auto *Enumerator = dyn_cast<EnumConstantDecl>(E->getDecl()))
    Builder.noteEnumerator(Enumerator);
  return E->isPRValue() ? unmodelled(E) : variable(E->getDecl());
}

Reg BodyBuilder::memberAccess(const MemberExpr *E) {
  const Reg Object = E->isArrow() ? value(E->getBase()) : address(E->getBase());
  const auto *Field = dyn_cast<FieldDecl>(E->getMemberDecl());
  if (!Field)
    return E->isPRValue() ? fold(E).value_or(unknown(typeOf(E)))
                          : variable(E->getMemberDecl());
  const RecordDecl *Record = Field->getParent();
  if (identifier(Record).starts_with("hipDeviceProp_t") && isHipDecl(Record))
    return emit(Opcode::DeviceProperty, {}, {Object},
                Builder.name(identifier(Field)));
  const Reg Address = member(Object, Field);
  return Field->getType()->isReferenceType() || E->isPRValue()
             ? load(Address, Builder.type(Field->getType()))
             : Address;
}

Reg BodyBuilder::convert(Reg Value, QualType From, QualType To) {
  const ir::Type Source = Builder.type(From), Target = Builder.type(To);
  if (From->isFloatingType() != To->isFloatingType())
    return unknown(Target, {Value});
  if (To->isBooleanType() && !From->isBooleanType())
    return isZero(isZero(Value));
  if (!Target.isInteger() || Source == Target)
    return Value;
  return Source.isInteger() ? emit(Opcode::Cast, Target, {Value})
                            : unknown(Target, {Value});
}

/// Integer division written in floating point: ceil(float(n) / 256).
std::optional<Reg> BodyBuilder::roundedQuotient(const Expr *E) {
  E = E->IgnoreParenImpCasts();
  const auto *Call = dyn_cast<CallExpr>(E);
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  if (!Callee || !isSystem(Callee) || Call->getNumArgs() != 1 ||
      !is_contained({"ceil", "ceilf"}, identifier(Callee)))
    return std::nullopt;
  const Expr *Rounded = Call->getArg(0)->IgnoreParenCasts();
  if (Rounded->getType()->isIntegerType())
    return value(Rounded);
  const auto *Quotient = dyn_cast<BinaryOperator>(Rounded);
  if (!Quotient || Quotient->getOpcode() != BO_Div ||
      !Quotient->getType()->isFloatingType())
    return std::nullopt;

  auto Whole = [&](const Expr *Operand) -> std::optional<Reg> {
    Operand = Operand->IgnoreParenCasts();
    if (Operand->getType()->isIntegerType() &&
        !Operand->HasSideEffects(Context))
      return value(Operand);
    const auto *Literal = dyn_cast<FloatingLiteral>(Operand);
    if (Literal && Literal->getValue().isInteger() &&
        Literal->getValueAsApproximateDouble() < INT32_MAX)
      return constant(int64_t(Literal->getValueAsApproximateDouble()));
    return std::nullopt;
  };
  const std::optional<Reg> Total = Whole(Quotient->getLHS());
  const std::optional<Reg> Each = Whole(Quotient->getRHS());
  if (!Total || !Each)
    return std::nullopt;
  const Reg Slack = binary(BinaryOp::Sub, ir::Int64, *Each, constant(1));
  return binary(BinaryOp::Div, ir::Int64,
                binary(BinaryOp::Add, ir::Int64, *Total, Slack), *Each);
}

/// Whether \p E is a member or an element of a template argument of class type.
static bool isPartOfTemplateArgument(const Expr *E) {
  E = E->IgnoreParenImpCasts();
  if (const auto *Member = dyn_cast<MemberExpr>(E))
    return isPartOfTemplateArgument(Member->getBase());
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E))
    return isPartOfTemplateArgument(Element->getBase());
  if (const auto *Call = dyn_cast<CXXOperatorCallExpr>(E))
    return isPartOfTemplateArgument(Call->getArg(0));
  if (const auto *Call = dyn_cast<CXXMemberCallExpr>(E))
    return isPartOfTemplateArgument(Call->getCallee());
  const auto *Use = dyn_cast<DeclRefExpr>(E);
  return Use && isa<TemplateParamObjectDecl>(Use->getDecl());
}

Reg BodyBuilder::conversion(const CastExpr *E) {
  const Expr *Operand = E->getSubExpr();
  switch (E->getCastKind()) {
  case CK_LValueToRValue:
    if (const auto *Use = dyn_cast<DeclRefExpr>(Operand->IgnoreParens());
        Use && Use->isNonOdrUse() && !Slots.contains(Use->getDecl()))
      if (std::optional<Reg> Folded = fold(E))
        return *Folded;
    if (isPartOfTemplateArgument(Operand))
      if (std::optional<Reg> Folded = fold(E))
        return *Folded;
    return value(Operand);
  case CK_ArrayToPointerDecay: {
    // A literal, or a reference to one, is a number that stands for its text.
    const Decl *Named = Operand->IgnoreParens()->getReferencedDeclOfCallee();
    const bool IsVariable = isa_and_present<ValueDecl>(Named) &&
                            cast<ValueDecl>(Named)->getType()->isArrayType();
    const Reg Array = address(Operand);
    return isText(Operand->getType()) && !IsVariable
               ? Array
               : decay(Array, Operand->getType());
  }
  case CK_LValueToRValueBitCast:
    if (!typeOf(Operand).isInteger() || !typeOf(E).isInteger())
      return unmodelled(E);
    return convert(value(Operand), Operand->getType(), E->getType());
  case CK_Dynamic:
    return E->isGLValue() || E->getType()->isVoidPointerType()
               ? expression(Operand)
               : dynamicCast(value(Operand), E->getType()->getPointeeType());
  case CK_NullToMemberPointer:
  case CK_NullToPointer:
    expression(Operand);
    return constant(0);
  case CK_FloatingToIntegral:
    if (std::optional<Reg> Quotient = roundedQuotient(Operand))
      return convert(*Quotient, Context.LongLongTy, E->getType());
    [[fallthrough]];
  case CK_IntegralCast:
  case CK_IntegralToBoolean:
  case CK_IntegralToFloating:
  case CK_PointerToBoolean:
  case CK_MemberPointerToBoolean:
  case CK_PointerToIntegral:
  case CK_FloatingToBoolean:
    return convert(value(Operand), Operand->getType(), E->getType());
  case CK_BitCast:
    return markScalar(expression(Operand), Operand);
  case CK_NoOp:
  case CK_LValueBitCast:
  case CK_ToVoid:
  case CK_BaseToDerived:
  case CK_BaseToDerivedMemberPointer:
  case CK_DerivedToBaseMemberPointer:
  case CK_AtomicToNonAtomic:
  case CK_NonAtomicToAtomic:
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
  case CK_FunctionToPointerDecay:
  case CK_IntegralToPointer:
  case CK_ConstructorConversion:
  case CK_UserDefinedConversion:
  case CK_FloatingCast:
    return expression(Operand);
  default:
    return unmodelled(E);
  }
}

Reg BodyBuilder::compare(BinaryOperatorKind Op, Reg Left, Reg Right) {
  if (Op == BO_GT || Op == BO_LE)
    std::swap(Left, Right);
  const Reg Result = binary(BinaryOperator::isEqualityOp(Op) ? BinaryOp::Equal
                                                             : BinaryOp::Less,
                            ir::Bool, Left, Right);
  return Op == BO_NE || Op == BO_LE || Op == BO_GE ? isZero(Result) : Result;
}

/// The ordering classes hold -1, 0 or 1 in their only member.
Reg BodyBuilder::threeWay(QualType Ordering, Reg Left, Reg Right) {
  const RecordDecl *Class = Ordering->getAsRecordDecl();
  if (!Class || !hasSingleElement(Class->fields()))
    return unknown({}, {Left, Right});
  const ir::Type Ty = Builder.type(Class->field_begin()->getType());
  const Reg Result = spill(constant(0));
  store(member(Result, *Class->field_begin()),
        select(compare(BO_LT, Left, Right), constant(-1),
               compare(BO_LT, Right, Left), Ty),
        Ty);
  return load(Result);
}

/// A number that is neither null nor a size, and differs from text to text.
static int64_t numberFor(StringRef Text) {
  return int64_t(xxh3_64bits(Text) >> 2 | uint64_t(1) << 62);
}

Reg BodyBuilder::stringLiteral(const clang::StringLiteral *E) {
  if (E->isPRValue() || !isText(E->getType()))
    return unknown();
  if (E->getBytes().starts_with("gfx"))
    return emit(Opcode::ArchitectureTest, ir::Int64, {},
                Builder.name(E->getBytes()));
  return constant(numberFor(E->getBytes()));
}

Reg BodyBuilder::arithmetic(BinaryOperatorKind Op, QualType Result, Reg Left,
                            Reg Right) {
  if (Result->isPointerType()) {
    if (Op == BO_Sub)
      Right = binary(BinaryOp::Sub, ir::Int64, constant(0), Right);
    return emit(Opcode::Offset, {}, {Left, Right},
                bytesOf(Result->getPointeeType()));
  }
  static constexpr std::pair<BinaryOperatorKind, BinaryOp> Operators[] = {
      {BO_Add, BinaryOp::Add}, {BO_Sub, BinaryOp::Sub}, {BO_Mul, BinaryOp::Mul},
      {BO_Div, BinaryOp::Div}, {BO_Rem, BinaryOp::Rem}, {BO_Shl, BinaryOp::Shl},
      {BO_Shr, BinaryOp::Shr}, {BO_And, BinaryOp::And}, {BO_Or, BinaryOp::Or},
      {BO_Xor, BinaryOp::Xor}};
  const ir::Type Ty = Builder.type(Result);
  for (const auto &[Written, Lowered] : Operators)
    if (Written == Op && Ty.isInteger())
      return binary(Lowered, Ty, Left, Right);
  return unknown(Ty, {Left, Right});
}

Reg BodyBuilder::unaryOperator(const UnaryOperator *E) {
  const Expr *Operand = E->getSubExpr();
  const QualType T = Operand->getType();
  if (E->isIncrementDecrementOp()) {
    const Reg Address = address(Operand);
    const Reg Old = load(Address, typeOf(Operand));
    const Reg New =
        arithmetic(E->isIncrementOp() ? BO_Add : BO_Sub, T, Old, constant(1));
    store(Address, New, typeOf(Operand));
    if (E->isGLValue())
      return Address;
    return E->isPostfix() ? Old : New;
  }
  if (const auto *Member = dyn_cast<DeclRefExpr>(Operand);
      Member && E->getOpcode() == UO_AddrOf &&
      E->getType()->isMemberPointerType())
    return memberPointer(Member->getDecl());
  switch (E->getOpcode()) {
  case UO_AddrOf:
  case UO_Deref:
  case UO_Plus:
  case UO_Extension:
    return expression(Operand);
  case UO_LNot:
    return isZero(value(Operand));
  case UO_Minus:
    return arithmetic(BO_Sub, T, constant(0), value(Operand));
  case UO_Not:
    return arithmetic(BO_Xor, T, constant(-1, typeOf(E)), value(Operand));
  default:
    return unmodelled(E);
  }
}

Reg BodyBuilder::binaryOperator(const BinaryOperator *E) {
  const Expr *Left = E->getLHS(), *Right = E->getRHS();
  const BinaryOperatorKind Op = E->getOpcode();
  if (E->isCommaOp()) {
    expression(Left);
    return expression(Right);
  }
  if (E->isLogicalOp()) {
    const Reg First = isZero(value(Left));
    const Reg Result = spill(constant(Op == BO_LOr), ir::Bool);
    ifThen(Op == BO_LOr ? First : isZero(First),
           [&] { store(Result, isZero(isZero(value(Right))), ir::Bool); });
    return load(Result, ir::Bool);
  }
  if (E->isAssignmentOp()) {
    Reg New = value(Right);
    const Reg Address = address(Left);
    if (const auto *Compound = dyn_cast<CompoundAssignOperator>(E)) {
      const QualType Common = Compound->getComputationResultType();
      const Reg Old = convert(load(Address, typeOf(Left)), Left->getType(),
                              Compound->getComputationLHSType());
      New = convert(arithmetic(BinaryOperator::getOpForCompoundAssignment(Op),
                               Common, Old, New),
                    Common, Left->getType());
    }
    if (const auto *Named =
            dyn_cast_if_present<NamedDecl>(Left->getReferencedDeclOfCallee());
        Named && typeOf(Left).isInteger())
      New = label(New, identifier(Named), E->getExprLoc());
    store(Address, New, typeOf(Left));
    return E->isGLValue() ? Address : New;
  }
  if (E->isPtrMemOp()) {
    const Reg Object = objectAddress(Left);
    const Reg Member = emit(Opcode::CallIfKnown, {}, {value(Right), Object});
    return E->isGLValue() ? Member : load(Member, typeOf(E));
  }

  Reg A = value(Left), B = value(Right);
  if (Op == BO_Cmp)
    return Left->getType()->isFloatingType() ? unknown({}, {A, B})
                                             : threeWay(E->getType(), A, B);
  if (E->isComparisonOp())
    return Left->getType()->isFloatingType() ? unknown(ir::Bool, {A, B})
                                             : compare(Op, A, B);
  if (Op == BO_Add && Right->getType()->isPointerType())
    std::swap(A, B);
  return arithmetic(Op, E->getType(), A, B);
}

Reg BodyBuilder::conditional(const AbstractConditionalOperator *E) {
  if (const auto *Elvis = dyn_cast<BinaryConditionalOperator>(E)) {
    const Reg Common = expression(Elvis->getCommon());
    Opaques[Elvis->getOpaqueValue()] = Common;
  }
  const ir::Type Ty = E->isGLValue() ? ir::Type() : typeOf(E);
  const Reg Result = temporary();
  auto Arm = [&](const Expr *Chosen) {
    const Reg Value = expression(Chosen);
    store(Result, Value, Ty);
  };
  ifThen(
      value(E->getCond()), [&] { Arm(E->getTrueExpr()); },
      [&] { Arm(E->getFalseExpr()); });
  return load(Result, Ty);
}

Reg BodyBuilder::statementExpression(const StmtExpr *E) {
  Reg Result = constant(0);
  scoped([&] {
    for (const Stmt *S : E->getSubStmt()->body()) {
      if (S == E->getSubStmt()->body_back() && isa<Expr>(S))
        Result = value(cast<Expr>(S));
      else
        statement(S);
    }
  });
  return Result;
}

Reg BodyBuilder::dispatch(const Expr *E) {
  if (const auto *Cast = dyn_cast<CastExpr>(E))
    return conversion(Cast);
  if (const auto *Call = dyn_cast<CallExpr>(E))
    return call(Call);
  if (const auto *Binary = dyn_cast<BinaryOperator>(E))
    return binaryOperator(Binary);
  if (const auto *Conditional = dyn_cast<AbstractConditionalOperator>(E))
    return conditional(Conditional);

  switch (E->getStmtClass()) {
  case Stmt::DeclRefExprClass:
    return reference(cast<DeclRefExpr>(E));
  case Stmt::MemberExprClass:
    return memberAccess(cast<MemberExpr>(E));
  case Stmt::UnaryOperatorClass:
    return unaryOperator(cast<UnaryOperator>(E));
  case Stmt::ArraySubscriptExprClass: {
    const auto *Subscript = cast<ArraySubscriptExpr>(E);
    if (!Subscript->getBase()->getType()->isPointerType())
      return unmodelled(E);
    const auto *Cast = dyn_cast<ImplicitCastExpr>(Subscript->getBase());
    const Reg Base = Cast && Cast->getCastKind() == CK_ArrayToPointerDecay &&
                             !isText(Cast->getSubExpr()->getType())
                         ? element(address(Cast->getSubExpr()), constant(0))
                         : value(Subscript->getBase());
    return emit(Opcode::Offset, {}, {Base, value(Subscript->getIdx())},
                bytesOf(E->getType()));
  }
  case Stmt::CXXThisExprClass:
    return thisPointer();
  case Stmt::CXXNullPtrLiteralExprClass:
  case Stmt::GNUNullExprClass:
  case Stmt::ImplicitValueInitExprClass:
  case Stmt::CXXScalarValueInitExprClass:
    return constant(0);
  case Stmt::ParenExprClass:
    return expression(cast<ParenExpr>(E)->getSubExpr());
  case Stmt::ConstantExprClass:
    if (std::optional<Reg> Folded = E->isPRValue() ? fold(E) : std::nullopt)
      return *Folded;
    [[fallthrough]];
  case Stmt::ExprWithCleanupsClass:
    return expression(cast<FullExpr>(E)->getSubExpr());
  case Stmt::SubstNonTypeTemplateParmExprClass:
    return expression(cast<SubstNonTypeTemplateParmExpr>(E)->getReplacement());
  case Stmt::CXXRewrittenBinaryOperatorClass:
    return expression(cast<CXXRewrittenBinaryOperator>(E)->getSemanticForm());
  case Stmt::CXXDefaultArgExprClass:
    return expression(cast<CXXDefaultArgExpr>(E)->getExpr());
  case Stmt::CXXDefaultInitExprClass:
    return expression(cast<CXXDefaultInitExpr>(E)->getExpr());
  case Stmt::OpaqueValueExprClass: {
    auto Known = Opaques.find(cast<OpaqueValueExpr>(E));
    return Known == Opaques.end() ? unknown() : Known->second;
  }
  case Stmt::StmtExprClass:
    return statementExpression(cast<StmtExpr>(E));
  case Stmt::CXXThrowExprClass:
    return throwExpression(cast<CXXThrowExpr>(E));
  case Stmt::StringLiteralClass:
    return stringLiteral(cast<clang::StringLiteral>(E));
  case Stmt::AtomicExprClass:
    return atomic(cast<AtomicExpr>(E));
  case Stmt::CXXTypeidExprClass: {
    const auto *Query = cast<CXXTypeidExpr>(E);
    if (!Query->isTypeOperand())
      return unknown();
    return constant(numberFor(
        Query->getTypeOperand(Context).getCanonicalType().getAsString()));
  }
  case Stmt::CXXNewExprClass:
    return allocate(cast<CXXNewExpr>(E));
  case Stmt::CXXDeleteExprClass: {
    const auto *Delete = cast<CXXDeleteExpr>(E);
    const Reg Pointer = value(Delete->getArgument());
    if (Delete->isArrayForm())
      return emit(Opcode::Release, {}, {Pointer});
    if (!Delete->getDestroyedType().isNull())
      ifThen(Pointer,
             [&] { deleteObject(Pointer, Delete->getDestroyedType()); });
    return Pointer;
  }
  case Stmt::MaterializeTemporaryExprClass:
    return materialize(cast<MaterializeTemporaryExpr>(E));
  case Stmt::CompoundLiteralExprClass: {
    const Expr *Init = cast<CompoundLiteralExpr>(E)->getInitializer();
    return E->isGLValue() ? address(Init) : value(Init);
  }
  case Stmt::InitListExprClass:
    if (cast<InitListExpr>(E)->isTransparent())
      return expression(cast<InitListExpr>(E)->getInit(0));
    [[fallthrough]];
  case Stmt::CXXConstructExprClass:
  case Stmt::CXXTemporaryObjectExprClass:
  case Stmt::CXXBindTemporaryExprClass:
  case Stmt::CXXParenListInitExprClass:
  case Stmt::CXXStdInitializerListExprClass:
  case Stmt::LambdaExprClass: {
    const Reg Object = spill(unknown());
    initialize(Object, E);
    if (isa<CXXBindTemporaryExpr>(E))
      destroyLater(Object, E->getType());
    return load(Object, typeOf(E));
  }
  default:
    return unmodelled(E);
  }
}

} // namespace hiptidy::lower
