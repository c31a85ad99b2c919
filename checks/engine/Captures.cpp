// Which capture each stream and event is part of. Handles are told apart by
// their terms: two that are written differently are taken to be different.

#include "checks/engine/Interpreter.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace hiptidy::engine {

/// A capture state that was never written is 0 or 1, and is not converted.
static constexpr ir::Type CaptureType{ir::Type::Other, 1};

static constexpr StringLiteral CaptureField = "capture",
                               RecordedOnField = "recorded on";

SmallVector<domain::Alternative, 4> Interpreter::handles(const Term *Handle) {
  auto All = alternatives(Make, Handle);
  // No other constant is a stream, so each thread's own can have a number.
  for (domain::Alternative &One : All)
    if (One.Value->isConstant(hip::PerThreadStream))
      One.Value = Make.constant(hip::PerThreadStream + Thread);
  return All;
}

Value Interpreter::ownCapture(const Term *One) {
  if (One->K == Term::Constant && One->Bounds.Lo <= hip::LegacyStream)
    return {Make.constant(NotCapturing)};
  return Now->load(ghost(One, CaptureField), CaptureType);
}

Value Interpreter::captureOf(const Term *Handle) {
  Value Capture{Make.constant(NotCapturing)};
  const auto All = handles(Handle);
  for (const auto &[When, One] : reverse(All))
    Capture = Make.choose(When, ownCapture(One), Capture);
  return Capture;
}

void Interpreter::setCapture(const Term *One, const Term *When, Value Capture) {
  // The null and legacy streams cannot be captured.
  if (!When->isConstant(0) && !isNullStream(One))
    Now->store(ghost(One, CaptureField),
               Make.choose(When, Capture, ownCapture(One)), CaptureType);
}

bool Interpreter::mayBeCapturing() {
  return !Out.Captures.empty() &&
         any_of(Out.CaptureStreams, [&](const Term *One) {
           return ownCapture(One)->Bounds.Hi >= FirstCapture;
         });
}

void Interpreter::receiveStream(const Term *Stream) {
  for (const auto &[When, One] : alternatives(Make, Stream))
    if (One->isInput() && One->Ty.Kind == ir::Type::Stream)
      Out.CaptureStreams.insert(One);
}

ArrayRef<domain::Cell> Interpreter::capturingStreams() {
  SmallVector<domain::Cell> Found;
  for (const Term *One : Out.CaptureStreams)
    if (const Value Capture = ownCapture(One);
        !Capture->isConstant(NotCapturing))
      Found.push_back({One, Capture});
  return ArrayRef(Found).copy(Make.Arena);
}

void Interpreter::placeInCapture(Launch &L) {
  const SaveAndRestore Running(Thread, L.Thread);
  L.Capture = captureOf(L.Stream.T);
  receiveStream(L.Stream.T);
  addWork(L.Stream.T, L.Where, *L.Path);
}

void Interpreter::placeInCapture(ApiCall &Call) {
  const SaveAndRestore Running(Thread, Call.Thread);
  if (Call.TheEvent.T) {
    Call.EventCapture = captureOf(Call.TheEvent.T);
    Call.RecordedOnCapture = captureOf(Call.RecordedOn.T);
  }
  if (!Call.Stream.T)
    return;
  Call.Capture = captureOf(Call.Stream.T);
  receiveStream(Call.Stream.T);
  if (Call.Api->has(hip::Effect::Enqueue) &&
      !Call.Api->has(hip::Effect::Escape))
    addWork(Call.Stream.T, Call.Where, *Call.Path);
}

void Interpreter::joinCapture(const Term *Stream, const Term *Given,
                              Value Capture) {
  for (const auto &[When, One] : handles(Stream)) {
    // A stream that is part of a capture already stays in that one.
    const Term *Joins = Make.all(
        {When, Given, Make.negate(isSeenCapture(Make, ownCapture(One).T))});
    if (Joins->isConstant(0) || isNullStream(One))
      continue;
    Out.CaptureStreams.insert(One);
    setCapture(One, Joins, Capture);
    clearWork(One, Joins);
  }
}

void Interpreter::beginCapture(Value Stream, Value Mode) {
  const Term *Number = Make.constant(FirstCapture + Out.Captures.size());
  Out.Captures.push_back(
      {map_to_vector<1>(handles(Stream.T),
                        [](domain::Alternative One) { return One.Value; }),
       Mode.T, Thread, Make.size()});
  joinCapture(Stream.T, Make.truth(true),
              {Number, Make.begin(HipStep::BeginCapture, here(), Number)});
}

