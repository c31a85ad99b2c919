#include "checks/analyses/Captures.h"

using namespace llvm;

namespace hiptidy {

const Term *isCapturing(RuleContext &C, const engine::Event &At,
                        Value Capture) {
  const Term *Counts = engine::takes(C.Make, Capture.T, [&](const Term *T) {
    if (T->K == Term::Constant)
      return true;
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

SmallVector<OpenCapture, 2> openCaptures(RuleContext &C,
                                         const engine::Event &At) {
  SmallVector<OpenCapture, 2> Open;
  for (const domain::Cell &Stream : At.Capturing)
    for (const auto &[When, State] : alternatives(C.Make, Stream.Content.T)) {
      const Term *IsOpen = C.Make.both(When, isCapturing(C, At, {State}));
      if (!IsOpen->isConstant(0))
        Open.push_back(
            {IsOpen,
             State->K == Term::Constant
                 ? &C.Events.Captures[State->Bounds.Lo - engine::FirstCapture]
                 : nullptr,
             {Stream.Key, C.Make.begin(Origin::Read, At.Stack->Function->Where,
                                       Stream.Key)},
             Stream.Content});
    }
  return Open;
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
