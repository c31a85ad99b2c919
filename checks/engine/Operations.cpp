// Records what uses memory, and what orders those uses: work on streams, waits,
// and the host's own reads, writes and frees.

#include "checks/engine/Allocation.h"
#include "checks/engine/Interpreter.h"
#include "checks/engine/Intrinsics.h"
#include "checks/hip/HostFunctions.h"

using namespace llvm;

namespace hiptidy::engine {

using hip::Effect;

Operation Interpreter::operation(Operation::Kind Does, Values Args) {
  Operation Op{event(), Does};
  for (const Value &Arg : Args)
    Op.Arguments.push_back({Arg.T});
  return Op;
}

void Interpreter::addOperation(Operation Op) {
  placeInCapture(Op);
  Out.Operations.push_back(std::move(Op));
}

void Interpreter::placeInCapture(Operation &Op) {
  if (Op.Stream.T && !Out.Captures.empty())
    Op.Capture = captureOf(Op.Stream.T).T;
  if (Op.Does != Operation::Call)
    return;
  // The runtime keeps these addresses after the call has returned.
  const bool IsCaptured = Op.Capture && Op.Capture->Bounds.Hi >= FirstCapture;
  for (const Effect &E : Op.Api->Effects) {
    const bool IsKept =
        E.Does == Effect::Pin ||
        (IsCaptured && (E.Does == Effect::Read || E.Does == Effect::Write));
    HasQueuedCallback |= E.Does == Effect::CallHost;
    if (IsKept || E.Does == Effect::CallHost)
      for (const Target &To :
           targetsOf(Make, Op.argument(IsKept ? E.On : E.With).T))
        Lent.insert(To.Base);
  }
}

const Term *Interpreter::allocate(hip::Space Where, Value Bytes, StringRef Call,
                                  StringRef Name) {
  return newAllocation(Make,
                       {Where, device().T, Bytes.T, elementSizeIn(Bytes),
                        Make.loss(Loss::Runtime, Call)},
                       Name);
}

/// The elements of a vector are kept in the vector itself. If it has an
/// allocator of the user's, their address is what that has given.
const Term *Interpreter::storageOf(const Term *Pointer) {
  if (Pointer->K != Term::Part || (*Pointer)[1]->K == Term::Member ||
      (*Pointer)[0]->K == Term::Pointee)
    return Pointer;
  const Value Container = Now->load((*Pointer)[0], {});
  for (const domain::Cell &Member : Container->Entries)
    if (Member.Key->Name == ir::StorageMember)
      return Member.Content->isConstant(0)
                 ? Member.Content.T
                 : Make.offset(Member.Content.T, (*Pointer)[1]);
  return Pointer;
}

void Interpreter::noteCall(const ApiCall &Call, Value Status) {
  const hip::Entry &Api = *Call.Api;
  if (const Effect *Pin = Api.find(Effect::Pin))
    for (const Target &To : targetsOf(Make, Call.argument(Pin->On).T))
      Out.Pinned.insert(To.Base);
  if (IsPreparing || none_of(Api.Effects, hip::concernsOrderOrMemory))
    return;
  Operation Op = operation(Operation::Call, Call.Arguments);
  Op.Api = &Api;
  Op.Name = Call.Name;
  Op.Stream = Call.Stream;
  if (!Op.Stream.T && Api.has(Effect::Enqueue))
    Op.Stream = {Call.DefaultStream};
  Op.TheEvent = Call.TheEvent.T;
  if (Api.has(Effect::Poll))
    Op.Result = Status.T;
  for (const Effect &E : Api.Effects) {
    if ((E.Does == Effect::Allocate && E.Name.empty()) ||
        (E.Does == Effect::Create && E.Handle == hip::Object::Graph))
      Op.Result = Now->load(Call.argument(E.On).T, {}).T;
    if (E.Does == Effect::EndCapture && Call.Stream.T)
      Op.Result = Now->load(Call.Arguments.back().T, {}).T;
    if (E.Does != Effect::Read && E.Does != Effect::Write)
      continue;
    const Term *&Pointer = Op.Arguments[E.On].T;
    const Term *Address = Make.asAddress(Pointer);
    Array &In = Op.Arrays.emplace_back(
        Arrays.lookup(Address->K == Term::Part ? (*Address)[0] : Address));
    // The size of a variable says nothing about one of its members.
    if (Address->K == Term::Part && (*Address)[1]->K == Term::Member)
      In = {};
    if (In.Count && In.Count->K == Term::Part)
      In.Count = Now->load(In.Count, ir::UInt64).T;
    if (const Origin *Last = Call.argument(E.On).O;
        Last && Last->Kind == HipStep::SizeOf)
      In.PointeeSize = Last->Subject->Bounds.Lo;
    Pointer = storageOf(Pointer);
    // The story of a size tells whether a sizeof has gone into it.
    for (const int Size : {E.Size.Count, E.Size.Pitch})
      if (Size != hip::NoArgument)
        Op.Arguments[Size] = Call.argument(Size);
  }
  addOperation(std::move(Op));
  if (Api.has(Effect::EndCapture))
    Out.Operations.back().Capture = Call.Capture.T;
}

void Interpreter::noteLaunch(const Launch &L) {
  if (!L.Form->usesStream())
    return;
  Operation Op = operation(Operation::Launch, L.KernelArguments);
  for (Value &Arg : Op.Arguments)
    Arg.T = storageOf(Arg.T);
  Op.Name = L.Form->Name;
  Op.Stream = L.Stream;
  Op.Kernel = L.Kernel.T;
  if (!L.StopEvent->isConstant(0))
    Op.TheEvent = L.StopEvent.T;
  addOperation(std::move(Op));
}

void Interpreter::noteArray(const Term *Element, unsigned ElementSize,
                            const Term *Count) {
  if (!ElementSize ||
      !is_contained({Term::Part, Term::Static, Term::Local}, Element->K))
    return;
  const Term *Whole = Element->K == Term::Part ? (*Element)[0] : Element;
  if (!Count && !(Whole->K == Term::Pointee && asAllocation((*Whole)[0])))
    return;
  const auto [Known, IsFirst] =
      Arrays.try_emplace(Whole, Array{ElementSize, Count});
  if (Count)
    Known->second = {ElementSize, Count};
  else if (Known->second.ElementSize != ElementSize)
    // Indices in elements of two sizes have been added up.
    Known->second.ElementSize = 0;
}

/// Whether the host's use of an address may matter: the memory is HIP's, or is
/// lent to it, or may be either for the caller of a summary.
bool Interpreter::isWatched(const Term *Address) {
  const Term *Base = baseOf(Address);
  if (!Base)
    return any_of(targetsOf(Make, Address),
                  [&](const Target &To) { return isWatched(To.Address); });
  if (const std::optional<Allocation> Block = asAllocation(Base);
      Block && Block->Where != hip::Space::Host)
    return true;
  if (Lent.contains(Base) || spaceOfMemory(Base) > hip::Space::Host)
    return true;
  const bool IsElement =
      Address == Base ||
      ((*Address)[0]->K == Term::Pointee && (*Address)[1]->K != Term::Member);
  return Building && Base->K == Term::Symbol && Base->isInput() &&
         !Base->IsReference && IsElement;
}

/// Whether a read is in the condition of a loop that makes no call of HIP's, so
/// that the loop can only be waiting for the value to change.
static bool isSpinning(const ProgramInfo &Facts, ArrayRef<ir::Instruction> Body,
                       size_t Read) {
  const ArrayRef<ir::Instruction> Rest = Body.drop_front(Read);
  const auto *Test = find_if(Rest, std::mem_fn(&ir::Instruction::isJump));
  if (Test == Rest.end() || Test->Op != ir::Opcode::LoopTest ||
      size_t(Test->Immediate) <= Read)
    return false;
  const ir::Instruction &Last = Body[Test->Immediate - 1];
  if (Last.Op != ir::Opcode::Jump || size_t(Last.Immediate) > Read)
    return false;
  const auto Calls = [&](const ir::Instruction &I) {
    return I.Op == ir::Opcode::Call &&
           Facts[I.Immediate].has(FunctionInfo::UsesHip |
                                  FunctionInfo::Observed);
  };
  const ir::Instruction *Head = &Body[Last.Immediate];
  return std::none_of(Head, &Last, Calls) &&
         // A loop that counts up to the value stores its counter after the
         // test.
         std::none_of(Test, &Last, [](const ir::Instruction &I) {
           return I.Op == ir::Opcode::Store;
         });
}

void Interpreter::noteHostAccess(const Term *Address, Operation::Kind Does) {
  if (IsPreparing || Address->K == Term::Constant || !isWatched(Address))
    return;
  Operation Op = operation(Does, Value{Now->path().resolve(Address)});
  const ArrayRef<ir::Instruction> Body = Active->Call->Function->Body;
  Op.IsLoopCondition = Does == Operation::HostRead &&
                       Executing->Op == ir::Opcode::Load &&
                       isSpinning(Facts, Body, Executing - Body.data());
  addOperation(std::move(Op));
}

/// A destructor that stores the address of a block puts it back in a pool.
void Interpreter::noteRecycling(const Term *Address, const Term *Content) {
  if (IsPreparing || !Active)
    return;
  const Frame *Call = Active->Call;
  while (!Call->Function->IsDestructor && Call->Caller &&
         (Call->Function->IsSystem || Call == Active->Call))
    Call = Call->Caller;
  const Term *Holder = Call->Function->IsDestructor ? baseOf(Address) : nullptr;
  if (Holder && (Holder->K != Term::Local || Holder->Serial < Call->Entered) &&
      any_of(targetsOf(Make, Content),
             [](const Target &To) { return asAllocation(To.Base); }))
    addOperation(operation(Operation::Recycle, Value{Content}));
}

void Interpreter::noteRelease(const Term *Pointer, StringRef How) {
  if (IsPreparing ||
      (!isWatched(Make.asAddress(Pointer)) && !asAllocation(Pointer)))
    return;
  Operation Op = operation(Operation::HostFree, Value{Pointer});
  Op.Name = How;
  addOperation(std::move(Op));
}

void Interpreter::notePoolFree(StringRef Owner, Values Args) {
  if (IsPreparing || is_contained({hip::Space::Host, hip::Space::Pinned},
                                  spaceOfMemory(Args.back().T)))
    return;
  Operation Op = operation(Operation::Call, Args);
  Op.Api = &hip::poolFree();
  Op.Name = Owner;
  Op.Stream = Args.front();
  addOperation(std::move(Op));
}

/// Notes the end of the locals that the runtime still has the address of.
void Interpreter::noteReturn() {
  for (const Term *Object : Lent)
    if (Object->K == Term::Local && Object->Serial == Active->Call->Entered &&
        !IsPreparing)
      addOperation(operation(Operation::HostFree, Value{Object}));
}

/// Gives the result if the function is one of the C library's that allocate.
std::optional<Value> Interpreter::noteHostFunction(const ir::Function &F,
                                                   Values Args) {
  const hip::Entry *Api = F.IsSystem ? hip::findHostFunction(F.Name) : nullptr;
  if (!Api || Args.size() < Api->argumentsRead())
    return std::nullopt;
  for (const Effect &E : Api->Effects) {
    if (E.Does == Effect::Allocate)
      return Value{allocate(E.Where, Args[E.Size.Count], F.Name, "")};
    if (E.Does == Effect::Free)
      noteRelease(Args[E.On].T, F.Name);
    else if (E.On < int(F.Parameters.size()) && F.Parameters[E.On].Indirect &&
             !F.Parameters[E.On].Reference)
      noteHostAccess(Args[E.On].T, E.Does == Effect::Read
                                       ? Operation::HostRead
                                       : Operation::HostWrite);
  }
  return std::nullopt;
}

/// Code that is not run may wait for the streams that it is given. If it gets
/// an event or an object, or its name says so, it may wait for any.
void Interpreter::noteUnseen(const ir::Function *F, Values Args,
                             const Loss *Cause) {
  // The standard library can wait for a stream only through a callback.
  const bool MayAwaitCallback =
      F && HasQueuedCallback &&
      Out.Hints.matches(ir::Hints::WaitWords, F->Name);
  if (IsPreparing ||
      (F && F->IsSystem && !MayAwaitCallback &&
       (StringRef(F->Name).starts_with("std::") ||
        hip::findHostFunction(F->Name) || Args.size() > F->Parameters.size())))
    return;
  SmallVector<Value> Streams;
  bool MayWaitForAll = !F || !F->Body.empty() || F->IsBroken ||
                       (F->IsMethod && !F->ReturnsValue) ||
                       Out.Hints.matches(ir::Hints::WaitWords, F->Name);
  if (F)
    for (const auto [Parameter, Arg] : zip(F->Parameters, Args)) {
      if (Parameter.Ty.Kind == ir::Type::Stream)
        Streams.push_back(Arg);
      MayWaitForAll |= Parameter.Ty.Kind == ir::Type::Event ||
                       Parameter.Mutable ||
                       (Parameter.Reference && !F->ReturnsValue);
    }
  if (!MayWaitForAll && Streams.empty())
    return;
  Operation Op =
      operation(Operation::Unseen, MayWaitForAll ? Values() : Values(Streams));
  Op.Result = Make.unknown(Cause, {});
  addOperation(std::move(Op));
}

} // namespace hiptidy::engine
