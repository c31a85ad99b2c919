// Lowers one function body. The comments in the class name the file of each
// part.

#ifndef HIP_TIDY_CHECKS_LOWER_BODYBUILDER_H
#define HIP_TIDY_CHECKS_LOWER_BODYBUILDER_H

#include "checks/lower/Library.h"
#include "checks/lower/Overloads.h"
#include "checks/lower/ProgramBuilder.h"
#include "checks/lower/Recognise.h"
#include "checks/lower/Syntax.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringSet.h"

namespace hiptidy::lower {

/// Whether a static local is a constant, and so needs no first-pass test.
bool hasFixedValue(const clang::VarDecl *D);

/// The member in which an object holds its overrider of a virtual function.
std::string virtualSlot(const clang::CXXMethodDecl *Method);

/// Whether \p T is an array of constant characters, as a string literal is.
inline bool isText(clang::QualType T) {
  return T->isArrayType() && T.isConstQualified() &&
         T->getPointeeOrArrayElementType()->isCharType();
}

/// Whether \p T is a string of C or of C++.
inline bool isString(clang::QualType T) {
  return modelOf(T) == Model::String || isText(T) ||
         (T->isPointerType() && T->getPointeeType()->isCharType());
}

/// The declaration of a function that lowering makes up, which takes addresses.
ir::Function prototype(llvm::StringRef Name, unsigned Parameters);

/// Whether a body with compile errors can be lowered around them.
bool canRecover(const clang::FunctionDecl *D);

class BodyBuilder {
public:
  BodyBuilder(ProgramBuilder &Builder, ir::Function &F)
      : Builder(Builder), Context(Builder.Context), F(F) {}

  void lowerFunction(const clang::FunctionDecl *D, bool HasErrors = false);
  void lowerInitializer(const clang::VarDecl *D);
  /// Ends the body and resolves its labels.
  void finish();

private:
  using Reg = ir::Reg;
  using Opcode = ir::Opcode;
  using BinaryOp = ir::BinaryOp;
  using Expr = clang::Expr;
  using QualType = clang::QualType;
  using Arguments = llvm::ArrayRef<const Expr *>;
  using Action = llvm::function_ref<void()>;
  /// An index into Labels.
  using Label = unsigned;

  /// An expression that has been evaluated.
  struct Operand : ArgumentType {
    Reg R;
    /// Whether R is the address of the value, not the value itself.
    bool IsAddress = false;
  };
  using Operands = llvm::ArrayRef<Operand>;
  static Operand objectAt(Reg Address, QualType T, bool IsMovable = false) {
    return {{T, IsMovable}, Address, true};
  }

  /// Consecutive elements.
  struct Span {
    Reg First, Count;
    QualType Element;
  };

  /// A call of a member of a class that has a model.
  struct MethodCall {
    Reg Self = 0;
    QualType Class;
    /// An operator goes by its spelling, and a conversion by "conversion".
    llvm::StringRef Name;
    Operands Args;
    const Expr *Result;

    bool is(std::initializer_list<llvm::StringRef> Names) const {
      return llvm::is_contained(Names, Name);
    }
  };

  /// What must be done when a scope is left. One without a type or a function
  /// stands for the handlers of a try block.
  struct Cleanup {
    Reg Address = 0;
    QualType Ty;
    /// From the attribute `cleanup`.
    const clang::FunctionDecl *Function = nullptr;
    std::optional<Label> Pad;

    bool isTry() const { return Ty.isNull() && !Function; }
  };

