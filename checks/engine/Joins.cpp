// Whether the captured work of each stream has been waited for. A stream that
// has such work keeps the set of the streams and events that come after the
// last of it. A loop that forks and joins leaves that set as it was.

#include "checks/engine/Interpreter.h"
#include "checks/engine/Verdict.h"

using namespace llvm;

namespace hiptidy::engine {

static constexpr StringLiteral HasWorkField = "has captured work",
                               FollowersField = "followers";

/// A flag that is set is not 1. A choice between 1 and 0 would fold into its
/// condition, and an unknown branch could not be told from an unknown flag.
static constexpr Int Yes = 2;
static constexpr ir::Type FlagType{ir::Type::Other, 2};

/// The disjunction of two flags, in which an unknown one stays a value.
static const Term *maximum(domain::Terms &Make, const Term *A, const Term *B) {
  const auto Is = [&](const Term *Flag, Int Wanted) {
    return takes(Make, Flag, [&](auto *T) { return T->isConstant(Wanted); });
  };
  return Make.choice(Make.either(Is(A, Yes), Is(B, 0)), A, B);
}

const Term *Interpreter::followerCell(const Term *Stream, const Term *Other) {
  return Make.part(ghost(Stream, FollowersField), Make.constant(Other->Id));
}

/// The flag that says whether \p Handle comes after the work of \p Stream.
const Term *Interpreter::comesAfter(const Term *Handle, const Term *Stream) {
  const Term *Follows = Make.constant(0);
  for (const auto &[When, One] : handles(Handle))
    Follows = Make.choice(
        When,
        One == Stream ? Make.constant(Yes)
                      : Now->load(followerCell(Stream, One), FlagType).T,
        Follows);
  return Follows;
}

SmallVector<const Term *> Interpreter::streamsWithWork() {
  SmallVector<const Term *> Found;
  for (const Term *One : Out.CaptureStreams)
    if (ownCapture(One)->Bounds.Hi >= FirstCapture &&
        !Now->load(ghost(One, HasWorkField), FlagType)->isConstant(0))
      Found.push_back(One);
  return Found;
}

void Interpreter::setWork(const Term *One, const Term *When, Value HasWork) {
  const Term *Flag = ghost(One, HasWorkField),
             *Followers = ghost(One, FollowersField);
  Now->store(Flag, Make.choose(When, HasWork, Now->load(Flag, FlagType)),
             FlagType);
  Now->store(Followers,
             Make.choose(When, {Make.constant(0)}, Now->load(Followers, {})),
             {});
}

void Interpreter::clearWork(const Term *One, const Term *When) {
  setWork(One, When, {Make.constant(0)});
}

/// Puts work on a stream if the path goes on to \p Taken, which for an event of
/// a summary is longer than the one at hand.
void Interpreter::addWork(const Term *Stream, ir::Position Where,
                          const domain::Path &Taken) {
  if (Out.Captures.empty() || captureOf(Stream)->Bounds.Hi < FirstCapture)
    return;
  SmallVector<const Term *> Conditions;
  for (const domain::Path *Step = &Taken; Step != &Now->path();
       Step = Step->Parent)
    Conditions.push_back(Step->Condition);
  for (const auto &[When, One] : handles(Stream))
    if (ownCapture(One)->Bounds.Hi >= FirstCapture)
      setWork(One, Make.both(When, Make.all(Conditions)),
              {Make.constant(Yes), Make.begin(HipStep::Work, Where, One)});
}

/// \p To comes after the work of each stream for which \p Follows gives a
/// flag that is set. Unless \p Replace is set, it also keeps its place.
void Interpreter::updateFollowers(
    const Term *To, bool Replace,
    function_ref<const Term *(const Term *Stream)> Follows) {
  for (const Term *Stream : streamsWithWork()) {
    const Term *Given = Follows(Stream);
    for (const auto &[When, One] : handles(To)) {
      const Term *Cell = followerCell(Stream, One);
      const Term *Old = Now->load(Cell, FlagType).T;
      const Term *New =
          Make.choice(When, Replace ? Given : maximum(Make, Old, Given), Old);
      if (New != Old)
        Now->store(Cell, {New}, FlagType);
    }
  }
}

void Interpreter::shareProgress(const Term *From, const Term *To,
                                bool Replace) {
  updateFollowers(To, Replace,
                  [&](const Term *Stream) { return comesAfter(From, Stream); });
}

void Interpreter::forgetOrder(const Term *Handle, const Loss *Cause) {
  updateFollowers(Handle, /*Replace=*/false,
                  [&](const Term *) { return Make.unknown(Cause, FlagType); });
}

/// Unseen code that has one stream puts work on it. With more, it may fork or
/// join them.
void Interpreter::forgetProgress(const ir::Function *F, Values Args,
                                 const Loss *Cause) {
  if ((F && F->IsSystem) || !mayBeCapturing())
    return;
  SmallVector<const Term *> Given;
  for (auto [Index, Arg] : enumerate(Args))
    if (F && Index < F->Parameters.size()
            ? F->Parameters[Index].Ty.Kind >= ir::Type::Stream
            : Arg->Ty.Kind >= ir::Type::Stream)
      Given.push_back(Arg.T);
  if (Given.size() == 1 && F && !F->IsMethod)
    return addWork(Given.front(), here(), Now->path());
  for (const Term *Handle : Given) {
    forgetOrder(Handle, Cause);
    for (const auto &[When, One] : handles(Handle))
      if (ownCapture(One)->Bounds.Hi < FirstCapture)
        forgetCapture(One, When, Cause);
      else
        setWork(One, When, {Make.unknown(Cause, FlagType)});
  }
}

void Interpreter::recordCaptureEnd(Value Stream, const Term *Ended,
                                   const Term *When) {
  if (IsPreparing)
    return;
  for (const Term *Other : streamsWithWork()) {
    const Value Capture = ownCapture(Other);
    const Term *IsMember = Make.both(When, Make.equal(Capture.T, Ended));
    const Term *IsJoined = comesAfter(Stream.T, Other);
    if (!IsMember->isConstant(0) && !IsJoined->isConstant(Yes))
      Out.PendingForks.push_back(
          {event(), Other, Capture, IsMember,
           Now->load(ghost(Other, HasWorkField), FlagType), IsJoined});
  }
}

} // namespace hiptidy::engine
