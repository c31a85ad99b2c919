// Instructions run in the order of the list, which visits every predecessor of
// an instruction before it, except along the back edge of a loop.

#include "checks/engine/Interpreter.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace hiptidy::engine {

using ir::Opcode;
using ir::Reg;

void Interpreter::gather(Reg At) {
  auto Found = Active->Waiting.find(At);
  if (Found == Active->Waiting.end())
    return;
  States &Arrived = Found->second;
  if (Now)
    Arrived.push_back(std::move(*Now));
  join(Arrived);
  Active->Waiting.erase(Found);
}

void Interpreter::join(States &Arrived) {
  Now = Arrived.size() == 1 ? std::move(Arrived.front()) : State::join(Arrived);
  chargeMemory();
}

/// One store or join can rewrite a large structure.
void Interpreter::chargeMemory() {
  const size_t Before = std::exchange(Bytes, Make.Arena.getBytesAllocated());
  Steps += (Bytes - Before) / (4 * sizeof(Term));
}

void Interpreter::iterate(Reg Head, Reg End) {
  const State Before = *Now;
  runRange(Head, End, /*IsLoopBody=*/true);
  if (auto Repeating = Active->Waiting.find(Head);
      Repeating != Active->Waiting.end())
    for (State &S : Repeating->second)
      S.dropLocals(Before, Active->Facts.Loops.lookup(Head).FirstSlot);
  gather(Head);
}

void Interpreter::branch(const ir::Instruction &I) {
  const Term *Condition = Make.isTrue(Active->Registers[I.Operands[0]].T);
  State Otherwise = *Now;
  const bool MayJump = Otherwise.assume(Make.negate(Condition));
  if (MayJump)
    Active->Waiting[I.Immediate].push_back(std::move(Otherwise));
  if (MayJump && !Now->assume(Condition))
    Now.reset();
  Forks += MayJump && Now;
  if (I.Op == Opcode::LoopTest) {
    Active->LoopIsCounted = !MayJump;
    Active->LoopCondition = Condition;
    const ir::Instruction &Test = Active->Call->Function->Body[I.Operands[0]];
    Active->LoopDistance = 0;
    if (!MayJump && Test.Op == Opcode::Binary)
      Active->LoopDistance = Active->Registers[Test.Operands[1]]->Bounds.Lo -
                             Active->Registers[Test.Operands[0]]->Bounds.Hi;
  }
}

void Interpreter::leave(const ir::Instruction &I) {
  Activation &A = *Active;
  noteReturn();
  Now->dropLocals();
  if (!I.Operands.empty()) {
    const Value Result = A.Registers[I.Operands[0]];
    // The caller of an entry point may call a closure that it is given.
    for (const domain::Cell &Member : Result->Entries)
      if (!A.Call->Caller && Member.Key->Name == ir::CallMember &&
          Member.Content->K == Term::Function)
        runDetached(Member.Content->Number, Result, Source::Input);
    Now->store(slot(A, A.Slots.size() - 1), Result, I.Ty);
    if (!A.Call->Caller && !IsPreparing && !I.Ty.isInteger()) {
      noteEscapes(Result.T);
      Out.Returns.push_back({event(), Result, I.Ty});
    }
  }
  A.Returned.push_back(std::move(*Now));
}