  // Instructions.
  Reg emit(Opcode Op, ir::Type Ty = {}, llvm::ArrayRef<Reg> Inputs = {},
           int64_t Immediate = 0) {
    F.Body.push_back(
        {Op, Ty, Immediate, llvm::SmallVector<Reg, 2>(Inputs), Here});
    return F.Body.size() - 1;
  }
  Reg constant(int64_t Bits, ir::Type Ty = ir::Int64) {
    return emit(Opcode::Constant, Ty, {}, Bits);
  }
  Reg unknown(ir::Type Ty = {}, llvm::ArrayRef<Reg> From = {}) {
    return emit(Opcode::Unknown, Ty, From);
  }
  Reg binary(BinaryOp Op, ir::Type Ty, Reg Left, Reg Right) {
    return emit(Opcode::Binary, Ty, {Left, Right}, int64_t(Op));
  }
  Reg isZero(Reg Value) {
    return binary(BinaryOp::Equal, ir::Bool, Value, constant(0));
  }
  Reg plus(Reg Left, Reg Right) {
    return binary(BinaryOp::Add, ir::Int64, Left, Right);
  }
  Reg plus(Reg Left, int Amount) { return plus(Left, constant(Amount)); }
  Reg minus(Reg Left, Reg Right) {
    return binary(BinaryOp::Sub, ir::Int64, Left, Right);
  }
  Reg offset(Reg Pointer, Reg Count) {
    return emit(Opcode::Offset, {}, {Pointer, Count});
  }
  Reg functionAddress(ir::FunctionId Id) {
    return emit(Opcode::FunctionAddress, {}, {}, Id);
  }
  Reg parameter(unsigned Index) {
    return load(emit(Opcode::Local, {}, {}, Index), F.Parameters[Index].Ty);
  }
  Reg field(Reg Object, llvm::StringRef Name) {
    return emit(Opcode::Field, {}, {Object}, Builder.name(Name));
  }
  Reg element(Reg Array, Reg Index) {
    return emit(Opcode::Element, {}, {Array, Index});
  }
  Reg load(Reg Address, ir::Type Ty = {}) {
    return emit(Opcode::Load, Ty, {Address});
  }
  void store(Reg Address, Reg Value, ir::Type Ty = {}) {
    emit(Opcode::Store, Ty, {Address, Value});
  }
  Reg temporary(llvm::StringRef Name = "") {
    F.Locals.emplace_back(Name);
    return emit(Opcode::Local, {}, {}, F.Locals.size() - 1);
  }
  /// The address of a new temporary that holds \p Value.
  Reg spill(Reg Value, ir::Type Ty = {}) {
    const Reg Address = temporary();
    store(Address, Value, Ty);
    return Address;
  }
  ir::Type typeOf(const Expr *E) const { return Builder.type(E->getType()); }

  // Control flow.
  Label newLabel();
  void place(Label L);
  void jump(Label L) { emit(Opcode::Jump, {}, {}, L); }
  void ifThen(Reg Condition, Action Then, Action Else = nullptr);
  Reg select(Reg Condition, Reg Then, Reg Else, ir::Type Ty = {});
  /// Runs \p Body for each index below \p Count.
  void countUpTo(Reg Count, llvm::function_ref<void(Reg)> Body);

  // Exceptions.cpp
  /// Runs \p Body, and then the destructors that it made due.
  void scoped(Action Body);
  void destroyLater(Reg Address, QualType T);
  void runCleanup(Cleanup C);
  void runCleanups(size_t Keep);
  /// Forgets cleanups, and places the landing pads of those that need one.
  void popCleanups(size_t Keep);
  bool isInTry() const;
  /// Gives an instruction that may throw its landing pad, and returns it.
  Reg unwindFrom(Reg Instruction);
  Reg throwUnknown();
  Reg throwExpression(const clang::CXXThrowExpr *E);
  void tryStatement(const clang::CXXTryStmt *S);

  // Recovery.cpp
  void recoverBlock(const clang::CompoundStmt *Block);
  bool isBroken(const clang::Stmt *S) const;
  void unseenStatement(clang::SourceLocation Where,
                       const std::optional<llvm::StringSet<>> &Words);

  // Statements.cpp
  void statement(const clang::Stmt *S);
  void declaration(const clang::VarDecl *D);
  Reg condition(const Expr *E);
  void loop(const clang::Stmt *Variable, const Expr *Test, Action Body,
            const Expr *Step);
  void doLoop(const clang::DoStmt *S);
  void switchStatement(const clang::SwitchStmt *S);
  void returnStatement(const clang::ReturnStmt *S);
  Label labelOf(const void *Target);

