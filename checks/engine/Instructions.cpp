// The instructions that compute a value and go on to the next.

#include "checks/engine/Interpreter.h"
#include "checks/hip/Limits.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace hiptidy::engine {

using domain::rootOf;
using ir::Opcode;

ir::Position Interpreter::here() const {
  if (!Executing)
    return {};
  return Executing->Where ? Executing->Where : Active->Call->CallSite;
}

const Term *Interpreter::newObject(Term::Kind K, StringRef Name) {
  return Make.unique({.K = K, .Number = -1, .Name = Name});
}

const Term *Interpreter::tag(int64_t Index) {
  return Make.unique({.K = Term::Member, .Number = Index});
}

const Term *Interpreter::firstPass(uint32_t Global) {
  if (is_contained(Active->Facts.CostlyStatics, Global))
    return Make.truth(false);
  const Term *Cell = ghost(global(Global), "initialised");
  const Term *Done = Make.isTrue(Now->load(Cell, ir::Int64).T);
  Now->store(Cell, {Make.truth(true)}, ir::Int64);
  return Make.both(Now->load(FirstCallCell, ir::Bool).T, Make.negate(Done));
}

const Term *Interpreter::slot(Activation &A, unsigned Index) {
  const Term *&Address = A.Slots[Index];
  if (Address)
    return Address;
  const ir::Function &F = *A.Call->Function;
  const bool IsNamed = Index < F.Locals.size() && !F.IsSystem;
  return Address =
             Make.unique({.K = Term::Local,
                          .Level = A.Level,
                          .Serial = A.Call->Entered,
                          .Number = Index,
                          .Name = IsNamed ? StringRef(F.Locals[Index]) : ""});
}

const Term *Interpreter::global(uint32_t Id) {
  if (const Term *Known = Globals.lookup(Id))
    return Known;
  const ir::Global &G = Program.Globals[Id];
  const Term *Address = Globals[Id] = Make.global(Id, G);
  // Anything may have changed a variable since the program started. What HIP
  // gave its initializer, though, is meant to stay.
  if (!G.Initializer)
    return Address;
  const bool UsesHip = Facts[*G.Initializer].has(FunctionInfo::UsesHip);
  // A summary leaves it to the caller, so that both see the same handles.
  if (Building ? !G.IsConst || UsesHip : !(G.IsConst || IsInMain || UsesHip))
    return Address;

  const SaveAndRestore Elsewhere(Now);
  const SaveAndRestore Quiet(IsPreparing, true);
  const SaveAndRestore Uncaught(FollowsExceptions, false),
      NoHandler(IsInTry, false);
  const SaveAndRestore Unwritten(HasWrittenStatic);
  startOnAnyDevice(/*IsProgramStart=*/true);
  enter(*G.Initializer, {});
  if (Now)
    Make.Initial[Address] = Now->load(Address, {});
  return Address;
}

Value Interpreter::arithmetic(const ir::Instruction &I, Value Left,
                              Value Right) {
  const auto Op = ir::BinaryOp(I.Immediate);
  const Term *Result = Make.binary(Op, I.Ty, Left.T, Right.T);
  const Term *Named = Result->K == Term::Not ? (*Result)[0] : Result;
  if (!Named->Where)
    Named->Where = here();
  if (Named->is(ir::BinaryOp::Less) &&
      (*Named)[0]->HasInput != (*Named)[1]->HasInput &&
      (*Named)[(*Named)[0]->HasInput]->Bounds.Hi > hip::MaxThreadsPerBlock)
    Out.Comparisons[Named].push_back({here(), Active->Call, Events});
  if (I.Ty == ir::Bool)
    return {Result};
  const Origin *Step =
      Make.begin(Origin::Compute, here(), Result, Left.O, Right.O);
  if (Left->K == Term::Constant && Right->K == Term::Constant &&
      (Op == ir::BinaryOp::Mul || Op == ir::BinaryOp::Add) && I.Ty.Bits == 32)
    if (const Int Exact =
            *domain::evaluate(Op, Left->Bounds.Lo, Right->Bounds.Lo);
        Exact > Result->Bounds.Lo)
      Step = Make.begin(Origin::Cut, here(), Make.constant(Exact), Step);
  return {Result, Step};
}

