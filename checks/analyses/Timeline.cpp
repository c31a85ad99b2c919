#include "checks/analyses/Timeline.h"
#include "checks/engine/Intrinsics.h"

using namespace llvm;

namespace hiptidy {

using hip::Effect;
using hip::Space;

const Timeline &Timeline::of(RuleContext &C) {
  auto &Line = C.shared<Timeline>();
  if (std::exchange(Line.IsBuilt, true))
    return Line;
  Line.Pinned = C.Events.Pinned;
  for (const Operation &Op : C.Events.Operations)
    if (Op.Api)
      Line.survey(C, Op);
  for (const Operation &Op : C.Events.Operations)
    Line.add(C, Op);
  return Line;
}

/// Notes what goes for the whole trace.
void Timeline::survey(RuleContext &C, const Operation &Op) {
  for (const Effect &E : Op.Api->Effects) {
    if (E.Does != Effect::Pin && E.Where != Space::Symbol)
      continue;
    for (const engine::Target &To :
         engine::targetsOf(C.Make, Op.argument(E.On).T))
      if (E.Does == Effect::Pin)
        Pinned.insert(To.Base);
      else if (To.Base->K == Term::Static)
        Symbols.insert(
            {To.Base->Name.substr(To.Base->Name.rfind(':') + 1), To.Base});
  }
}

Space Timeline::spaceOf(const Term *Base) const {
  if (Pinned.contains(Base))
    return Space::Pinned;
  if (const auto Block = engine::asAllocation(Base))
    return Block->Where;
  return Base->K == Term::Local ||
                 (Base->K == Term::Heap && Base->Number != engine::OwnAllocator)
             ? Space::Host
             : engine::spaceOfMemory(Base);
}

void Timeline::addAccesses(RuleContext &C, Step &S, const Term *Pointer,
                           Access Use) {
  Use.By = &S;
  for (const engine::Target &To :
       engine::targetsOf(C.Make, S.Op->Path->resolve(Pointer))) {
    static_cast<engine::Target &>(Use) = To;
    if (!To.Base->Ty.isInteger() || To.Base->isUnknown())
      S.Accesses.push_back(Use);
  }
}

void Timeline::describeLaunch(RuleContext &C, Step &S) {
  const Operation &Op = *S.Op;
  S.Queue = Op.Stream.T;
  S.Records = Op.TheEvent;
  const ir::Function *Kernel = C.Events.kernel(Op.Kernel);
  // Kernels that wait for a flag may order themselves.
  if (Kernel && !Kernel->Device->Awaited.empty())
    S.MayOrder = new (C.Make.Arena) Loss{Loss::Unmodelled, Op.Where};
  if (!Kernel) {
    Access Use;
    Use.Reads = true;
    for (const Value &Arg : Op.Arguments)
      if (engine::asAllocation(Arg.T))
        addAccesses(C, S, Arg.T, Use);
    return;
  }
  for (const ir::PointerUse &Pointer : Kernel->Device->Pointers) {
    if (Pointer.Parameter >= Op.Arguments.size())
      continue;
    Value Given = Op.Arguments[Pointer.Parameter];
    for (const std::string &Member : Pointer.Members)
      Given = C.Make.get(Given, C.Make.member(Member), {});
    Access Use;
    Use.IsSeen = Pointer.Reads || Pointer.Writes;
    Use.Reads = Pointer.Reads || Pointer.Escapes;
    // A struct holds more than one kernel uses, so its constness says little.
    Use.Writes =
        Pointer.Writes || (!Use.IsSeen && Pointer.Escapes && !Pointer.IsConst &&
                           Pointer.Members.empty());
    Use.IsAtomic = Pointer.Writes && Pointer.WritesAtomically;
    if (Pointer.Members.empty())
      Use.Parameter = Pointer.Parameter;
    if (Use.Reads || Use.Writes)
      addAccesses(C, S, Given.T, Use);
  }
  const ir::Kernel &Facts = *Kernel->Device;
  for (const auto &[Name, Symbol] : Symbols) {
    Access Use;
    Use.IsSeen = true;
    Use.Writes = is_contained(Facts.WrittenGlobals, Name);
    Use.Reads = is_contained(Facts.ReadGlobals, Name);
    // Kernels that share a variable most often count in it.
    Use.IsAtomic = true;
    if (Use.Reads || Use.Writes)
      addAccesses(C, S, Symbol, Use);
  }
}

/// The bytes that a call uses from a pointer on, without gaps between rows.
static const Term *bytesOf(domain::Terms &Make, const Operation &Op,
                           const hip::Extent &Size) {
  if (Size.Count == hip::NoArgument || Size.Rows != hip::NoArgument)
    return nullptr;
  unsigned ElementSize = Size.ElementSize;
  if (Size.ElementType != hip::NoArgument) {
    const Range Type = Op.Path->range(Op.argument(Size.ElementType).T);
    ElementSize = Type.isConstant() ? hip::sizeOfCollectiveType(Type.Lo) : 0;
  }
  return ElementSize ? Make.binary(ir::BinaryOp::Mul, ir::UInt64,
                                   Op.argument(Size.Count).T,
                                   Make.constant(ElementSize))
                     : nullptr;
}

/// Memory of an unknown kind counts as pageable unless the call says that it is
/// on a device. A copy is done with pageable memory when it returns.
void Timeline::describeCopy(RuleContext &C, Step &S) {
  const Operation &Op = *S.Op;
  const Effect *Kind = Op.Api->find(Effect::CopyKind);
  const bool IsCopy =
      S.has(Effect::BlockIfPageable) || S.has(Effect::BlockOnStream);
  const Range Direction =
      Kind ? Op.Path->range(Op.argument(Kind->On).T) : Range::of(ir::Int32);
  const auto IsDeclaredOnDevice = [&](const Effect &E) {
    if (!IsCopy || (E.Where != Space::Any && E.Where != Space::Host))
      return true;
    return Direction == Range::exactly(hip::DeviceToDevice) ||
           Direction == Range::exactly(E.Does == Effect::Write
                                           ? hip::HostToDevice
                                           : hip::DeviceToHost);
  };

  bool WritesPageable = false, UsesHost = false, UsesDevice = false;
  for (const Effect &E : Op.Api->Effects) {
    if (E.Does != Effect::Read && E.Does != Effect::Write)
      continue;
    Access Use;
    Use.Bytes = bytesOf(C.Make, Op, E.Size);
    (E.Does == Effect::Read ? Use.Reads : Use.Writes) = true;
    Use.Effect = &E;
    const size_t First = S.Accesses.size();
    addAccesses(C, S, Op.argument(E.On).T, Use);
    if (S.Accesses.size() == First && !IsDeclaredOnDevice(E)) {
      UsesHost = true;
      WritesPageable |= Use.Writes;
    }
    for (Access &Added : drop_begin(S.Accesses, First)) {
      const Space Where = spaceOf(Added.Base);
      const bool IsPageable = Where == Space::Host ||
                              (Where == Space::Any && !IsDeclaredOnDevice(E));
      Added.IsStaged = IsPageable && IsCopy && !S.Capture;
      WritesPageable |= IsPageable && Added.Writes;
      (IsPageable || Where == Space::Pinned || Where == Space::Managed
           ? UsesHost
           : UsesDevice) = true;
    }
    if (E.Size.IsSingle)
      S.MayOrder = new (C.Make.Arena) Loss{Loss::Unmodelled, Op.Where};
  }

  const bool IsDescribed = S.has(Effect::Write);
  bool Blocks = false;
  if (S.has(Effect::BlockOnStream))
    Blocks = !IsDescribed || UsesHost || !UsesDevice;
  else if (S.has(Effect::BlockIfPageable))
    Blocks = !IsDescribed || WritesPageable || !UsesDevice;
  else if (!S.has(Effect::UseStream))
    // hipMemset returns early only at the start of a block of device memory.
    Blocks = UsesHost || any_of(S.Accesses, [](const Access &Use) {
               return !Use.By->has(Effect::Read) &&
                      !(Use.index() && Use.index()->isConstant(0));
             });
  if (Blocks && !S.Capture)
    S.Waits = Step::ForStream;
}

void Timeline::describeWait(RuleContext &C, Step &S) {
  const Operation &Op = *S.Op;
  domain::Terms &Make = C.Make;
  if (S.has(Effect::Poll)) {
    S.Waits = Op.TheEvent ? Step::ForEvent : Step::ForStream;
    S.WaitsIf = Make.differ(Op.Result, Make.constant(hip::NotReady));
  }
  if (S.has(Effect::BlockOnEvent))
    S.Waits = Step::ForEvent;
  if (Op.Stream.T &&
      (S.has(Effect::Destroy) || (S.has(Effect::BlockOnStream) && !S.Queue)))
    S.Waits = Step::ForStream;

  const Effect *Block = Op.Api->find(Effect::BlockOnDevice);
  const Effect *Free = Op.Api->find(Effect::Free);
  if (Block)
    S.Waits = Step::ForDevice;
  if (Block && Block->On != hip::NoArgument) {
    const bool PoolWaits = !C.Target.includes(hip::PoolFreeReturnsEarly) &&
                           C.Target.GpuSet != hip::Nvidia;
    S.WaitsIf =
        engine::takes(Make, Op.argument(Block->On).T, [&](const Term *T) {
          return !T->isConstant(0) && (PoolWaits || spaceOf(T) != Space::Pool);
        });
  } else if (Free && S.Queue && any_of(S.Accesses, [&](const Access &Use) {
               return spaceOf(Use.Base) == Space::Device;
             })) {
    // hipFreeAsync of what hipMalloc has given acts as hipFree.
    S.Waits = Step::ForDevice;
  }
}

void Timeline::describeGraph(Step &S) {
  const Operation &Op = *S.Op;
  if (S.has(Effect::EndCapture) && Op.Result) {
    Graphs[Op.Result] = std::exchange(S.Capture, 0);
    return;
  }
  for (const Value &Arg : Op.Arguments) {
    const unsigned Capture = Graphs.lookup(Arg.T);
    if (!Capture)
      continue;
    if (S.has(Effect::Create)) {
      Graphs[Op.Result] = Capture;
    } else if (S.has(Effect::DescribeNode)) {
      // The graph no longer does what was captured.
      Recorded.erase(Capture);
    } else if (S.Queue) {
      for (const Access *Use : Recorded[Capture]) {
        S.Accesses.push_back(*Use);
        S.Accesses.back().By = &S;
        S.Accesses.back().Captured = Use;
      }
    }
  }
}

void Timeline::describeCall(RuleContext &C, Step &S) {
  const Operation &Op = *S.Op;
  if (S.has(Effect::DescribeNode))
    return describeGraph(S);
  S.Records = S.has(Effect::RecordEvent);
  S.AwaitsEvent = S.has(Effect::WaitEvent);
  for (const Effect &E : Op.Api->Effects) {
    Access Use;
    Use.Effect = &E;
    if (E.Does == Effect::Free) {
      Use.Frees = true;
      addAccesses(C, S, Op.argument(E.On).T, Use);
    } else if (E.Does == Effect::CallHost) {
      Use.Reads = true;
      addAccesses(C, S, Op.argument(E.With).T, Use);
    } else if (E.Does == Effect::Allocate && Op.Stream.T && Op.Result) {
      // Memory from a pool exists only once its stream has come that far.
      Use.Writes = true;
      addAccesses(C, S, Op.Result, Use);
    }
  }
  if (S.has(Effect::Enqueue)) {
    S.Queue = Op.Stream.T;
    describeCopy(C, S);
  }
  describeWait(C, S);
  describeGraph(S);
}

void Timeline::add(RuleContext &C, const Operation &Op) {
  Step &S = Steps.emplace_back();
  S.Op = &Op;
  S.WaitsIf = C.Make.truth(true);
  if (Op.Capture && Op.Capture->Bounds.Hi >= engine::FirstCapture)
    S.Capture = Op.Capture->Bounds.Hi;

  if (Op.Does == Operation::Launch) {
    describeLaunch(C, S);
  } else if (Op.Does == Operation::Call) {
    describeCall(C, S);
  } else if (Op.Does == Operation::Unseen) {
    S.MayOrder = Op.Result->Cause;
  } else {
    Access Use;
    Use.Reads = Op.Does == Operation::HostRead;
    Use.Writes = Op.Does == Operation::HostWrite;
    Use.Frees = Op.Does == Operation::HostFree;
    addAccesses(C, S, Op.Arguments.front().T, Use);
    if (Op.IsLoopCondition)
      S.MayOrder = new (C.Make.Arena) Loss{Loss::Loop, Op.Where};
  }

  if (S.Capture)
    for (const Access &Use : S.Accesses)
      Recorded[S.Capture].push_back(&Use);
  // Work on the null stream stands between that of all blocking streams.
  const bool MayBeOnNullStream =
      S.Queue && S.Queue->K != Term::Handle && !S.Queue->isVariable();
  if (S.Waits || S.Records || S.AwaitsEvent || S.MayOrder || MayBeOnNullStream)
    Ordering.push_back(&S);
}

KernelExtent extentOf(const engine::Trace &Events, const Access &Use) {
  const ir::Function *Kernel =
      Use.Parameter ? Events.kernel(Use.op().Kernel) : nullptr;
  return Kernel && Kernel->Indices
             ? findExtent(*Kernel->Indices, *Use.Parameter)
             : KernelExtent();
}

std::string actor(RuleContext &C, const Operation &Op) {
  if (Op.Does == Operation::Call)
    return ("'" + Op.Name + "'").str();
  if (Op.Does != Operation::Launch)
    return "the host";
  const ir::Function *Kernel = C.Events.kernel(Op.Kernel);
  return Kernel ? "the kernel '" + Kernel->Name + "'" : "the kernel";
}

std::string deed(const Access &Use) {
  const bool Allocates = Use.Effect && Use.Effect->Does == Effect::Allocate;
  const bool IsGuess = Use.op().Does == Operation::Launch && !Use.IsSeen;
  const char *Verb = Use.Frees    ? "frees "
                     : Allocates  ? "allocates "
                     : IsGuess    ? "uses "
                     : Use.Writes ? "writes "
                                  : "reads ";
  return Verb + quote(Use.Base, "the buffer");
}

void noteAllocation(FindingBuilder &Out, const Term *Base) {
  if (const auto Block = engine::asAllocation(Base))
    Out.note(Block->Call->Where,
             "'" + Block->Call->Subject + "' allocates it here");
}

void noteOperation(FindingBuilder &Out, const Operation &Op,
                   const Operation &Other, const Twine &Message) {
  const auto IsShared = [&](const engine::Frame *Call) {
    const engine::Frame *Others = Other.Stack;
    while (Others && Others != Call)
      Others = Others->Caller;
    return Others;
  };
  const Site At = siteOfOperation(Op);
  Out.note(At.Where, Message);
  for (const engine::Frame *Call = At.In; Call && !IsShared(Call);
       Call = Call->Caller)
    if (!Call->Function->IsSystem)
      Out.note(Call->CallSite, "'" + Call->Function->Name + "' is called here");
}

} // namespace hiptidy