  // Expressions.cpp
  /// The address of a glvalue, or the value of a prvalue.
  Reg expression(const Expr *E);
  Reg value(const Expr *E);
  Reg address(const Expr *E);
  Reg dispatch(const Expr *E);
  std::optional<Reg> fold(const Expr *E);
  Reg unmodelled(const Expr *E);
  Reg reference(const clang::DeclRefExpr *E);
  Reg variable(const clang::ValueDecl *D);
  Reg thisPointer();
  Reg member(Reg Object, const clang::FieldDecl *Field);
  Reg memberAccess(const clang::MemberExpr *E);
  Reg conversion(const clang::CastExpr *E);
  Reg convert(Reg Value, QualType From, QualType To);
  std::optional<Reg> roundedQuotient(const Expr *E);
  Reg unaryOperator(const clang::UnaryOperator *E);
  Reg binaryOperator(const clang::BinaryOperator *E);
  Reg compare(clang::BinaryOperatorKind Op, Reg Left, Reg Right);
  Reg threeWay(QualType Ordering, Reg Left, Reg Right);
  Reg stringLiteral(const clang::StringLiteral *E);
  Reg arithmetic(clang::BinaryOperatorKind Op, QualType Result, Reg Left,
                 Reg Right);
  Reg conditional(const clang::AbstractConditionalOperator *E);
  Reg statementExpression(const clang::StmtExpr *E);

  // Marks.cpp
  Reg label(Reg Value, llvm::StringRef Name, clang::SourceLocation Definition);
  Reg labelUse(Reg Value, const Expr *E);
  void findBound(const clang::Stmt *S);
  Reg markBound(Reg Value, const Expr *E);

  // Objects.cpp
  void initialize(Reg Address, const Expr *Init);
  /// Initialises a variable or member, which may be a reference.
  void initializeAs(Reg Address, const clang::ValueDecl *D, const Expr *Init);
  void initializeAggregate(Reg Address, QualType T, Arguments Inits,
                           const clang::FieldDecl *UnionMember);
  void initializeBase(Reg Address, const Expr *Init);
  void initializeClosure(Reg Address, const clang::LambdaExpr *E);
  void construct(Reg Address, const clang::CXXConstructExpr *E);
  void runConstructor(Reg Address, const clang::CXXConstructExpr *E);
  void constructorPrologue(const clang::CXXConstructorDecl *D);
  Reg materialize(const clang::MaterializeTemporaryExpr *E);
  Reg allocate(const clang::CXXNewExpr *E);
  void setDynamicType(Reg Object, QualType T);
  Reg hasDynamicType(Reg Object, QualType T);
  Reg dynamicCast(Reg Pointer, QualType To);

  // Extents.cpp
  /// 0 if the size is not a constant.
  int64_t bytesOf(clang::QualType T);
  Reg markSizeOf(Reg Constant, const clang::Expr *E);
  void markPointees(const clang::FunctionDecl *Callee, Arguments Args,
                    llvm::MutableArrayRef<Reg> Passed);
  Reg markExtent(Reg First, Reg Count, clang::QualType Element);
  Reg markSymbol(Reg Address, const clang::VarDecl *Variable);
  Reg markScalar(Reg Pointer, const clang::Expr *E);
  Reg decay(Reg Array, clang::QualType Declared);

  // Lifetime.cpp
  Operand operand(const Expr *E);
  /// Leaves out default arguments, such as a container's allocator.
  llvm::SmallVector<Operand> operands(Arguments Args);
  Reg value(Operand O);
  Reg address(Operand O);
  /// Calls a function, and converts the arguments as a written call would.
  Reg callWith(const clang::FunctionDecl *Callee, std::optional<Reg> Self,
               Operands Args);
  /// Initialises an object as `T(Args...)` does.
  void constructFrom(Reg Address, QualType T, Operands Args);
  void constructScalar(Reg Address, QualType T, Operand From);
  void constructMembers(Reg Address, QualType T, Operands Args);
  llvm::SmallVector<const clang::CXXMethodDecl *> constructorsOf(QualType T);
  /// Without \p From, zeroes the members.
  void copyMembers(Reg To, std::optional<Reg> From, QualType T);
  void copyObject(Reg To, QualType T, Operand From);
  void finishCopy(Reg To, QualType T, Operand From);
  void destroyMembersLater(Reg Object, const clang::CXXRecordDecl *Class);
  ir::FunctionId destructorOf(QualType T);
  void destroy(Reg Address, QualType T);
  void destroyElements(Reg First, Reg Count, QualType T);
  void deleteObject(Reg Pointer, QualType T);

