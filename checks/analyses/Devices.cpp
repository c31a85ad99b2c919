#include "checks/analyses/Devices.h"

using namespace llvm;

namespace hiptidy {

using domain::uncast;

/// The keys on the way to a handle that are an answer of hipGetDevice.
static void findAnswers(domain::Terms &Make, const Term *Handle,
                        SmallVectorImpl<domain::Alternative> &Found) {
  walk(Handle, [&](const Term *T) {
    // A flat table is indexed by device * n + i. The next device is another.
    if (T->K == Term::Binary)
      return T->is(ir::BinaryOp::Mul) ||
             (T->is(ir::BinaryOp::Add) &&
              any_of(T->Operands, [](const Term *Side) {
                return Side->IsTainted && uncast(Side)->is(ir::BinaryOp::Mul);
              }));
    if (T->K != Term::Taint && T->K != Term::Choice)
      return T->IsTainted;
    for (const auto &[When, Key] : alternatives(Make, T))
      if (Key->K == Term::Taint)
        Found.push_back({When, Key});
    return false;
  });
}

/// Whether a handle was stored in a table under its own device, and so is not
/// one that every device shares.
static bool isFiledByDevice(ArrayRef<const Origin *> Steps,
                            const Term *Device) {
  return any_of(Steps, [&](const Origin *Step) {
    if (Step->Kind == Origin::Assign)
      for (const Term *T = Step->Subject; T->K == Term::Part; T = (*T)[0])
        if (uncast((*T)[1]) == Device && (*T)[0]->K != Term::Pointee)
          return true;
    return false;
  });
}

SmallVector<Ownership, 2> owners(RuleContext &C, Value Handle) {
  SmallVector<Ownership, 2> Found;
  for (const auto &[When, One] : alternatives(C.Make, Handle.T)) {
    SmallVector<domain::Alternative, 2> Sources;
    if (One->K == Term::Handle) {
      // The handle may have been picked from a table whose filling was seen.
      const Origin *Asked =
          findStep(findStep(Handle.O, HipStep::Pick), HipStep::Query);
      const Term *Agrees =
          Asked ? C.Make.equal(Asked->Subject, (*One)[0]) : C.Make.truth(false);
      if (Asked)
        Sources.push_back({Agrees, Asked->Subject});
      Sources.push_back({C.Make.negate(Agrees), One});
    } else {
      findAnswers(C.Make, One, Sources);
      // With two devices in its address, it is anyone's guess whose it is.
      if (Sources.size() > 1 && Sources[0].When->isConstant(1))
        continue;
    }
    for (const auto &[IfKey, From] : Sources) {
      auto Steps = story(Handle.O, [&](const Origin *Step) {
        return Step->Subject == From &&
               (Step->Kind == HipStep::Query || Step->Kind == HipStep::Create);
      });
      const auto *Kept = find_if(
          Steps, [](const Origin *Step) { return Step->Kind == Origin::Keep; });
      if (isFiledByDevice(Steps, (*From)[0]))
        Kept = Steps.end();
      for (const auto &[IfDevice, Device] : alternatives(C.Make, (*From)[0]))
        Found.push_back({C.Make.all({When, IfKey, IfDevice}), One,
                         uncast(Device), From != One,
                         Kept == Steps.end() ? nullptr : *Kept, Steps});
    }
  }
  return Found;
}

bool HandleUse::canFail(const RuleContext &C) const {
  return C.Target.includes(Versions) ||
         (!IsInLibrary && (C.Target.GpuSet & hip::Nvidia));
}

std::string HandleUse::consequence(const RuleContext &C) const {
  if (IsInLibrary)
    return ("the launches in '" + Call + "' then fail on AMD GPUs with " +
            Versions.str())
        .str();
  if (!C.Target.includes(Versions))
    return ("CUDA documents that '" + Call + "' then fails").str();
  return ("'" + Call +
          "' then fails with hipErrorInvalidHandle on AMD GPUs with " +
          Versions.str())
      .str();
}

Scenario HandleUse::scenario(StringRef Detail) const {
  return {Scenario::Fault::ForeignStream,
          (Call.empty() || IsInLibrary ? hip::Chevrons : Call).str(),
          Detail.str()};
}

Value deviceOf(RuleContext &C, Value Handle, Value Current, bool MayAssume) {
  domain::Values &Make = C.Make;
  Value Device{Make.unknown(Loss::Caller, ir::Int32)};
  for (const auto &[When, One] : alternatives(Make, Handle.T)) {
    if (One->K == Term::Constant)
      Device = Make.choose(When, Current, Device);
    else if (const auto Assumed =
                 MayAssume ? C.Events.Stored->ownerOf(One) : std::nullopt)
      Device = Make.choose(When, {Assumed->Device}, Device);
  }
  for (const Ownership &Owner : owners(C, Handle))
    Device = Make.choose(
        Owner.When,
        {Owner.Device, Owner.Steps.empty() ? nullptr : Owner.Steps.front()},
        Device);
  return Device;
}

static void addRecording(RuleContext &C, const engine::ApiCall &Call,
                         std::deque<HandleUse> &Uses) {
  const auto MayBe = [&](Value Handle, engine::TermTest Test) {
    return !engine::takes(C.Make, Handle.T, Test)->isConstant(0);
  };
  const auto IsCreated = [](const Term *T) { return T->K == Term::Handle; };
  const bool IsEventCreated = MayBe(Call.TheEvent, IsCreated);
  Uses.push_back({Call,
                  Call.Where,
                  Call.Name,
                  "event",
                  Call.TheEvent,
                  deviceOf(C, Call.Stream, Call.Device, !IsEventCreated),
                  {}});
  if (IsEventCreated && MayBe(Call.Stream, std::mem_fn(&Term::isVariable)))
    Uses.push_back({Call,
                    Call.Where,
                    Call.Name,
                    "stream",
                    Call.Stream,
                    deviceOf(C, Call.TheEvent, Call.Device),
                    {},
                    nullptr,
                    /*IsForEvent=*/true});
}

std::deque<HandleUse> handleUses(RuleContext &C) {
  // A capture records the work before the runtime looks at any device.
  const auto IsDirect = [](const auto &At) {
    return At.Path->range(At.Capture.T).Lo < engine::FirstCapture;
  };
  std::deque<HandleUse> Found;
  for (const Launch &L : C.Events.Launches)
    // The multi-device forms go by position.
    if (L.Form->usesStream() && L.Form->Passing != hip::Layout::StructArray &&
        IsDirect(L))
      Found.push_back({L, L.StreamArgument, L.Form->Name, "stream", L.Stream,
                       L.Device, hip::StreamMustBeCurrent, &L});
  for (const engine::LibraryLaunch &L : C.Events.LibraryLaunches)
    if (none_of(L.Capturing, [](const domain::Cell &Stream) {
          return Stream.Content->Bounds.Hi >= engine::FirstCapture;
        }))
      Found.push_back({L, L.Where, L.Name, "stream", L.Stream, L.Device,
                       hip::StreamMustBeCurrent, nullptr, false,
                       /*IsInLibrary=*/true});
  for (const engine::ApiCall &Call : C.Events.Calls)
    if (Call.Api->has(hip::Effect::RecordEvent) && IsDirect(Call))
      addRecording(C, Call, Found);

  SmallVector<const HandleUse *> Order(make_pointer_range(Found));
  sort(Order, [](const HandleUse *A, const HandleUse *B) {
    return std::tie(A->At.Sequence, A->IsForEvent) <
           std::tie(B->At.Sequence, B->IsForEvent);
  });
  std::deque<HandleUse> Uses;
  for (const HandleUse *Use : Order)
    Uses.push_back(*Use);
  return Uses;
}

std::string describeDevice(const Term *Device) {
  Device = uncast(Device);
  if (Device->From == HipSource::EntryDevice && !Device->Bounds.isConstant())
    return "the device that the caller has selected";
  if (Device->Bounds.isConstant())
    return "device " + domain::toString(Device->Bounds.Lo);
  if (Device->K == Term::Choice)
    return "one of several devices";
  const std::string Name = quote(Device, "");
  if (!Name.empty())
    return "device " + Name;
  return Device->isUnknown() ? "a device that is not known"
                             : "a device that the code computes";
}

/// Points to a selection, and to the call of the function that makes it, if
/// that has returned before \p Use.
static void noteSelection(FindingBuilder &Out, const Origin &Step,
                          const engine::Event &Use, StringRef Device) {
  Out.note(Step.Where, Device + " is selected here");
  const ir::Position Called = Step.First ? Step.First->Where : ir::Position();
  const engine::Frame *Call = Use.Stack;
  while (Call && Call->CallSite != Called)
    Call = Call->Caller;
  if (Called && !Call && Called != Step.Where)
    Out.note(Called, "the function that selects it is called here");
}

void explainOwner(FindingBuilder &Out, const Ownership &Owner,
                  const engine::Event &Use) {
  if (Owner.Steps.empty())
    return;
  const Origin *Start = Owner.Steps.front();
  if (const Origin *Thread = findStep(Start, HipStep::StartThread);
      Thread && Owner.Device->From == HipSource::ThreadDevice)
    Out.note(Thread->Where, "the thread starts here, on device 0");
  Out.note(Start->Where, Owner.IsPicked
                             ? "the current device is read here"
                             : "it is created here, on the current device");
  if (const Origin *Selected = findStep(Start, HipStep::SetDevice);
      Selected && !Owner.IsPicked &&
      Owner.Device->From != HipSource::EntryDevice)
    noteSelection(Out, *Selected, Use, "that device");
  const auto *Pick = find_if(Owner.Steps, [](const Origin *Step) {
    return Step->Kind == HipStep::Pick;
  });
  const ArrayRef<const Origin *> Steps = Owner.Steps;
  const size_t Before = Pick - Owner.Steps.begin();
  Out.follow(Steps.take_front(Before).drop_while([&](const Origin *Step) {
    return Step->Where == Start->Where;
  }),
             Use);
  if (Pick != Owner.Steps.end())
    Out.note((*Pick)->Where, "it picks the element here")
        .follow(Steps.drop_front(Before), Use);
}

void explainSelection(FindingBuilder &Out, Value Device,
                      const engine::Event &Use) {
  const auto Steps = story(Device.O, [](const Origin *Step) {
    return Step->Kind == HipStep::SetDevice ||
           Step->Kind == HipStep::StartThread;
  });
  if (Steps.empty())
    return;
  if (Steps.front()->Kind == HipStep::SetDevice)
    noteSelection(Out, *Steps.front(), Use, "the device");
  else
    Out.note(Steps.front()->Where, "the thread starts here, on device 0");
}

} // namespace hiptidy