void Interpreter::runRange(Reg Begin, Reg End, bool IsLoopBody) {
  Activation &A = *Active;
  const std::vector<ir::Instruction> &Body = A.Call->Function->Body;
  for (Reg At = Begin; At < End; ++At) {
    if (Bytes > 2 * budget::Memory) {
      exhaust();
      A.Waiting.clear();
      A.Returned.clear();
      A.Thrown.clear();
      return Now.reset();
    }
    if (A.Facts.JumpTargets[At]) {
      gather(At);
      const Reg LoopEnd = A.Facts.Loops.lookup(At).End;
      if (LoopEnd && !(IsLoopBody && At == Begin)) {
        // A goto or a case label may enter the loop in its middle.
        if (!Now) {
          runRange(At, LoopEnd, /*IsLoopBody=*/true);
          gather(At);
        }
        if (Now)
          runLoop(At, LoopEnd);
        At = LoopEnd - 1;
        continue;
      }
    }
    if (!Now) {
      auto Next = A.Waiting.upper_bound(At);
      const bool IsDone = Next == A.Waiting.end() || Next->first >= End;
      At = IsDone ? End - 1 : A.Facts.JumpTargets.find_next(At) - 1;
      continue;
    }

    ++Steps;
    const ir::Instruction &I = *(Executing = &Body[At]);
    Make.Here = here();
    if (I.Op < Opcode::Call) {
      A.Registers[At] = evaluate(I);
      chargeMemory();
    } else if (I.Op < Opcode::Jump) {
      {
        const bool Matters = isWorthUnwinding(I);
        const SaveAndRestore Follows(FollowsExceptions,
                                     FollowsExceptions || Matters);
        const SaveAndRestore InTry(IsInTry, IsInTry || (Matters && I.IsInTry));
        A.Registers[At] = evaluate(I);
      }
      unwind(I);
      chargeMemory();
    } else if (I.Op == Opcode::Throw) {
      if (I.raises())
        Now->store(exceptionCell(), A.Registers[I.Operands[0]], {});
      Throwing.push_back(std::move(*Now));
      Now.reset();
      unwind(I);
    } else if (I.Op == Opcode::JumpUnless || I.Op == Opcode::LoopTest) {
      branch(I);
    } else {
      if (I.Op == Opcode::Jump)
        A.Waiting[I.Immediate].push_back(std::move(*Now));
      else if (I.Op == Opcode::Return)
        leave(I);
      Now.reset();
    }
  }
}

/// Lets the paths leave on which the loop ends before its next iteration.
void Interpreter::runExitTest(Reg Head, Reg End) {
  const std::vector<ir::Instruction> &Body = Active->Call->Function->Body;
  Reg Test = Head;
  while (Test < End && Body[Test].Op < Opcode::Jump)
    ++Test;
  if (Test == End || Body[Test].Op != Opcode::LoopTest)
    return;
  State AtHead = *Now;
  runRange(Head, Test + 1, /*IsLoopBody=*/true);
  if (!Now)
    return;
  AtHead.follow(Now->path());
  Now = std::move(AtHead);
}

Interpreter::Checkpoint Interpreter::checkpoint() const {
  return {Active->Waiting, Active->Returned.size(), Active->Thrown.size(),
          Events};
}

void Interpreter::rollBack(const Checkpoint &To) {
  Active->Waiting = To.Waiting;
  Active->Returned.truncate(To.Returned);
  Active->Thrown.truncate(To.Thrown);
  Out.rewind(To.Events);
}

/// The first iterations run one by one, and keep every value exact. Then one
/// pass, with the variables that change widened, stands for all the others.
void Interpreter::runLoop(Reg Head, Reg End) {
  constexpr unsigned MaxCounted = 130, MaxOpen = 4, MaxCostlyDepth = 6;
  const SaveAndRestore Inside(LoopDepth, LoopDepth + 1);
  const SaveAndRestore Outer(Active->LoopIsCounted);
  const SaveAndRestore OuterCondition(Active->LoopCondition,
                                      static_cast<const Term *>(nullptr));
  const SaveAndRestore OuterDistance(Active->LoopDistance);
  const uint64_t Start = Steps, EarlierForks = Forks;
  std::optional<std::tuple<Checkpoint, State, State>> Short;
  Int LastStride = 0;
  for (unsigned Done = 1;; ++Done) {
    State Before = *Now;
    Active->LoopIsCounted = false;
    const Int Distance = Active->LoopDistance;
    iterate(Head, End);
    if (!Now)
      return;
    // Each level of loops doubles the work.
    if (Steps > StepLimit && LoopDepth > MaxCostlyDepth) {
      exhaust();
      return Now.reset();
    }
    const uint64_t Spent = Steps - Start;
    // A loop over the devices is often nested in one over the data.
    const unsigned Nested = Active->Facts.has(FunctionInfo::SetsDevice) ? 2 : 1;
    const bool IsCostly =
        (LoopDepth > Nested && Spent > budget::CountedLoop / 2) ||
        Steps > StepLimit;
    // The third iteration confirms the stride, and so the number of them all.
    const Int Stride = Distance - Active->LoopDistance;
    const bool IsTooLong = Done == 3 && Forks > EarlierForks && Stride > 0 &&
                           Stride == LastStride &&
                           Distance / Stride > MaxCounted;
    LastStride = Stride;
    // Two iterations show what one device or stream leaves for the next.
    const bool GoesOn =
        Active->LoopIsCounted
            ? !IsTooLong && Done < MaxCounted && Spent < budget::CountedLoop
            : Done < MaxOpen && Spent < budget::OpenLoop && LoopDepth == 1;
    if (GoesOn && Done == 2 && Active->LoopIsCounted)
      Short.emplace(checkpoint(), Before, *Now);
    if (GoesOn || (Done == 1 && !IsCostly))
      continue;
    // Iterations that branch, of a loop too long to finish, only leave large
    // terms.
    if (Short && (IsTooLong || Done > 2 * MaxOpen) && Forks > EarlierForks) {
      rollBack(std::get<0>(*Short));
      std::tie(std::ignore, Before, Now) = *Short;
    }
    // What a loop over the devices has made is known exactly for two of them.
    if (device().T != Before.load(DeviceCell, {}).T)
      runExitTest(Head, End);
    if (Now)
      summariseLoop(Head, End, Before);
    return;
  }
}

