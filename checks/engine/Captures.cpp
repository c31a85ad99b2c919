// Which capture each stream and event is part of. Handles are told apart by
// their terms: two that are written differently are taken to be different.

#include "checks/engine/Interpreter.h"

using namespace llvm;

namespace hiptidy::engine {

/// A capture state that was never written is 0 or 1, and is not converted.
static constexpr ir::Type CaptureType{ir::Type::Other, 1};

const Term *Interpreter::captureCell(const Term *Handle) {
  const Term *&Cell = CaptureCells[Handle];
  if (Cell)
    return Cell;
  Cell = newObject(Term::Static);
  Make.Initial[Cell] = {Handle->K == Term::Constant || Handle->K == Term::Handle
                            ? Make.constant(NotCapturing)
                        : Handle->isInput()
                            ? Make.symbol(Source::Input, CaptureType)
                            : Make.unknown(Handle->Cause, CaptureType)};
  return Cell;
}

Value Interpreter::captureOf(const Term *Handle) {
  Value Capture{Make.constant(NotCapturing)};
  const auto Handles = alternatives(Make, Handle);
  for (const auto &[When, One] : reverse(Handles))
    Capture =
        Make.choose(When, Now->load(captureCell(One), CaptureType), Capture);
  return Capture;
}

void Interpreter::setCapture(const Term *Handle, Value Capture) {
  for (const auto &[When, One] : alternatives(Make, Handle)) {
    // The null and legacy streams cannot be captured.
    if (Range{hip::NullStream, hip::LegacyStream}.contains(One->Bounds))
      continue;
    const Term *Cell = captureCell(One);
    Now->store(Cell, Make.choose(When, Capture, Now->load(Cell, CaptureType)),
               CaptureType);
  }
}

ArrayRef<domain::Cell> Interpreter::capturingStreams() {
  // Enough for any real capture, and it keeps each event cheap.
  constexpr size_t MaxStreams = 32;
  SmallVector<domain::Cell> Found;
  for (const auto &[Handle, Cell] :
       make_range(CaptureCells.begin(),
                  CaptureCells.begin() +
                      std::min<size_t>(CaptureCells.size(), MaxStreams))) {
    const Value Capture = Now->load(Cell, CaptureType);
    if (Capture->Bounds.Hi >= FirstCapture ||
        (Handle->Ty.Kind == ir::Type::Stream && Capture->HasInput))
      Found.push_back({Handle, Capture});
  }
  return ArrayRef(Found).copy(Make.Arena);
}

bool Interpreter::mayBeCapturing() {
  return any_of(capturingStreams(), [](const domain::Cell &Stream) {
    return Stream.Content->Bounds.Hi >= FirstCapture;
  });
}

/// Puts work on a stream under the conditions that lead from here to \p At.
void Interpreter::addWorkOn(const Event &At, Value Stream) {
  if (captureOf(Stream.T)->Bounds.Hi < FirstCapture)
    return;
  SmallVector<const Term *> Conditions;
  for (const domain::Path *Step = At.Path; Step != &Now->path();
       Step = Step->Parent)
    Conditions.push_back(Step->Condition);
  const domain::Path &Before = Now->path();
  forEachAlternative(
      Make.choice(Make.all(Conditions), Make.constant(2), Make.constant(3)),
      [&](const Term *Which) {
        if (Which->isConstant(2))
          addWork(Stream);
        return Value{Which};
      });
  Now->follow(Before);
}

void Interpreter::placeInCapture(Launch &L) {
  if (!L.Form->usesStream())
    return;
  L.Capture = captureOf(L.Stream.T);
  addWorkOn(L, L.Stream);
}

void Interpreter::placeInCapture(ApiCall &Call) {
  if (const Term *Handle = Call.Stream.T ? Call.Stream.T : Call.TheEvent.T)
    Call.Capture = captureOf(Handle);
  if (Call.Stream.T && (Call.Api->Does == hip::Effect::Enqueue ||
                        Call.Api->Does == hip::Effect::Collective))
    addWorkOn(Call, Call.Stream);
}

void Interpreter::beginCapture(Value Stream, Value Mode) {
  const Term *Number = Make.constant(FirstCapture + Out.Captures.size());
  Out.Captures.push_back({Mode.T, Thread});
  resetProgress();
  setCapture(Stream.T,
             {Number, Make.begin(HipStep::BeginCapture, here(), Number)});
}

void Interpreter::endCapture(Value Stream) {
  const Term *Ended = captureOf(Stream.T).T;
  // The handle may be another name for one that was seen to begin a capture.
  if (Ended->Bounds.Hi < FirstCapture)
    return forgetCaptures(Make.loss(Loss::Unmodelled));
  findLooseEnds(Stream, Ended);
  const Value Idle{Make.constant(NotCapturing)};
  for (const Term *Cell : make_second_range(CaptureCells)) {
    const Value Old = Now->load(Cell, CaptureType);
    if (Old->Bounds.Hi >= FirstCapture)
      Now->store(Cell, Make.choose(Make.equal(Old.T, Ended), Idle, Old),
                 CaptureType);
  }
  setCapture(Stream.T, Idle);
}

void Interpreter::waitForEvent(Value Stream, Value TheEvent) {
  const Value Recorded = captureOf(TheEvent.T), Own = captureOf(Stream.T);
  if (Recorded->isConstant(NotCapturing))
    return;
  // An event of which nothing is known forks nothing.
  const Term *Forks =
      Make.both(Recorded->Bounds.Hi >= FirstCapture || Recorded.O
                    ? Make.isTrue(Recorded.T)
                    : Make.truth(false),
                Make.less(Own.T, Make.constant(FirstCapture)));
  setCapture(Stream.T,
             Make.choose(Forks,
                         Make.extend(Recorded, HipStep::Fork, here(), Stream.T),
                         Own));
}

void Interpreter::forgetCaptures(const Loss *Cause) {
  for (const Term *Cell : make_second_range(CaptureCells))
    if (Now->load(Cell, CaptureType)->Bounds.Hi >= FirstCapture)
      Now->store(Cell, {Make.unknown(Cause, CaptureType)}, CaptureType);
}

} // namespace hiptidy::engine
