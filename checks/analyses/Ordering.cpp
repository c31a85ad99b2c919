#include "checks/analyses/Ordering.h"
#include "llvm/ADT/MapVector.h"

using namespace llvm;

namespace hiptidy {

using engine::isNullStream;

static bool areDifferentDevices(const Term *A, const Term *B) {
  return A->K == Term::Constant && B->K == Term::Constant && A != B;
}

bool Lane::operator==(const Lane &Other) const {
  if (!isDefault() || !Other.isDefault())
    return Handle == Other.Handle;
  return isNullStream(Handle) == isNullStream(Other.Handle) &&
         !areDifferentDevices(Device, Other.Device);
}

bool hasOwnIdentity(const Term *T) {
  if (T->K == Term::Handle || T->K == Term::Constant || T->isIdentity() ||
      engine::asAllocation(T))
    return true;
  if (!T->isVariable() || (T->isUnknown() && T->Cause->Why != Loss::Global &&
                           T->Cause->Why != Loss::Caller))
    return false;
  for (; T; T = container(T))
    if (T->K == Term::Select && (*T)[1]->K != Term::Member &&
        (*T)[1]->K != Term::Constant)
      return false;
  return true;
}

namespace {

/// The streams and events that come after some work, each under a condition.
class Followers {
public:
  /// With Doubt::Holds, all that is not known is taken to order.
  Followers(const OrderQuery &Query, Approach &Runs, domain::Terms &Make,
            Doubt InDoubt)
      : Host(Make.truth(false)), Query(Query), Runs(Runs), Make(Make),
        InDoubt(InDoubt), Streams({{Query.From, Make.truth(true)}}) {}

  void apply(const Step &S);
  /// The condition under which new work on a lane comes after.
  const Term *follows(Lane L);

  /// That under which the host has waited.
  const Term *Host;
  const Loss *Missing = nullptr;

private:
  bool mayAlias(const Term *A, const Term *B);
  bool blocks(const Term *Stream) const;
  const Term *followsStream(const Term *Stream, const Operation &At);
  const Term *followsEvent(const Term *TheEvent);
  const Term *followsDevice(const Step &S);
  void addStream(const Term *Stream, const Operation &At, const Term *When);
  void record(const Step &S, const Term *Passes);
  void guess(const Step &S, const Term *Passes);

