// Runs the whole analysis on programs that are written as instructions.

#include "checks/engine/Budget.h"
#include "checks/ir/Program.h"
#include "checks/run/Analysis.h"
#include "gtest/gtest.h"

using namespace hiptidy;
using ir::Opcode;
using ir::Reg;

namespace {

/// Every function has one parameter, an int, and each instruction has its own
/// line.
class Engine : public testing::Test {
protected:
  Engine() {
    P.Files.emplace_back("/test.hip");
    P.Functions.push_back(
        {.Name = "hipModuleLaunchKernel", .IsHip = true, .IsSystem = true});
  }

  ir::FunctionId begin(const char *Name, ir::Linkage Visibility) {
    P.Functions.push_back({.Name = Name,
                           .Where = nextLine(),
                           .Parameters = {{ir::Int32, nextLine()}},
                           .Locals = {"n"},
                           .Result = ir::Int32,
                           .Visibility = Visibility,
                           .ReturnsValue = true});
    return P.Functions.size() - 1;
  }

  Reg emit(Opcode Op, int64_t Immediate = 0,
           llvm::SmallVector<Reg, 2> Operands = {}, ir::Type Ty = ir::Int32) {
    std::vector<ir::Instruction> &Body = P.Functions.back().Body;
    Body.push_back({Op, Ty, Immediate, std::move(Operands), nextLine()});
    return Body.size() - 1;
  }
  Reg constant(int64_t Value) { return emit(Opcode::Constant, Value); }
  Reg parameter() {
    return emit(Opcode::Load, 0, {emit(Opcode::Local, 0, {}, {})});
  }
  void end(Reg Result) { emit(Opcode::Return, 0, {Result}); }

  /// Stops the program if the parameter is above \p Limit.
  void guard(int64_t Limit) {
    const Reg Exceeds = emit(Opcode::Binary, int64_t(ir::BinaryOp::Less),
                             {constant(Limit), parameter()}, ir::Bool);
    emit(Opcode::JumpUnless, Exceeds + 3, {Exceeds});
    emit(Opcode::Stop);
  }

  void launch(Reg Rows) {
    const Reg Zero = constant(0), One = constant(1);
    emit(Opcode::Call, 0,
         {Zero, One, Rows, One, One, One, One, Zero, Zero, Zero, Zero});
  }

  /// Makes the function too large to run in its caller's state.
  void pad() {
    for (uint32_t Count = 0; Count <= engine::budget::InPlace; ++Count)
      constant(Count);
  }

  Report run() {
    const Check *Which = llvm::find_if(allChecks(), [](const Check &C) {
      return C.Name == "hip-grid-unchecked-dimension";
    });
    return analyse(P, EnabledCheck{Which, {}});
  }

  ir::Position nextLine() { return {1, ++Lines, 1}; }

  ir::Program P;
  uint32_t Lines = 0;
};

TEST_F(Engine, ReportsAnInputWithNoBound) {
  begin("f", ir::Linkage::Exported);
  launch(parameter());
  end(constant(0));
  const Report Result = run();
  ASSERT_EQ(Result.Findings.size(), 1u);
  EXPECT_EQ(Result.Findings.front().Cause, "n");
}

TEST_F(Engine, ResultOfAnUnseenFunctionIsUndecided) {
  const ir::FunctionId Unseen = begin("round", ir::Linkage::Exported);
  begin("f", ir::Linkage::Exported);
  launch(emit(Opcode::Call, Unseen, {parameter()}));
  end(constant(0));
  const Report Result = run();
  EXPECT_TRUE(Result.Findings.empty());
  ASSERT_EQ(Result.Judgements.size(), 1u);
  EXPECT_EQ(Result.Judgements.front().Result, Verdict::Undecided);
  EXPECT_EQ(Result.Judgements.front().Cause, "the body of 'round' is not seen");
}

TEST_F(Engine, SummaryCarriesAGuardToItsCaller) {
  const ir::FunctionId Guard = begin("demand", ir::Linkage::Internal);
  pad();
  guard(65535);
  end(parameter());
  begin("f", ir::Linkage::Exported);
  launch(emit(Opcode::Call, Guard, {parameter()}));
  end(constant(0));
  const Report Result = run();
  EXPECT_TRUE(Result.Findings.empty());
  EXPECT_TRUE(Result.Judgements.empty());
  EXPECT_EQ(Result.Launches.size(), 1u);
}

TEST_F(Engine, OnlyTheCallerWithoutAGuardFailsAnObligation) {
  const ir::FunctionId Wrapper = begin("wrapper", ir::Linkage::Internal);
  pad();
  launch(parameter());
  end(constant(0));
  begin("careful", ir::Linkage::Exported);
  guard(65535);
  end(emit(Opcode::Call, Wrapper, {parameter()}));
  const ir::FunctionId Careless = begin("careless", ir::Linkage::Exported);
  end(emit(Opcode::Call, Wrapper, {parameter()}));
  const Report Result = run();
  ASSERT_EQ(Result.Findings.size(), 1u);
  EXPECT_EQ(Result.Findings.front().Notes[1].Where.Line,
            P.Functions[Careless].Parameters.front().Where.Line);
}

TEST_F(Engine, ExponentialCallTreeStaysWithinBudget) {
  ir::FunctionId Callee = begin("leaf", ir::Linkage::Internal);
  launch(parameter());
  end(constant(0));
  for (int Level = 0; Level < 60; ++Level) {
    const ir::FunctionId Caller = begin(
        "level", Level == 59 ? ir::Linkage::Exported : ir::Linkage::Internal);
    emit(Opcode::Call, Callee, {parameter()});
    end(emit(Opcode::Call, Callee, {parameter()}));
    Callee = Caller;
  }
  const Report Result = run();
  EXPECT_EQ(Result.Findings.size(), 1u);
  EXPECT_TRUE(Result.Gaps.empty());
}

} // namespace
