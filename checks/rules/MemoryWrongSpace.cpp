#include "checks/analyses/Conditions.h"
#include "checks/analyses/Timeline.h"

using namespace llvm;

namespace hiptidy {

using hip::Effect;
using hip::Space;

static bool isOnDevice(Space Where) {
  return Where == Space::Device || Where == Space::Pool;
}

namespace {
class SpaceChecker {
public:
  explicit SpaceChecker(RuleContext &C)
      : C(C), Line(Timeline::of(C)), Tests(C.Make) {}

  void run();

private:
  bool canHappen(const Access &Use, bool IsStrict = false,
                 const Term *Given = nullptr);
  FindingBuilder warn(const Access &Use, const Twine &Message);
  void checkHost(const Access &Use, Space Where);
  void checkKernel(const Access &Use, Space Where);
  void checkPeer(const Access &Use);
  void checkCall(const Access &Use, Space Where);

  RuleContext &C;
  const Timeline &Line;
  Conditions Tests;
};
} // namespace

/// The answer of the runtime, such as a property of the GPU or an attribute of
/// the pointer, that a test on the way to an operation uses.
static const Loss *findRuntimeTest(Conditions &Tests, const Operation &Op) {
  for (const domain::Path *Step = Op.Path; Step->Parent; Step = Step->Parent)
    if (Tests.decide(Step->Condition, Doubt::Holds) !=
        Tests.decide(Step->Condition, Doubt::Fails))
      for (const Term *T : variables(Step->Condition))
        if (T->isUnknown() && T->Cause->Why == Loss::Runtime &&
            (T->K != Term::Symbol || T->Ty.Bits >= 32) &&
            !engine::asAllocation(anchorOf(T) ? anchorOf(T) : T))
          return T->Cause;
  return nullptr;
}

bool SpaceChecker::canHappen(const Access &Use, bool IsStrict,
                             const Term *Given) {
  const Operation &Op = *Use.By->Op;
  if (C.isSettled(siteOfOperation(Op)) || Tests.followsFailure(Op.Path))
    return false;
  if (IsStrict && !C.Settings.Strict) {
    C.judge(Op, Verdict::Strict);
    return false;
  }
  const Term *Goal = Tests.decide(Use.When, Doubt::Fails);
  const Loss *Missing = Goal->isConstant(0) ? Conditions::findDoubt(Use.When)
                        : Given             ? nullptr
                                            : findRuntimeTest(Tests, Op);
  if (Missing)
    C.judge(Op, Verdict::Undecided, Missing);
  return !Missing &&
         findCase(C.Make, Op, Given ? C.Make.both(Goal, Given) : Goal);
}

FindingBuilder SpaceChecker::warn(const Access &Use, const Twine &Message) {
  const Operation &Op = *Use.By->Op;
  const Site At = siteOfOperation(Op);
  FindingBuilder Out = C.warn(At, Message);
  for (const engine::Frame *Call = At.In; Call->Caller; Call = Call->Caller)
    if (!Call->Function->IsSystem)
      Out.note(Call->CallSite, "'" + Call->Function->Name + "' is called here");
  noteAllocation(Out, Use.Base);
  return Out;
}

void SpaceChecker::checkHost(const Access &Use, Space Where) {
  const Operation &Op = *Use.By->Op;
  if (Use.Frees && engine::asAllocation(Use.Base) && Where != Space::Host &&
      !C.Events.Pinned.contains(Use.Base)) {
    if (canHappen(Use))
      warn(Use, "'" + Op.Name + "' is given memory that HIP has allocated")
          .advise(Where == Space::Pinned ? "use 'hipHostFree'"
                                         : "use 'hipFree'")
          .reproduce({Scenario::Fault::WrongSpace, Op.Name.str(), "host-free"});
  } else if ((Use.Reads || Use.Writes) && isOnDevice(Where) && canHappen(Use)) {
    warn(Use, "the host " + deed(Use) +
                  ", which is device memory; that is not portable: it faults "
                  "on NVIDIA GPUs, and on AMD GPUs without a large BAR")
        .advise("copy the data with 'hipMemcpy', or allocate it with "
                "'hipHostMalloc' or 'hipMallocManaged'")
        .reproduce({Scenario::Fault::WrongSpace, "", "device-on-host"});
  }
}

void SpaceChecker::checkKernel(const Access &Use, Space Where) {
  if (isOnDevice(Where) && engine::asAllocation(Use.Base))
    return checkPeer(Use);
  // With no body, the kernel may only store the pointer.
  if (Where == Space::Host && canHappen(Use, /*IsStrict=*/!Use.IsSeen))
    warn(Use, actor(C, *Use.By->Op) + " " + deed(Use) +
                  ", which is pageable host memory; that is not portable: it "
                  "faults unless the system has HMM and, on AMD GPUs, XNACK")
        .advise("copy the data to device memory, or allocate it with "
                "'hipHostMalloc' or 'hipMallocManaged'")
        .reproduce({Scenario::Fault::WrongSpace, "", "host-on-device"});
}

static bool opensPeerAccess(const ir::Program &P) {
  return any_of(P.Functions, [](const ir::Function &F) {
    const hip::Entry *Api = F.IsHip ? hip::findEntry(F.Name) : nullptr;
    return Api && Api->has(Effect::OpenToPeers);
  });
}

/// Any code in the process can enable peer access, so only a whole program is
/// known not to.
void SpaceChecker::checkPeer(const Access &Use) {
  const Operation &Op = *Use.By->Op;
  domain::Terms &Make = C.Make;
  const Term *Owner = engine::asAllocation(Use.Base)->Device;
  const Term *Runner = Op.Stream->K == Term::Handle
                           ? (*Op.Stream.T)[0]
                           : domain::uncast(Op.Device.T);
  if (Owner == Runner || Op.Stream->isVariable())
    return;
  const engine::Frame *Outermost = Op.Stack;
  while (Outermost->Caller)
    Outermost = Outermost->Caller;
  const bool IsInMain = Outermost->Function->IsMain;
  const auto IsChosen = [&](const Term *Device) {
    return engine::takes(Make, Device, [&](const Term *T) {
      return T->K == Term::Constant || (IsInMain && T->Bounds.isConstant());
    });
  };
  const Term *Differ =
      Make.all({IsChosen(Owner), IsChosen(Runner), Make.differ(Owner, Runner)});
  if (!Differ->isConstant(0) && !opensPeerAccess(C.Events.Program) &&
      canHappen(Use, /*IsStrict=*/!IsInMain, Differ))
    warn(Use, actor(C, Op) + " " + deed(Use) +
                  ", which can be another GPU's memory, and nothing enables "
                  "peer access")
        .advise("select the kernel's device before allocating, or call "
                "'hipDeviceEnablePeerAccess'")
        .reproduce({Scenario::Fault::WrongSpace, "", "peer"});
}

void SpaceChecker::checkCall(const Access &Use, Space Where) {
  const Step &S = *Use.By;
  const Operation &Op = *S.Op;
  const bool IsFill =
      Use.Effect->Does == Effect::Write && !S.has(Effect::Read) && Use.Bytes;
  if (Where == Space::Host && (Use.Frees || IsFill) && canHappen(Use)) {
    warn(Use, "'" + Op.Name +
                  "' is given pageable host memory, and fails with "
                  "hipErrorInvalidValue")
        .advise(Use.Frees ? "pass the pointer that HIP has allocated"
                          : "pass the device pointer, or use 'memset'")
        .reproduce({Scenario::Fault::WrongSpace, Op.Name.str(), "call"});
    return;
  }

  const Effect *Kind = Op.Api->find(Effect::CopyKind);
  if (Use.Effect->Does != Effect::Read && Use.Effect->Does != Effect::Write)
    return;
  std::optional<bool> SaysDevice;
  if (Use.Effect->Where == Space::Host || Use.Effect->Where == Space::Device)
    SaysDevice = Use.Effect->Where == Space::Device;
  if (const Range Direction =
          Kind ? Op.Path->range(Op.argument(Kind->On).T) : Range{0, 1};
      Direction.isConstant() && Direction.Lo <= hip::DeviceToDevice)
    SaysDevice =
        Direction.Lo == hip::DeviceToDevice ||
        Direction.Lo == (Use.Writes ? hip::HostToDevice : hip::DeviceToHost);
  if (SaysDevice && (*SaysDevice ? Where == Space::Host : isOnDevice(Where)) &&
      canHappen(Use, /*IsStrict=*/true))
    warn(Use, Twine("the kind of the copy says that its ") +
                  (Use.Writes ? "destination" : "source") + " is on the " +
                  (*SaysDevice ? "device" : "host") + ", but it is " +
                  (*SaysDevice ? "host" : "device") +
                  " memory; that is not portable: HIP 6.0 to 7.2 ignore the "
                  "kind, and both vendors leave the result undefined")
        .advise("check the order of the pointers, and give the right kind or "
                "'hipMemcpyDefault'")
        .reproduce({Scenario::Fault::WrongSpace, Op.Name.str(), "kind"});
}

void SpaceChecker::run() {
  for (const Step &S : Line.Steps)
    for (const Access &Use : S.Accesses) {
      const Space Where = Line.spaceOf(Use.Base);
      if (Where == Space::Any || Use.Captured)
        continue;
      if (S.Op->Does == Operation::Launch)
        checkKernel(Use, Where);
      else if (S.Op->Does == Operation::Call)
        checkCall(Use, Where);
      else
        checkHost(Use, Where);
    }
}

/// Finds memory that is used where it cannot be reached.
void checkWrongSpace(RuleContext &C) { SpaceChecker(C).run(); }

} // namespace hiptidy
