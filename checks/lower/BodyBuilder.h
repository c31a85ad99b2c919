// Lowers one function body. Its parts are in Statements.cpp, Expressions.cpp,
// Objects.cpp (initialisation and destruction), Calls.cpp, Marks.cpp, and for
// the standard library, StdFunctions.cpp and StdContainers.cpp.

#ifndef HIP_TIDY_CHECKS_LOWER_BODYBUILDER_H
#define HIP_TIDY_CHECKS_LOWER_BODYBUILDER_H

#include "checks/lower/ProgramBuilder.h"
#include "checks/lower/Recognise.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace hiptidy::lower {

/// Whether a static local is a constant, and so needs no first-pass test.
bool hasFixedValue(const clang::VarDecl *D);

/// The member in which an object holds its overrider of a virtual function.
std::string virtualSlot(const clang::CXXMethodDecl *Method);

/// The types among the template arguments of a class.
llvm::SmallVector<clang::QualType> typeArguments(clang::QualType T);

class BodyBuilder {
public:
  BodyBuilder(ProgramBuilder &Builder, ir::Function &F)
      : Builder(Builder), Context(Builder.Context), F(F) {}

  void lowerFunction(const clang::FunctionDecl *D);
  void lowerInitializer(const clang::VarDecl *D);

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

  // Instructions.
  Reg emit(Opcode Op, ir::Type Ty = {}, llvm::ArrayRef<Reg> Operands = {},
           int64_t Immediate = 0) {
    F.Body.push_back(
        {Op, Ty, Immediate, llvm::SmallVector<Reg, 2>(Operands), Here});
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
  /// Runs \p Body, and then the destructors that it made due.
  void scoped(Action Body);
  void runCleanups(size_t Keep);
  void finish();

  // Statements.cpp
  void statement(const clang::Stmt *S);
  void declaration(const clang::VarDecl *D);
  Reg condition(const Expr *E);
  void loop(const clang::Stmt *Variable, const Expr *Test, Action Body,
            const Expr *Step);
  void doLoop(const clang::DoStmt *S);
  void switchStatement(const clang::SwitchStmt *S);
  void tryStatement(const clang::CXXTryStmt *S);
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
  void initializeClosure(Reg Address, const clang::LambdaExpr *E);
  void construct(Reg Address, const clang::CXXConstructExpr *E);
  void constructFrom(Reg Address, QualType T, Arguments Args);
  void constructorPrologue(const clang::CXXConstructorDecl *D);
  Reg materialize(const clang::MaterializeTemporaryExpr *E);
  Reg allocate(const clang::CXXNewExpr *E);
  void destroy(Reg Address, QualType T);
  void destroyLater(Reg Address, QualType T);

  // Calls.cpp
  Reg call(const clang::CallExpr *E);
  Reg kernelCall(const clang::CUDAKernelCallExpr *E);
  Reg directCall(const clang::FunctionDecl *Callee, const Expr *Object,
                 Arguments Args, const clang::CallExpr *E);
  Reg objectAddress(const Expr *Object);
  void appendArguments(llvm::SmallVectorImpl<Reg> &Operands, Arguments Args,
                       bool Mark = false);
  Reg callable(const Expr *E);
  Reg invoke(Opcode How, Reg Callable, Arguments Args, ir::Type Result = {});

  // StdFunctions.cpp
  std::optional<Reg> libraryFunction(const clang::FunctionDecl *Callee,
                                     Arguments Args, const clang::CallExpr *E);
  std::optional<Reg> memoryFunction(llvm::StringRef Name, Arguments Args);
  std::optional<Reg> iteratorOperator(clang::OverloadedOperatorKind Op,
                                      Arguments Args, const Expr *E);
  std::optional<Reg> tupleFunction(const clang::FunctionDecl *Callee,
                                   Arguments Args, const Expr *E);

  // StdContainers.cpp
  struct MethodCall;
  void constructContainer(Reg Address, QualType T, Arguments Args);
  void constructSequence(Reg Address, QualType T, Arguments Args);
  void destroyContainer(Reg Address, QualType T);
  std::optional<Reg> containerMethod(const clang::CXXMethodDecl *Callee,
                                     const Expr *Object, Arguments Args,
                                     const Expr *E);
  std::optional<Reg> sequenceMethod(const MethodCall &C);
  std::optional<Reg> mapMethod(const MethodCall &C);
  std::optional<Reg> holderMethod(const MethodCall &C);
  Reg sizeOf(Reg Address, QualType T);
  Reg dataOf(Reg Address, QualType T);

  ProgramBuilder &Builder;
  clang::ASTContext &Context;
  ir::Function &F;
  const clang::FunctionDecl *Current = nullptr;
  /// The position that new instructions get.
  ir::Position Here;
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

  struct Cleanup {
    Reg Address;
    QualType Ty;
  };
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