  // Calls.cpp
  Reg call(const clang::CallExpr *E);
  Reg kernelCall(const clang::CUDAKernelCallExpr *E);
  Reg directCall(const clang::FunctionDecl *Callee, const Expr *Object,
                 Arguments Args, const clang::CallExpr *E);
  Reg indirectCall(const clang::CallExpr *E);
  Reg callFunction(const clang::FunctionDecl *Callee, ir::Type Result,
                   llvm::ArrayRef<Reg> Args);
  Reg objectAddress(const Expr *Object);
  Reg argument(const Expr *Arg, bool MayBeCalled = false);
  void appendArguments(llvm::SmallVectorImpl<Reg> &Passed, Arguments Args,
                       bool Mark = false);
  Reg memberPointer(const clang::ValueDecl *Member);
  Reg lambdaToPointer(const clang::CXXRecordDecl *Lambda,
                      llvm::function_ref<Reg()> Closure);

  // Builtins.cpp
  std::optional<Reg> libraryFunction(const clang::FunctionDecl *Callee,
                                     Arguments Args, const clang::CallExpr *E);
  std::optional<Reg> memoryFunction(llvm::StringRef Name, Arguments Args);
  Reg leadingZeros(const Expr *Arg);
  Reg atomic(const clang::AtomicExpr *E);

  // Models.cpp
  std::optional<Reg> modelCall(const clang::FunctionDecl *Callee,
                               const Expr *Object, Arguments Args,
                               const clang::CallExpr *E);
  std::optional<Reg> modelMethod(const MethodCall &C);
  std::optional<Reg> modelComparison(clang::OverloadedOperatorKind Op,
                                     Operands Args, QualType Result);
  void constructModel(Reg Address, QualType T, Operands Args);
  void finishModelCopy(Reg To, QualType T, Operand From);
  void destroyModel(Reg Address, QualType T);
  void swapObjects(Reg A, Reg B);
  void constructString(Reg Address, Operands Args);
  Reg textOf(Operand String);

  // Sequences.cpp
  Reg sizeOf(Reg Address, QualType T);
  void setSize(Reg Address, Reg Count);
  Reg dataOf(Reg Address, QualType T);
  /// The elements of an initializer list, or between two iterators.
  std::optional<Span> spanOf(Operands Args);
  void constructView(Reg Address, QualType T, Operands Args);
  void constructSequence(Reg Address, QualType T, Operands Args);
  Reg callAllocator(QualType Vector, llvm::StringRef Name, Operands Args);
  void reserve(Reg Address, QualType T, Reg Count);
  void deallocate(Reg Address, QualType T);
  void fill(Reg First, Reg Count, QualType T, Operands Args);
  void copyElements(Reg To, QualType T, Span From);
  void shiftElements(const MethodCall &C, Reg Position, Reg Distance);
  std::optional<Reg> rangeMethod(const MethodCall &C);
  std::optional<Reg> sequenceMethod(const MethodCall &C);
  std::optional<Reg> iteratorMethod(const MethodCall &C);

  // Algorithms.cpp
  void sortElements(Span Range, std::optional<Operand> Order);
  Reg eraseMatching(Reg Sequence, QualType T, Operand Matches);
  std::optional<Reg> algorithm(llvm::StringRef Name, Arguments Args);