Value Interpreter::convert(ir::Type Ty, Value V) {
  const Term *Result = Make.cast(Ty, V.T);
  if (Result->K == Term::Cast && !Result->Where)
    Result->Where = here();
  if (V->K == Term::Constant && Ty.Bits == 32 && V->Bounds.Lo > UINT32_MAX)
    return Make.extend({Result, V.O}, Origin::Cut, here(), V.T);
  return {Result, V.O};
}

Value Interpreter::label(Value V, uint32_t Number) {
  const auto Choices = alternatives(Make, V.T);
  if (!ir::isPlausible(Program.Labels[Number], V->Bounds.Hi) ||
      any_of(Choices, [](const domain::Alternative &One) {
        return One.Value->K != Term::Constant;
      }))
    return V;
  const Term *Test = nullptr;
  auto FindTest = [&](const Term *T) {
    for (const Term *Variable : variables(T))
      if (Variable->From == HipSource::Architecture)
        Test = Variable;
  };
  FindTest(V.T);
  // Only the nearest conditions are what chose the number.
  const domain::Path *Step = &Now->path();
  for (int Left = 2; Left-- && Step->Parent; Step = Step->Parent)
    FindTest(Step->Condition);
  if (Test && !IsPreparing)
    Out.Guesses.push_back({event(), &Program.Labels[Number], Test});
  return Test ? V : Make.extend(V, Origin::Label, here(), tag(Number));
}

Value Interpreter::index(const Term *Address, Value Base, Value Index) {
  if (!Index->IsTainted)
    return {Address, Base.O};
  return {Address, Make.begin(HipStep::Pick, here(), Address, Index.O, Base.O)};
}

Value Interpreter::load(Value Address, ir::Type Ty) {
  Value Content = Now->load(Address.T, Ty);
  const Term *Root = rootOf(Address.T);
  if (!Content.O && Content->K != Term::Record)
    Content.O = Make.begin(Origin::Read, here(), Content.T);
  else if (Root && Root->K == Term::Static && Root->Number >= 0 &&
           (Content->IsTainted || !Ty.isInteger()))
    Content = Make.extend(Content, Origin::Keep,
                          Program.Globals[Root->Number].Where, Root);
  // How the address was picked is part of the story of a stream.
  if (Address.O && (Address->IsTainted || Ty.Kind >= ir::Type::Stream) &&
      !(Root && Root->K == Term::Local && !Address->IsTainted))
    Content = Make.extend(Content, Origin::Compute, {}, nullptr, Address.O);
  return Content;
}

/// Whether a size goes into a dim3 for the first time since it was computed.
static bool becomesDimension(Value Size) {
  const Origin *Step = Size.O;
  while (Step && Step->Kind >= Origin::Assign &&
         !(Step->Kind == Origin::Assign && isDimension(Step->Subject)))
    Step = Step->First;
  return Size->HasInput && Step && Step->Kind < Origin::Assign;
}

void Interpreter::store(Value Address, Value Content, ir::Type Ty) {
  const Term *Root = rootOf(Address.T);
  // The function that makes a grid of a size is the one to bound it.
  if (isDimension(Address.T) && becomesDimension(Content))
    Content.O = Make.begin(Origin::Assign, here(), Address.T, Content.O);
  else if (!Root || Root->K != Term::Local || !Root->Name.empty())
    Content = Make.extend(Content, Origin::Assign, here(), Address.T);
  noteWrite(Address.T, Content, Ty);
  Now->store(Address.T, Content, Ty);
  recordStore(Address, Content, Ty);
}

void Interpreter::noteWrite(const Term *Address, Value Content, ir::Type Ty) {
  const Term *Root = rootOf(Address);
  if (Root && Root->K == Term::Static && Root->Number >= 0) {
    HasWrittenStatic = true;
    // Every entry point runs the initializer of a constant for itself.
    if (Program.Globals[Root->Number].IsConst)
      return;
    // A stream or a callback may be set up for other entry points, too.
    const auto CallsHip = [&](const Term *T) {
      return T->K == Term::Function &&
             Facts[T->Number].has(FunctionInfo::UsesHip |
                                  FunctionInfo::Observed);
    };
    if ((Content->IsTainted && Ty.isInteger() && Ty != ir::Bool) ||
        CallsHip(Content.T) ||
        (Content->K == Term::Handle && Ty.Kind >= ir::Type::Stream) ||
        any_of(Content->Entries, [&](const domain::Cell &Entry) {
          return Entry.Key->Name == ir::CallMember && CallsHip(Entry.Content.T);
        }))
      WrittenGlobals.insert(Root->Number);
  }
}