  const OrderQuery &Query;
  Approach &Runs;
  domain::Terms &Make;
  const Doubt InDoubt;
  SmallVector<std::pair<Lane, const Term *>> Streams;
  SmallMapVector<const Term *, const Term *, 4> Events;
};

} // namespace

bool Followers::mayAlias(const Term *A, const Term *B) {
  if (A == B)
    return true;
  // What the caller has left cannot be a handle that was made since.
  if ((A->K == Term::Handle && B->isInput()) ||
      (B->K == Term::Handle && A->isInput()))
    return false;
  if (InDoubt == Doubt::Fails || A->K == Term::Constant ||
      B->K == Term::Constant || (hasOwnIdentity(A) && hasOwnIdentity(B)))
    return false;
  for (const Term *Each : {A, B})
    if (!Missing && !hasOwnIdentity(Each))
      Missing = findLoss(Each);
  return true;
}

bool Followers::blocks(const Term *Stream) const {
  return Stream->isVariable() ? Query.UnknownStreamsBlock
                              : !engine::isNonBlocking(Stream);
}

const Term *Followers::follows(Lane L) {
  const Term *Result = Host;
  if (!L.Handle)
    return Result;
  for (const auto &[Other, When] : Streams) {
    const bool IsImplicit =
        ((isNullStream(L.Handle) && blocks(Other.Handle)) ||
         (isNullStream(Other.Handle) && blocks(L.Handle))) &&
        !(L.isDefault() && Other.isDefault() &&
          areDifferentDevices(L.Device, Other.Device));
    if (L == Other || IsImplicit ||
        (!L.isDefault() && mayAlias(L.Handle, Other.Handle)))
      Result = Make.either(Result, When);
  }
  return Result;
}

const Term *Followers::followsStream(const Term *Stream, const Operation &At) {
  const Term *Result = Make.truth(false);
  for (const auto &[When, One] : alternatives(Make, Runs.resolve(Stream)))
    Result = Make.either(
        Result, Make.both(Runs.simplify(When),
                          follows({One, domain::uncast(At.Device.T)})));
  return Result;
}

const Term *Followers::followsEvent(const Term *TheEvent) {
  const Term *Result = Make.truth(false);
  for (const auto &[When, One] : alternatives(Make, Runs.resolve(TheEvent))) {
    // The caller may have recorded its own event after its own work.
    if (!Query.First && One->K != Term::Handle && !Events.contains(One))
      return Make.truth(true);
    for (const auto &[Other, Follows] : Events)
      if (mayAlias(One, Other))
        Result = Make.either(Result, Make.both(Runs.simplify(When), Follows));
  }
  return Result;
}

/// A call that frees waits for the device of its memory, which is taken to be
/// the right one.
const Term *Followers::followsDevice(const Step &S) {
  const Term *Result = Make.truth(false);
  for (const auto &[L, When] : Streams) {
    const Term *Owner = L.Handle->K == Term::Handle ? (*L.Handle)[0] : L.Device;
    if (!S.Op->Arguments.empty() || L.Handle->isVariable() ||
        !areDifferentDevices(Owner, domain::uncast(S.Op->Device.T)))
      Result = Make.either(Result, When);
  }
  return Result;
}

void Followers::addStream(const Term *Stream, const Operation &At,
                          const Term *Given) {
  if (Given->isConstant(0))
    return;
  for (const auto &[When, One] : alternatives(Make, Runs.resolve(Stream))) {
    const Lane L{One, domain::uncast(At.Device.T)};
    const Term *Follows = Make.both(Runs.simplify(When), Given);
    auto *Known =
        find_if(Streams, [&](const auto &Each) { return Each.first == L; });
    if (Known == Streams.end())
      Streams.emplace_back(L, Follows);
    else
      Known->second = Make.either(Known->second, Follows);
  }
}

/// A record takes the place of the event's earlier one.
void Followers::record(const Step &S, const Term *Passes) {
  const Term *Follows = followsStream(S.Op->Stream.T, *S.Op);
  const Term *Replaces = Runs.passes(*S.Op, Doubt(!bool(InDoubt)));
  for (const auto &[When, One] :
       alternatives(Make, Runs.resolve(S.Op->TheEvent))) {
    const Term *Is = Runs.simplify(When);
    const Term *&Held = Events.insert({One, Make.truth(false)}).first->second;
    const Term *Stays = Make.both(Make.negate(Make.both(Replaces, Is)), Held);
    Held = Make.either(Make.all({Passes, Is, Follows}), Stays);
  }
}

void Followers::guess(const Step &S, const Term *Passes) {
  const bool IsForStreams =
      S.Op->Does == Operation::Unseen && !S.Op->Arguments.empty();
  const Term *Waits = Make.truth(!IsForStreams);
  if (IsForStreams)
    for (const Value &Stream : S.Op->Arguments)
      Waits = Make.either(Waits, followsStream(Stream.T, *S.Op));
  Waits = Make.both(Passes, Waits);
  if (!Missing && !Waits->isConstant(0))
    Missing = S.MayOrder;
  Host = Make.either(Host, Waits);
}

void Followers::apply(const Step &S) {
  const Operation &Op = *S.Op;
  const Term *Passes =
      &S == Query.First ? Make.truth(true) : Runs.passes(Op, InDoubt);
  if (Passes->isConstant(0))
    return;
  if (S.MayOrder && InDoubt == Doubt::Holds)
    guess(S, Passes);
  if (S.Queue)
    addStream(S.Queue, Op, Make.both(Passes, followsStream(S.Queue, Op)));
  if (S.Records)
    record(S, Passes);
  if (S.AwaitsEvent)
    addStream(Op.Stream.T, Op, Make.both(Passes, followsEvent(Op.TheEvent)));
  if (!S.Waits)
    return;
  const Term *Covers = S.Waits == Step::ForDevice ? followsDevice(S)
                       : S.Waits == Step::ForEvent
                           ? followsEvent(Op.TheEvent)
                           : followsStream(Op.Stream.T, Op);
  Host =
      Make.either(Host, Make.all({Passes, Runs.simplify(S.WaitsIf), Covers}));
}

Order findOrder(const Timeline &Line, const OrderQuery &Query, Approach &Runs,
                domain::Terms &Make) {
  const Operation &Last = *Query.Second->Op;
  const auto From = [&](unsigned Sequence) {
    return partition_point(Line.Ordering, [&](const Step *S) {
      return S->Op->Sequence < Sequence;
    });
  };
  const auto Between = make_range(
      From(Query.First ? Query.First->Op->Sequence : 0), From(Last.Sequence));

  Order Result{};
  const auto Follow = [&](Doubt InDoubt) {
    Followers Set(Query, Runs, Make, InDoubt);
    for (const Step *S : Between) {
      if (S->Op->Within != Last.Within)
        continue;
      ++Runs.Effort;
      Set.apply(*S);
      if ((S->Waits || S->AwaitsEvent) && S != Query.First)
        Result.LastWait = S;
      if ((S->Waits || S->AwaitsEvent || S->MayOrder) &&
          Set.follows(Query.To)->isConstant(1))
        break;
    }
    const Term *Follows = Runs.simplify(Set.follows(Query.To));
    Result.Missing = Set.Missing;
    return Follows;
  };
  Result.IsSeen = Follow(Doubt::Fails);
  Result.IsPossible =
      Result.IsSeen->isConstant(1) ? Result.IsSeen : Follow(Doubt::Holds);
  if (!Result.Missing && Result.IsSeen != Result.IsPossible)
    Result.Missing = Runs.Doubted;
  return Result;
}

} // namespace hiptidy