  // Maps.cpp
  Reg entryOf(Reg Iterator);
  Reg keyAt(Reg Map, Reg Index);
  Reg entryAt(Reg Map, Reg Index);
  Reg mapIterator(Reg Map, Reg TheEntry, Reg Index);
  Reg mapIteratorAt(Reg Map, Reg Index);
  Reg makePair(Reg First, Reg Second);
  Reg indexOf(QualType Map, Operand &Given);
  void listKey(Reg Map, QualType T, Reg Index);
  std::pair<Reg, Reg> insertEntry(Reg Map, QualType T, Operand Given,
                                  Operands MappedArgs);
  std::optional<std::pair<Reg, Reg>> emplaceEntry(Reg Map, QualType T,
                                                  Operands Args);
  llvm::SmallVector<Operand> elementsOf(Operand Tuple);
  Reg contentsOf(Reg TheEntry, QualType Iterator);
  void listEntries(Reg Sequence, QualType T, Operand From, Operand To);
  void insertEntries(Reg Map, QualType T, Span From);
  void constructMap(Reg Address, QualType T, Operands Args);
  void copyMapEntries(Reg To, QualType T, Reg From);
  void destroyMap(Reg Address, QualType T);
  std::optional<Reg> insertMethod(const MethodCall &C);
  std::optional<Reg> mapMethod(const MethodCall &C);
  std::optional<Reg> mapIteratorMethod(const MethodCall &C);

  // SmartPointers.cpp
  /// The address of the pointer that a smart pointer holds.
  Reg pointerIn(Reg SmartPointer, QualType T);
  Operand deleterIn(Reg Unique, QualType T);
  void callDeleter(Operand TheDeleter, Operand Pointer);
  void constructUniquePointer(Reg Address, QualType T, Operands Args);
  void destroyUniquePointer(Reg Address, QualType T);
  void retain(Reg Shared, QualType T);
  void release(Reg Shared);
  void own(Reg Shared, Operand Pointer, std::optional<Operand> TheDeleter);
  void constructSharedPointer(Reg Address, QualType T, Operands Args);
  Reg makeShared(QualType T, Operands Args);
  std::optional<Reg> smartPointerMethod(const MethodCall &C);

  // Callables.cpp
  void markCallable(Reg Address, QualType T,
                    std::optional<llvm::ArrayRef<ArgumentType>> Args);
  Operand unwrap(Operand O);
  Reg invoke(Opcode How, Operand Callable, Operands Args, ir::Type Ty = {});
  QualType decayed(QualType T) const;
  Operand keep(Reg Address, Operand O);
  void constructFunction(Reg Address, QualType T, Operand Callable);
  Reg startThread(Operand Callable, Operands Args, bool HasStopToken,
                  ir::Type Ty = {});
  void mayWait();
  Reg newSharedState(Reg Future);
  void constructFuture(Reg Address, QualType T, Operands Args);
  Reg async(Arguments Written, QualType Future);
  std::optional<Reg> callableMethod(const MethodCall &C);

  ProgramBuilder &Builder;
  clang::ASTContext &Context;
  ir::Function &F;
  const clang::FunctionDecl *Current = nullptr;
  /// The position that new instructions get.
  ir::Position Here;
  /// Whether the body has compile errors.
  bool IsRecovering = false;
  /// How deep expression() is, since it recurses.
  unsigned Nesting = 0;

  llvm::DenseMap<const clang::ValueDecl *, unsigned> Slots;
  llvm::DenseMap<const clang::ValueDecl *, clang::FieldDecl *> Captures;
  clang::FieldDecl *CapturedThis = nullptr;
  /// What `this` means in a default member initializer of an aggregate.
  std::optional<Reg> Aggregate;
  llvm::DenseMap<const clang::OpaqueValueExpr *, Reg> Opaques;

  /// The operands that a fix may lower, with their indices in Program::Bounds.
  llvm::DenseMap<const Expr *, uint32_t> Bounds;

  bool IsCleaningUp = false;
  /// The instructions that may throw, with the labels of their landing pads.
  std::vector<std::pair<Reg, Label>> PadUses;
  std::vector<Cleanup> Cleanups;
  /// Temporaries that live as long as the reference being declared.
  std::vector<Cleanup> Extended;

  struct Exit {
    Label Target;
    size_t Cleanups;
  };
  std::vector<Exit> Breaks, Continues;
  std::vector<Reg> Labels;
  llvm::DenseMap<const void *, Label> NamedLabels;
};

} // namespace hiptidy::lower

#endif // HIP_TIDY_CHECKS_LOWER_BODYBUILDER_H