void Interpreter::summariseLoop(Reg Head, Reg End, const State &Before) {
  constexpr unsigned MaxPasses = 6;
  const uint32_t Loop = ++Loops;
  if (Building && Active->LoopCondition)
    if (const auto Bounds = variables(Active->LoopCondition);
        Bounds.size() == 1 && Bounds.front()->isInput())
      Building->LoopBounds.insert(Bounds.front());
  const ir::Position Where = Active->Call->Function->Body[End - 1].Where;
  Make.Here = Where ? Where : Active->Call->CallSite;
  const SaveAndRestore<const WidenedLoop *> Inside(
      Widened, new (Make.Arena) WidenedLoop{Loop, Make.size(), Widened});
  State Wide = *Now;
  Wide.widen(Before, Loop);
  const Checkpoint Start = checkpoint();

  for (unsigned Pass = 1;; ++Pass) {
    Now = Wide;
    iterate(Head, End);
    if (!Now)
      return;
    if (!Wide.widen(*Now, Loop) || Pass == MaxPasses || Steps > StepLimit)
      break;
    // This pass took for constant something that is not.
    rollBack(Start);
  }
  distrustTestedElements(Wide.path(), End);
  Now.reset();
}

/// A loop that leaves when element i is too large has bounded every element,
/// including those that no iteration run here has looked at.
void Interpreter::distrustTestedElements(const domain::Path &Start, Reg End) {
  SmallVector<const Term *> Arrays;
  auto NoteArrays = [&](const Term *T) {
    if (!T->is(ir::BinaryOp::Less))
      return T->HasInput && T->isBoolean() && !T->isVariable();
    if (any_of(T->Operands,
               [](const Term *Side) { return Side->Bounds.Hi <= 1; }))
      return false;
    walk(T, [&](const Term *Used) {
      for (const Term *Part = Used; Part->K == Term::Select; Part = (*Part)[0])
        if (Part->isInput() && (*Part)[1]->K != Term::Member &&
            (*Part)[1]->K != Term::Constant)
          Arrays.push_back((*Part)[0]);
      return Used->K == Term::Binary || Used->K == Term::Cast;
    });
    return false;
  };
  for (const domain::Path *Step = &Now->path(); Step->Length > Start.Length;
       Step = Step->Parent)
    walk(Step->Condition, NoteArrays);
  if (Arrays.empty())
    return;
  const Term *Passed = Make.unknown(Loss::Loop, ir::Bool, Arrays);
  if (auto Left = Active->Waiting.find(End); Left != Active->Waiting.end())
    for (State &Exit : Left->second)
      Exit.assume(Passed);
}

Value Interpreter::forEachAlternative(const Term *T,
                                      function_ref<Value(const Term *)> Body) {
  T = Now->path().resolve(T);
  if (T->K != Term::Choice)
    return Body(T);
  const State Before = *Now;
  States After;
  for (const bool Holds : {true, false}) {
    Now = Before;
    if (!Now->assume(Holds ? (*T)[0] : Make.negate((*T)[0])))
      continue;
    const Term *Branch = (*T)[Holds ? 1 : 2];
    const Value Result =
        Steps > StepLimit ? Body(Branch) : forEachAlternative(Branch, Body);
    ++Steps;
    if (!Now)
      continue;
    Now->store(ScratchCell, Result, {});
    After.push_back(std::move(*Now));
  }
  Now.reset();
  if (After.empty())
    return {Make.constant(0)};
  join(After);
  return Now->load(ScratchCell, {});
}

} // namespace hiptidy::engine
