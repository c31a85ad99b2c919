#include "checks/analyses/Devices.h"

using namespace llvm;

namespace hiptidy {

using domain::uncast;
using engine::ApiCall;
using engine::isNullStream;
using hip::Effect;

static bool isBlocking(const Term *Stream) {
  return !engine::isNonBlocking(Stream);
}

/// The stream that a call works on or waits for.
static Value streamOf(const ApiCall &Call) {
  return Call.Stream.T ? Call.Stream : Value{Call.DefaultStream};
}

static bool shareDevice(const engine::Event &A, const engine::Event &B) {
  return uncast(A.Device.T) == uncast(B.Device.T);
}

static bool shareStream(const Launch &L, const engine::Event &At,
                        Value Stream) {
  return Stream.T == L.Stream.T &&
         (Stream->K != Term::Constant || shareDevice(L, At));
}

/// Whether two arguments are, or hold, one pointer.
static bool isSameFlag(const Term *A, const Term *B) {
  return A == B || (A->K == Term::Record && B->K == Term::Record &&
                    any_of(A->Entries, [&](const domain::Cell &X) {
                      return !X.Ty.isInteger() &&
                             X.Content->K != Term::Constant &&
                             any_of(B->Entries, [&](const domain::Cell &Y) {
                               return isSameFlag(X.Content.T, Y.Content.T);
                             });
                    }));
}

static bool writes(RuleContext &C, const Launch &L, const Term *Flag) {
  const ir::Function *Kernel = C.Events.kernel(L.Kernel.T);
  return Kernel && any_of(Kernel->Device->Written, [&](unsigned Index) {
           return Index < L.KernelArguments.size() &&
                  isSameFlag(L.KernelArguments[Index].T, Flag);
         });
}

/// Whether the host cannot get past a call until a launch has finished.
static bool waitsFor(RuleContext &C, const ApiCall &Call, const Launch &L) {
  if (Call.Api->has(Effect::BlockOnDevice))
    return shareDevice(Call, L);
  if (Call.Api->has(Effect::BlockOnStream))
    return shareStream(L, Call, streamOf(Call)) ||
           (isNullStream(streamOf(Call).T) && shareDevice(Call, L) &&
            isBlocking(L.Stream.T));
  return Call.Api->has(Effect::BlockOnEvent) &&
         any_of(C.Events.Calls, [&](const ApiCall &Record) {
           return Record.Api->has(Effect::RecordEvent) &&
                  Record.TheEvent.T == Call.TheEvent.T &&
                  Record.Sequence > L.Sequence &&
                  Record.Sequence < Call.Sequence &&
                  shareStream(L, Record, Record.Stream);
         });
}

static void reportSpin(RuleContext &C, const Launch &First,
                       const engine::Event &Between, const Launch &Second,
                       StringRef Call, StringRef Detail, const Twine &Problem) {
  domain::Terms &Make = C.Make;
  const Term *InOrder = follows(Make, First, Second);
  if (&Between != &Second)
    InOrder = Make.both(InOrder, follows(Make, Between, Second));
  // The finding belongs in the function that makes both launches.
  const engine::Frame *Shared = First.Stack;
  auto Holds = [](const engine::Frame *Stack, const engine::Frame *Call) {
    while (Stack && Stack != Call)
      Stack = Stack->Caller;
    return Stack;
  };
  while (Shared->Caller && !Holds(Between.Stack, Shared))
    Shared = Shared->Caller;
  const Site At = blame(Between, Between.Where, Shared->Entered);
  if (C.isSettled(At) || !findCase(Make, Second, InOrder))
    return;
  C.warn(At, Problem + "; neither finishes, with any HIP release on any GPU")
      .note(First.Where, "this kernel spins on a flag")
      .reach(Between, "the wait is here")
      .note(Second.Where, "this kernel would set it")
      .advise("launch all of the kernels first, each on a non-blocking stream "
              "of its own, and wait afterwards")
      .reproduce({Scenario::Fault::Deadlock, Call.str(), Detail.str()});
}

static void checkPair(RuleContext &C, const Launch &First,
                      const Launch &Second) {
  auto IsBetween = [&](const engine::Event &E) {
    return E.Sequence > First.Sequence && E.Sequence < Second.Sequence &&
           E.Thread == First.Thread;
  };
  for (const ApiCall &Call : C.Events.Calls)
    if (IsBetween(Call) && waitsFor(C, Call, First))
      reportSpin(C, First, Call, Second, Call.Name, "spin",
                 "'" + Call.Name +
                     "' waits for a kernel that waits for one which is "
                     "launched later");

  const StringRef Ordered = "a kernel is ordered after one that waits for it";
  const bool BothBlock = shareDevice(First, Second) &&
                         isBlocking(First.Stream.T) &&
                         isBlocking(Second.Stream.T);
  if (shareStream(First, Second, Second.Stream) ||
      (BothBlock &&
       (isNullStream(First.Stream.T) || isNullStream(Second.Stream.T))))
    return reportSpin(C, First, Second, Second, Second.Form->Name, "ordered",
                      Ordered);
  if (!BothBlock)
    return;
  for (const Launch &L : C.Events.Launches)
    if (IsBetween(L) && isNullStream(L.Stream.T) && shareDevice(L, First))
      reportSpin(C, First, L, Second, L.Form->Name, "ordered",
                 "through this work on the null stream, " + Ordered);
  for (const ApiCall &Call : C.Events.Calls)
    if (IsBetween(Call) && shareDevice(Call, First) &&
        isNullStream(streamOf(Call).T) &&
        (Call.Api->has(Effect::Enqueue) || Call.Api->has(Effect::RecordEvent)))
      reportSpin(C, First, Call, Second, Call.Name, "ordered",
                 "through this work on the null stream, " + Ordered);
}

static void checkSpinning(RuleContext &C, const Launch &First) {
  const ir::Function *Kernel = C.Events.kernel(First.Kernel.T);
  if (!Kernel || !First.Form->usesStream())
    return;
  for (const unsigned Index : Kernel->Device->Awaited) {
    if (Index >= First.KernelArguments.size())
      continue;
    const Term *Flag = First.KernelArguments[Index].T;
    const auto Setter = find_if(C.Events.Launches, [&](const Launch &L) {
      return &L != &First && L.Within == First.Within && writes(C, L, Flag);
    });
    // A kernel that sets the flag itself may be a barrier among its own blocks.
    if (Setter != C.Events.Launches.end() &&
        Setter->Sequence > First.Sequence && Setter->Thread == First.Thread &&
        !(writes(C, First, Flag) && shareDevice(First, *Setter)))
      checkPair(C, First, *Setter);
  }
}

/// The effect by which a call of RCCL waits for other ranks, or null.
static const Effect *exchangeOf(const ApiCall &Call) {
  for (const Effect::Kind Does :
       {Effect::Collective, Effect::Send, Effect::Receive})
    if (const Effect *Found = Call.Api->find(Does))
      return Found;
  return nullptr;
}

/// Null for a call that makes its communicator.
static const Term *communicatorOf(const ApiCall &Call) {
  const int Index = exchangeOf(Call)->On;
  return Index == hip::NoArgument ? nullptr : Call.argument(Index).T;
}

/// Whether two calls are for different ranks of one communicator.
static bool areTwoRanks(const ApiCall &A, const ApiCall &B) {
  auto Clique = [](const ApiCall &Call) -> const Term * {
    const Term *Comm = communicatorOf(Call);
    return Comm && Comm->K == Term::Select && (*Comm)[0]->Name == engine::Clique
               ? Comm
               : nullptr;
  };
  if (Clique(A) && Clique(B))
    return Clique(A) != Clique(B) && (*Clique(A))[0] == (*Clique(B))[0];
  auto IsSelected = [](const ApiCall &Call) {
    return Call.Device.O && Call.Device.O->Kind == HipStep::SetDevice;
  };
  // One turn of a loop may be on the same device as the last, but not by
  // design.
  return !shareDevice(A, B) && IsSelected(A) && IsSelected(B) &&
         (A.Where == B.Where ||
          (A.Device->K == Term::Constant && B.Device->K == Term::Constant));
}

/// Whether every rank sends before it receives, so that none gets to receive.
static bool isExchange(const ApiCall &Send, const ApiCall &Receive) {
  if (!Send.Api->has(Effect::Send) || !Receive.Api->has(Effect::Receive) ||
      communicatorOf(Send) != communicatorOf(Receive))
    return false;
  // Ranks take turns by testing what they compute their peer from.
  const Term *Peer = uncast(Send.argument(exchangeOf(Send)->With).T);
  const auto Ranks = variables(Peer->is(ir::BinaryOp::Rem) ? (*Peer)[0] : Peer);
  return !Ranks.empty() && !isTestedOnPath(Receive, [&](const Term *T) {
    return is_contained(Ranks, T);
  });
}

static void checkCollectives(RuleContext &C, const ApiCall &First,
                             const ApiCall &Second) {
  domain::Terms &Make = C.Make;
  const bool Match = First.Api == Second.Api
                         ? First.Api->has(Effect::Collective)
                         : !First.Api->has(Effect::Collective) &&
                               !Second.Api->has(Effect::Collective);
  const bool TwoRanks =
      areTwoRanks(First, Second) && (Match || First.Where == Second.Where);
  if (First.Thread != Second.Thread ||
      !(TwoRanks || isExchange(First, Second)) || C.isSettled(siteOf(First)))
    return;
  const Term *Apart = Make.all(
      {engine::isKnown(Make, First.Group), engine::isKnown(Make, Second.Group),
       Make.either(Make.differ(First.Group, Second.Group),
                   Make.negate(Make.isTrue(First.Group)))});
  if (!findCase(Make, Second, Make.both(Apart, follows(Make, First, Second))))
    return;
  C.warn(siteOf(First), "'" + First.Name +
                            "' can wait for a call that this thread makes "
                            "later; RCCL needs such calls to be in one group")
      .note(Second.Where, TwoRanks ? "the call for the next device is here"
                                   : "no rank receives until it has sent")
      .advise("put ncclGroupStart before the first call, and ncclGroupEnd "
              "after the last")
      .reproduce({Scenario::Fault::Deadlock, First.Name.str(), "collective"});
}

/// Finds blocking calls between launches or collectives that wait for each
/// other.
void checkPeerDeadlock(RuleContext &C) {
  for (const Launch &L : C.Events.Launches)
    checkSpinning(C, L);
  const ApiCall *Previous = nullptr;
  for (const ApiCall &Call : C.Events.Calls) {
    if (!exchangeOf(Call))
      continue;
    if (Previous)
      checkCollectives(C, *Previous, Call);
    Previous = &Call;
  }
}

} // namespace hiptidy
