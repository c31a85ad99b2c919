#include "checks/engine/Trace.h"
#include "checks/engine/Verdict.h"

using namespace llvm;

namespace hiptidy::engine {

Trace::Trace(const ir::Program &P, const ir::Hints &Hints)
    : Program(P), Hints(Hints) {
  // Whoever fills in a dim3 or a launch configuration answers for its sizes.
  Make.IsInputMember = [](StringRef Member, ir::Type Ty) {
    return !Member.starts_with(ir::HipMemberPrefix) ||
           Ty.Kind == ir::Type::Stream;
  };
}

Site blame(const Event &At, ir::Position Own, uint32_t Born) {
  Site Result{Own, At.Stack, &At};
  while (Result.In->Caller &&
         (Result.In->Entered > Born || Result.In->Function->IsSystem))
    Result = {Result.In->CallSite, Result.In->Caller, &At};
  return Result;
}

const Frame *enclosingEntryPoint(const Event &At) {
  const Frame *Found = nullptr;
  for (const Frame *Call = At.Stack; Call->Caller; Call = Call->Caller)
    if (Call->IsEntryPoint)
      Found = Call;
  return Found;
}

bool isDimension(const Term *Address) {
  StringRef Member = Address->K == Term::Part ? (*Address)[1]->Name : "";
  return Member.consume_front(ir::HipMemberPrefix) &&
         is_contained({"x", "y", "z"}, Member);
}

void Trace::rewind(unsigned Last) {
  auto Rewind = [&](auto &Events) {
    while (!Events.empty() && Events.back().Sequence > Last)
      Events.pop_back();
  };
  Rewind(Launches);
  Rewind(Calls);
  Rewind(LibraryLaunches);
  Rewind(Returns);
  Rewind(Stores);
  Rewind(PendingForks);
  Rewind(Guesses);
  Rewind(Operations);
  Rewind(Assignments);
}

const Term *isSeenCapture(domain::Terms &Make, const Term *State) {
  return takes(Make, State, [](const Term *T) {
    return T->K == Term::Constant && T->Bounds.Lo >= FirstCapture;
  });
}

const Term *Trace::began(const Term *Stream, const Term *State) {
  return takes(Make, State, [&](const Term *T) {
    return T->K == Term::Constant && T->Bounds.Lo >= FirstCapture &&
           is_contained(Captures[T->Bounds.Lo - FirstCapture].Origins, Stream);
  });
}

const Term *Trace::joined(const Term *Stream, const Term *State) {
  return Make.both(isSeenCapture(Make, State),
                   Make.negate(began(Stream, State)));
}

Comparison Trace::lastBefore(const Term *Test, const Event &At) const {
  if (const auto Made = Comparisons.find(Test); Made != Comparisons.end())
    for (const Comparison &One : reverse(Made->second))
      if (One.Sequence < At.Sequence)
        return One;
  return {Test->Where, At.Stack, 0};
}

const Term *Trace::property(StringRef Name) {
  auto [Known, IsNew] = Properties.try_emplace(Name);
  if (!IsNew)
    return Known->second;
  for (const hip::DeviceProperty &P : hip::deviceProperties())
    if (P.Name == Name || P.Attribute == Name) {
      if (P.Min == P.Max)
        return Known->second = Make.constant(P.Min);
      if (P.Name == Name || P.Index >= 0)
        return Known->second = Make.symbol(HipSource::Hardware, ir::Int32,
                                           P.Name, Range{P.Min, P.Max});
      const Term *Member = property(P.Name);
      return Properties[Name] = Member;
    }
  const bool NamesArchitecture =
      is_contained({"major", "minor", "gcnArch", "ComputeCapabilityMajor",
                    "ComputeCapabilityMinor"},
                   Name);
  if (NamesArchitecture)
    return Known->second =
               Make.symbol(HipSource::Architecture, ir::Int32, Known->first());
  return Known->second =
             Make.unique({.Bounds = Range::of(ir::Int64),
                          .K = Term::Symbol,
                          .Ty = ir::Int64,
                          .Name = Known->first(),
                          .Cause = Make.loss(Loss::Runtime, Known->first())});
}

const Term *Trace::ownerOf(const Term *Handle) {
  if (Handle->K == Term::Handle)
    return (*Handle)[0];
  return domain::State(Make)
      .load(Make.part(Make.ghost(Handle), Make.member(OwnerField)), ir::Int32)
      .T;
}

const Term *Trace::ownerOf(const Term *Stream, const Term *CurrentDevice) {
  const Term *Owner = nullptr;
  const auto Streams = alternatives(Make, Stream);
  for (const auto &[When, One] : reverse(Streams)) {
    const Term *Device =
        One->K == Term::Handle
            ? ownerOf(One)
            : Make.choice(Make.above(One, hip::PerThreadStream), ownerOf(One),
                          CurrentDevice);
    Owner = Owner ? Make.choice(When, Device, Owner) : Device;
  }
  return Owner;
}

const ir::Function *Trace::kernel(const Term *Address) const {
  if (Address->K == Term::Handle)
    Address = Address->Operands.back();
  if (Address->K != Term::Function)
    return nullptr;
  const ir::Function &F = Program.Functions[Address->Number];
  return F.Device ? &F : nullptr;
}

} // namespace hiptidy::engine
