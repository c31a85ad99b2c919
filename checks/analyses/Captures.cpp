#include "checks/analyses/Captures.h"

using namespace llvm;

namespace hiptidy {

const Term *isCapturing(RuleContext &C, const engine::Event &At,
                        Value Capture) {
  const Term *Counts = engine::takes(C.Make, Capture.T, [&](const Term *T) {
    if (T->K == Term::Constant)
      return !T->isConstant(engine::NotCapturing);
    return T->isBoolean() &&
           (At.Path->range(T).Lo == engine::CapturedByCaller ||
            (C.Settings.AssumeCaptured && T->isInput()));
  });
  return C.Make.both(Counts, C.Make.isTrue(Capture.T));
}

Affected affected(RuleContext &C, hip::Releases Versions, bool OnNvidia) {
  if (OnNvidia && !C.Target.includes(Versions) &&
      (C.Target.GpuSet & hip::Nvidia))
    return {C.Make.truth(true), "NVIDIA GPUs with CUDA 13"};
  return {C.runsOn(Versions), "AMD GPUs with " + Versions.str()};
}

const Term *isIdle(RuleContext &C, Value Capture) {
  return engine::takes(C.Make, Capture.T, [](const Term *T) {
    return T->isConstant(engine::NotCapturing);
  });
}

const Term *usesNullStream(RuleContext &C, Value Stream) {
  return engine::takes(C.Make, Stream.T, engine::isNullStream);
}

SmallVector<OpenCapture, 2> capturesOf(RuleContext &C, const engine::Event &At,
                                       Value Stream, Value State) {
  SmallVector<OpenCapture, 2> Open;
  for (const auto &[When, One] : alternatives(C.Make, State.T)) {
    const Term *IsOpen = C.Make.both(When, isCapturing(C, At, {One}));
    if (IsOpen->isConstant(0))
      continue;
    const bool IsSeen = One->Bounds.Lo >= engine::FirstCapture;
    Open.push_back(
        {IsOpen,
         IsSeen ? &C.Events.Captures[One->Bounds.Lo - engine::FirstCapture]
                : nullptr,
         Stream, State});
  }
  return Open;
}

SmallVector<OpenCapture, 2> openCaptures(RuleContext &C,
                                         const engine::Event &At) {
  SmallVector<OpenCapture, 2> All;
  for (const domain::Cell &Stream : At.Capturing)
    for (OpenCapture &Open : capturesOf(C, At, {Stream.Key}, Stream.Content)) {
      Open.Stream.O =
          C.Make.begin(Origin::Read, At.Stack->Function->Where, Stream.Key);
      // A caller that gives the null stream is not capturing that.
      if (!Open.Begun)
        Open.When =
            C.Make.both(Open.When, C.Make.above(Stream.Key, hip::LegacyStream));
      All.push_back(Open);
    }
  return All;
}

static const Loss *findAlternative(RuleContext &C, const engine::Event &At,
                                   const Term *T, const Term *Given,
                                   engine::TermTest Counts) {
  for (const auto &[When, One] : alternatives(C.Make, T))
    if (Counts(One) &&
        !engine::cannotHold(C.Make, At, C.Make.both(Given, When))) {
      C.Make.Here = At.Where;
      const Loss *Cause = One->Cause ? One->Cause : domain::findLoss(One);
      return Cause ? Cause : C.Make.loss(Loss::Caller, ownName(One));
    }
  return nullptr;
}

const Loss *findVariable(RuleContext &C, const engine::Event &At, const Term *T,
                         const Term *Given) {
  return findAlternative(C, At, T, Given, [](const Term *One) {
    return One->K != Term::Constant && !One->isIdentity();
  });
}

/// Whether a capture state is the one that a handle from outside came with.
static bool isAsReceived(const Term *State) { return State->K == Term::Select; }

static const Loss *findLostState(RuleContext &C, const engine::Event &At,
                                 Value State) {
  return findAlternative(C, At, State.T, C.Make.truth(true), [&](auto *One) {
    return !isAsReceived(One) && !At.Path->range(One).isConstant();
  });
}

const Loss *findCaptureLoss(RuleContext &C, const engine::Event &At) {
  for (const domain::Cell &Stream : At.Capturing)
    if (const Loss *Lost = findLostState(C, At, Stream.Content))
      return Lost;
  return nullptr;
}

const Loss *findCaptureLoss(RuleContext &C, const engine::Event &At,
                            Value Stream, Value State) {
  if (const Loss *Lost = findLostState(C, At, State))
    return Lost;
  // A member or an element may be another name for a capturing stream.
  const Term *IsOutside = engine::takes(C.Make, State.T, isAsReceived);
  for (const domain::Cell &Other : At.Capturing)
    if (const Term *IsOpen = engine::isSeenCapture(C.Make, Other.Content.T);
        !IsOpen->isConstant(0) && !IsOutside->isConstant(0))
      return findAlternative(
          C, At, Stream.T, C.Make.both(IsOpen, IsOutside), [](const Term *One) {
            return One->isVariable() &&
                   (One->K != Term::Symbol || !One->isInput());
          });
  return nullptr;
}

static void explainOpenCaptures(RuleContext &C, const engine::Event &At,
                                Value State) {
  constexpr StringLiteral Modes[] = {"global", "thread-local", "relaxed"};
  const auto Open = openCaptures(C, At);
  for (const OpenCapture &One : Open) {
    const Origin *Begin = findStep(One.State.O, HipStep::BeginCapture);
    if (!One.Begun) {
      C.explain(At, At.Where,
                "the caller may be capturing " +
                    quote(One.Stream.T, "a stream"));
      continue;
    }
    const Range Mode = One.Begun->Mode->Bounds;
    const bool IsKnown = Mode.isConstant() && Mode.Lo >= hip::GlobalMode &&
                         Mode.Lo <= hip::RelaxedMode;
    C.explain(At, Begin ? Begin->Where : At.Where,
              "a capture in " +
                  (IsKnown ? StringRef(Modes[Mode.Lo]) : "an unknown") +
                  " mode begins here, and " +
                  (One.When->isConstant(1) ? "is" : "can be") + " open");
  }
  if (Open.empty())
    C.explain(At, At.Where, "no capture is seen to be open");
  if (!State.T)
    return;
  const Term *Captures = isCapturing(C, At, State);
  C.explain(At, At.Where,
            Captures->isConstant(1)           ? "the stream is capturing"
            : !Captures->isConstant(0)        ? "the stream can be capturing"
            : isIdle(C, State)->isConstant(1) ? "the stream is not capturing"
            : findLostState(C, At, State)
                ? "it is not known whether the stream is capturing"
                : "the stream comes from outside, and is taken not to be "
                  "capturing");
}

void judgeCapture(RuleContext &C, const engine::Event &At, Value State,
                  function_ref<const Loss *()> FindLoss) {
  if (C.isExplained(At))
    explainOpenCaptures(C, At, State);
  if (!C.needsJudging(At, Verdict::Undecided))
    return;
  const Loss *Missing = FindLoss();
  C.judge(At, Missing ? Verdict::Undecided : Verdict::Safe, Missing);
}

void explainCapture(FindingBuilder &Out, Value Capture, Value Stream,
                    engine::Witness &Example) {
  const auto Steps = story(Capture.O, [&](const Origin *Step) {
    return Step->Kind == HipStep::BeginCapture &&
           Step->Subject->isConstant(Example.value(Capture.T));
  });
  for (const Origin *Step : Steps)
    if (Step->Kind == HipStep::BeginCapture || Step->Kind == HipStep::Fork)
      Out.note(Step->Where,
               Step->Kind == HipStep::BeginCapture
                   ? "the capture begins here"
                   : quote(Step->Subject, "a stream") + " joins it here");
  if (!Steps.empty())
    return;
  const auto Received = story(
      Stream.O, [](const Origin *Step) { return Step->Kind <= Origin::Read; });
  if (!Received.empty())
    Out.note(Received.front()->Where,
             quote(Stream.T, "the stream") +
                 " comes from the caller, who may be capturing it");
}

const Term *hasId(RuleContext &C, const engine::LaunchAttribute &A,
                  hip::Attribute Id) {
  const Term *Is = engine::takes(C.Make, A.Id.T, [&](const Term *T) {
    return T->isConstant(unsigned(Id));
  });
  return C.Make.all({A.IsPresent, engine::isKnown(C.Make, A.Count), Is});
}

const Loss *findAttributeLoss(RuleContext &C, const Launch &L,
                              const engine::LaunchAttribute &A) {
  if (const Loss *Lost = domain::findLoss(A.Count))
    return Lost;
  return findVariable(C, L, A.Id.T, A.IsPresent);
}

const Term *mayBeCooperative(RuleContext &C, const Launch &L) {
  const Term *Any = C.Make.truth(false);
  for (const engine::LaunchAttribute &A : L.Attributes)
    Any =
        C.Make.either(Any, C.Make.both(hasId(C, A, hip::Attribute::Cooperative),
                                       C.Make.isTrue(A.Cooperative.T)));
  return Any;
}

void explainAttribute(FindingBuilder &Out, const engine::LaunchAttribute &A,
                      hip::Attribute Id) {
  const auto Steps = story(A.Id.O, [&](const Origin *Step) {
    return Step->Kind == Origin::Literal &&
           Step->Subject->isConstant(unsigned(Id));
  });
  if (!Steps.empty())
    Out.note(Steps.front()->Where, "the attribute is set here");
}

} // namespace hiptidy
