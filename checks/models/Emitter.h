// Turns a model into the body of a function, so that linking, summaries and the
// checks treat it as any other code.

#ifndef HIP_TIDY_CHECKS_MODELS_EMITTER_H
#define HIP_TIDY_CHECKS_MODELS_EMITTER_H

#include "checks/hip/Intrinsics.h"
#include "checks/models/ModelSet.h"
#include "llvm/ADT/StringMap.h"
#include <functional>
#include <set>

namespace hiptidy::models {

/// The program that bodies are emitted for.
struct Target {
  const ModelSet &Models;
  ir::Program &Program;
  /// Gives the index of a name in the program.
  std::function<uint32_t(llvm::StringRef)> Name;
  /// The functions of HIP and the tables of streams that have been declared.
  llvm::StringMap<uint32_t> Functions = {}, Globals = {};
  /// The names in models that have matched.
  std::set<std::string> Matched = {};
};

/// Emits one body. Values.cpp has the expressions, and Emitter.cpp the effects.
class Emitter {
public:
  /// \p F must not be in the program's table, which may grow.
  Emitter(Target &To, const Signature &Declared, ir::Function &F)
      : To(To), Declared(Declared), F(F) {}

  /// Fails if the model names something that the declaration does not have.
  /// The function is then of no use.
  bool run(const FunctionModel &Model);

private:
  using Reg = ir::Reg;
  using Opcode = ir::Opcode;

  /// A value, or the place that holds one.
  struct Operand {
    Reg R = 0;
    ir::Type Ty = {};
    bool IsPlace = false;
    /// Whether the value points to what Of describes.
    bool IsPointer = false;
    const Shape *Of = nullptr;
  };

  // Emitter.cpp
  Reg emit(Opcode Op, ir::Type Ty = {}, llvm::ArrayRef<Reg> Operands = {},
           int64_t Immediate = 0);
  Reg constant(int64_t Value);
  Reg temporary();
  Reg field(Reg Object, llvm::StringRef Key);
  Reg call(llvm::StringRef Name, llvm::ArrayRef<Reg> Args, ir::Type Ty = {});
  Reg call(hip::Intrinsic Which, llvm::ArrayRef<Reg> Args, ir::Type Ty = {});
  void when(Reg Condition, llvm::function_ref<void()> Then);
  void effects(llvm::ArrayRef<Effect> List, unsigned Depth);
  void effect(const Effect &E, unsigned Depth);
  void enqueue(const Effect &E);
  void launch(const Effect &E);
  Reg dimensions(const Expression &E);
  void assign(const Expression &Place, const Expression &Value);
  void assign(Operand Place, const Expression &Value);

  // Values.cpp
  Operand mismatch();
  Operand evaluate(const Expression &E);
  Reg value(Operand O);
  Reg value(const Expression &E) { return value(evaluate(E)); }
  Operand parameter(size_t Slot, const Shape &Of);
  Operand argument(size_t Index);
  Operand argumentOfType(llvm::StringRef Type);
  bool isOfType(const Shape &Of, llvm::StringRef Type);
  const TypeModel *modelOf(const Shape *Of);
  Operand object(Operand O);
  Operand member(Operand O, const std::string &Name);
  Operand element(Operand O, Reg Index);
  Operand binary(const Expression &E);
  Operand choose(Reg Condition, llvm::function_ref<Operand()> Then,
                 llvm::function_ref<Operand()> Else);
  Operand device(Operand O);
  Operand stream(Operand O);
  Operand accessor();
  Reg currentDevice();
  llvm::SmallVector<Reg> streamSlot(const Expression &Current);

  Target &To;
  const Signature &Declared;
  ir::Function &F;
  /// The address of the result. For a reference, it holds an address.
  Reg Result = 0;
  bool Fits = true;
};

} // namespace hiptidy::models

#endif // HIP_TIDY_CHECKS_MODELS_EMITTER_H