/// The condition under which a stream is the one that began its capture.
const Term *Interpreter::beganCapture(const Term *Stream) {
  const Term *Began = Make.truth(false);
  for (const auto &[When, One] : handles(Stream))
    Began = Make.choice(When, Out.began(One, ownCapture(One).T), Began);
  return Began;
}

/// Takes each stream and event out of the capture \p Ended, if \p When holds.
void Interpreter::closeCapture(const Term *Ended, const Term *When) {
  for (const Term *One :
       concat<const Term *const>(Out.CaptureStreams, Out.CaptureEvents))
    if (const Term *Old = ownCapture(One).T; Old->Bounds.Hi >= FirstCapture)
      setCapture(One, Make.both(When, Make.equal(Old, Ended)),
                 {Make.constant(NotCapturing)});
}

void Interpreter::endCapture(Value Stream) {
  const Term *Ended = captureOf(Stream.T).T;
  const Term *IsFork = Make.truth(false);
  if (Ended->Bounds.Hi >= FirstCapture) {
    // The runtime refuses to end a capture on a stream that has only joined it.
    for (const auto &[When, One] : handles(Stream.T))
      IsFork = Make.choice(When, Out.joined(One, ownCapture(One).T), IsFork);
    recordCaptureEnd(Stream, Ended, Make.negate(IsFork));
    closeCapture(Ended, Make.negate(IsFork));
  } else if (mayBeCapturing() && any_of(Out.CaptureStreams, [&](auto *One) {
               return ownCapture(One)->Bounds.Hi >= FirstCapture &&
                      (One->isVariable() || !isDistinctStream(Stream.T));
             })) {
    // The stream may be another name for one that was seen to begin a capture.
    forgetCaptures(Make.loss(Loss::Unmodelled));
  }
  for (const auto &[When, One] : handles(Stream.T))
    setCapture(One, Make.both(When, Make.negate(IsFork)),
               {Make.constant(NotCapturing)});
}

void Interpreter::destroyStream(Value Stream) {
  const Term *Ended = captureOf(Stream.T).T;
  if (Ended->Bounds.Hi < FirstCapture)
    return;
  closeCapture(Ended, beganCapture(Stream.T));
}

Value Interpreter::recordedOn(const Term *TheEvent) {
  return Now->load(ghost(TheEvent, RecordedOnField), ir::StreamType);
}

void Interpreter::recordEvent(Value Stream, Value TheEvent) {
  Value Recorder = Make.extend(Stream, HipStep::Record, here(), TheEvent.T);
  if (mayBeCapturing()) {
    const Value Capture = captureOf(Stream.T);
    for (const auto &[When, One] : handles(TheEvent.T)) {
      Out.CaptureEvents.insert(One);
      setCapture(One, When, Capture);
    }
    shareProgress(Stream.T, TheEvent.T, /*Replace=*/true);
    // A capture only notes the event's place in the graph.
    Recorder = Make.choose(isSeenCapture(Make, Capture.T),
                           {Make.constant(hip::NullStream)}, Recorder);
  } else {
    for (const auto &[When, One] : handles(TheEvent.T))
      setCapture(One, When, {Make.constant(NotCapturing)});
  }
  Now->store(ghost(TheEvent.T, RecordedOnField), Recorder, ir::StreamType);
}

void Interpreter::waitForEvent(Value Stream, Value TheEvent) {
  if (!mayBeCapturing())
    return;
  const Value Recorded = captureOf(TheEvent.T);
  // An event of which nothing is known forks nothing.
  if (Recorded->Bounds.Hi >= FirstCapture)
    joinCapture(Stream.T, Make.isTrue(Recorded.T),
                Make.extend(Recorded, HipStep::Fork, here(), Stream.T));
  // An opaque event may be another name for one that was recorded in the
  // capture.
  if (Recorded->Bounds.Hi < FirstCapture && TheEvent->K != Term::Handle &&
      TheEvent->From != Source::Input) {
    const Loss *Cause = domain::findLoss(TheEvent.T);
    forgetOrder(Stream.T, Cause ? Cause : Make.loss(Loss::Unmodelled));
  } else {
    shareProgress(TheEvent.T, Stream.T, /*Replace=*/false);
  }
}

void Interpreter::forgetCapture(const Term *One, const Term *When,
                                const Loss *Cause) {
  setCapture(One, When, {Make.unknown(Cause, CaptureType)});
}

void Interpreter::forgetCaptures(const Loss *Cause) {
  if (Out.Captures.empty())
    return;
  for (const Term *One :
       concat<const Term *const>(Out.CaptureStreams, Out.CaptureEvents))
    if (const Term *Old = ownCapture(One).T; Old->Bounds.Hi >= FirstCapture)
      forgetCapture(One, Make.above(Old, CapturedByCaller), Cause);
}

} // namespace hiptidy::engine
