// Which captured work each stream and event comes after. Every handle has a
// vector clock: for each stream, the number of the last piece of its work that
// the handle is ordered after.

#include "checks/engine/Interpreter.h"
#include "checks/engine/Verdict.h"

using namespace llvm;

namespace hiptidy::engine {

const Term *Interpreter::progressCell(const Term *Handle) {
  const Term *&Cell = ProgressCells[Handle];
  if (!Cell) {
    Cell = newObject(Term::Static);
    Make.Initial[Cell] = {Make.constant(0)};
  }
  return Cell;
}

void Interpreter::resetProgress() {
  for (const Term *Cell : make_second_range(ProgressCells))
    Now->store(Cell, {Make.constant(0)}, {});
}

void Interpreter::addWork(Value Stream) {
  if (Out.Captures.empty() || captureOf(Stream.T)->Bounds.Hi < FirstCapture)
    return;
  const Value Number{Make.constant(Work.size())};
  Work.push_back(here());
  for (const auto &[When, One] : alternatives(Make, Stream.T)) {
    const Term *Own = Make.part(progressCell(One), Make.constant(One->Id));
    Now->store(Own, Make.choose(When, Number, Now->load(Own, ir::Int64)),
               ir::Int64);
  }
}

void Interpreter::shareProgress(Value From, Value To, bool Replace) {
  if (Out.Captures.empty())
    return;
  Value Given{Make.constant(0)};
  for (const auto &[When, One] : alternatives(Make, From.T))
    Given = Make.choose(When, Now->load(progressCell(One), {}), Given);
  for (const auto &[When, One] : alternatives(Make, To.T)) {
    const Value Old = Now->load(progressCell(One), {});
    const Term *Rest = Given->K == Term::Record ? (*Given.T)[0] : Given.T;
    // An event that was not seen to be recorded may come after anything.
    const bool IsUnseen =
        !Replace && captureOf(From.T)->Bounds.Hi < FirstCapture &&
        From->K != Term::Handle && From->From != Source::Input;
    Value New = Replace ? Given : Old;
    if (IsUnseen || !Rest->isConstant(0))
      New = {Make.unknown(Loss::Unmodelled, {})};
    else if (!Replace)
      for (const domain::Cell &Entry : Given->Entries) {
        const Value Own = Make.get(Old, Entry.Key, Entry.Ty);
        New = Make.with(New, {Entry.Key,
                              Make.choose(Make.less(Own.T, Entry.Content.T),
                                          Entry.Content, Own),
                              Entry.Ty});
      }
    Now->store(progressCell(One), Make.choose(When, New, Old), {});
  }
}

/// Unseen code that has one stream puts work on it. With more, it may fork or
/// join them.
void Interpreter::forgetProgress(const ir::Function *F, Values Args,
                                 const Loss *Cause) {
  if (Out.Captures.empty() || (F && F->IsSystem))
    return;
  SmallVector<Value> Handles;
  for (auto [Index, Arg] : enumerate(Args))
    if (F && Index < F->Parameters.size()
            ? F->Parameters[Index].Ty.Kind >= ir::Type::Stream
            : Arg->Ty.Kind >= ir::Type::Stream)
      Handles.push_back(Arg);
  if (Handles.size() == 1 && F && !F->IsMethod)
    return addWork(Handles.front());
  for (const Value &Handle : Handles)
    for (const auto &[When, One] : alternatives(Make, Handle.T)) {
      Now->store(progressCell(One), {Make.unknown(Cause, {})}, {});
      if (captureOf(One)->Bounds.Hi < FirstCapture)
        setCapture(One, {Make.unknown(Cause, ir::Bool)});
    }
}

void Interpreter::findLooseEnds(Value Stream, const Term *Ended) {
  if (IsRehearsing || Stream->K == Term::Choice)
    return;
  const Value Joined = Now->load(progressCell(Stream.T), {});
  for (const auto &[Other, Cell] : ProgressCells) {
    const Term *Key = Make.constant(Other->Id);
    const Term *Last = Now->load(Make.part(Cell, Key), ir::Int64).T;
    const Term *Seen = Make.get(Joined, Key, ir::Int64).T;
    const Value Capture = captureOf(Other);
    const Term *When =
        Make.all({Make.equal(Capture.T, Ended), Make.less(Seen, Last),
                  isKnown(Make, Seen), isKnown(Make, Last)});
    if (!When->isConstant(0))
      Out.LooseEnds.push_back({event(), When, Other, Capture,
                               Last->Bounds.Hi < Int(Work.size())
                                   ? Work[Last->Bounds.Hi]
                                   : ir::Position()});
  }
}

} // namespace hiptidy::engine