Value Interpreter::evaluate(const ir::Instruction &I) {
  auto Operand = [&](unsigned Index) {
    return Active->Registers[I.Operands[Index]];
  };
  auto Operands = [&](unsigned Skip = 0) {
    return map_to_vector<8>(drop_begin(I.Operands, Skip),
                            [&](ir::Reg R) { return Active->Registers[R]; });
  };

  switch (I.Op) {
  case Opcode::Constant: {
    const Term *T = Make.constant(domain::wrap(I.Ty, I.Immediate));
    return {T, Make.begin(Origin::Literal, here(), T)};
  }
  case Opcode::Unknown:
    return {
        Make.unknown(Loss::Unmodelled, I.Ty,
                     map_to_vector(Operands(), [](Value V) { return V.T; }))};
  case Opcode::Copy:
    return Operand(0);
  case Opcode::Label:
    return label(Operand(0), I.Immediate);
  case Opcode::Bound:
    return Make.extend(Operand(0), Origin::Bound, here(), tag(I.Immediate));
  case Opcode::SizeOf:
    return Make.extend(Operand(0), HipStep::SizeOf, here(),
                       Make.constant(I.Immediate));
  case Opcode::Extent:
    noteArray(Operand(0).T, I.Immediate, Operand(1).T);
    return Operand(0);
  case Opcode::Release:
    noteRelease(Operand(0).T, "delete");
    return Operand(0);
  case Opcode::Binary:
    return arithmetic(I, Operand(0), Operand(1));
  case Opcode::Cast:
    return convert(I.Ty, Operand(0));
  case Opcode::Local:
    return {slot(*Active, I.Immediate)};
  case Opcode::Global:
    return {global(I.Immediate)};
  case Opcode::Allocate:
    return {I.Immediate ? Make.unique({.K = Term::Heap, .Number = OwnAllocator})
                        : newObject(Term::Heap)};
  case Opcode::FunctionAddress:
    return {Make.function(I.Immediate)};
  case Opcode::Field:
    return {Make.part(Operand(0).T, Make.member(Program.Names[I.Immediate])),
            Operand(0).O};
  case Opcode::Element:
    return index(Make.part(Operand(0).T, Operand(1).T), Operand(0), Operand(1));
  case Opcode::Offset: {
    const Term *Address = Make.offset(Operand(0).T, Operand(1).T);
    noteArray(Address, I.Immediate, nullptr);
    return index(Address, Operand(0), Operand(1));
  }
  case Opcode::Load:
    noteHostAccess(Operand(0).T, Operation::HostRead);
    return load(Operand(0), I.Ty);
  case Opcode::Store:
    noteHostAccess(Operand(0).T, Operation::HostWrite);
    noteRecycling(Operand(0).T, Operand(1).T);
    store(Operand(0), Operand(1), I.Ty);
    return Operand(1);
  case Opcode::FirstPass:
    return {firstPass(I.Immediate)};
  case Opcode::DeviceProperty:
    return {deviceProperty(Program.Names[I.Immediate])};
  case Opcode::ArchitectureTest: {
    const Term *Test =
        Make.symbol(HipSource::Architecture, I.Ty, Program.Names[I.Immediate]);
    Test->Where = here();
    return {Test};
  }
  case Opcode::Exception:
    return Now->load(exceptionCell(), {});
  case Opcode::Call:
    return call(I.Immediate, Operands(), I.Ty);
  case Opcode::CallIndirect:
  case Opcode::CallVirtual:
  case Opcode::CallIfKnown:
    return callPointer(Operand(0), Operands(1), I);
  case Opcode::Invoke:
    return invoke(Operand(0), Operands(1), I.Ty);
  case Opcode::Spawn:
    return spawn(Operand(0), Operands(1), I.Ty);
  default:
    llvm_unreachable("control flow is run by runRange");
  }
}

} // namespace hiptidy::engine
