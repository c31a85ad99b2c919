#include "checks/analyses/Captures.h"
#include "checks/hip/Capture.h"

using namespace llvm;

namespace hiptidy {
namespace {

/// A call that puts work on a stream.
struct Work {
  const engine::Event &At;
  StringRef Name;
  Value Stream, Capture;
  ArrayRef<Value> Arguments;
};

} // namespace

static void report(RuleContext &C, const Work &W, const Term *Goal,
                   const OpenCapture &Open, StringRef Detail,
                   hip::Releases Versions, const Twine &Problem,
                   const Twine &Advice) {
  const Site At = Detail == "call" ? siteOf(W.At)
                                   : blame(W.At, W.At.Where, W.Stream.born());
  if (C.isSettled(At))
    return;
  const Affected Where = affected(C, Versions, Detail != "call");
  std::optional<engine::Witness> Example = findCase(
      C.Make, W.At, C.Make.all({Open.When, Goal, Where.When}), Open.Stream.T);
  if (!Example)
    return;
  FindingBuilder Out =
      C.warn(At, "'" + W.Name + "' " + Problem +
                     "; it runs at once and is missing from the graph, on " +
                     Where.Text);
  explainCapture(Out, Open.State, Open.Stream, *Example);
  Scenario How{Scenario::Fault::EscapedWork, W.Name.str(), Detail.str()};
  How.Captured = true;
  Out.reach(W.At, "the work is issued here")
      .advise(Advice)
      .reproduce(std::move(How));
}

/// Whether captured work is given one of the pointers that \p W is.
static bool sharesMemoryWithGraph(RuleContext &C, const Work &W) {
  auto IsShared = [&](const Value &Arg) {
    return Arg->isVariable() &&
           (Arg->Ty.Kind == ir::Type::Other || !Arg->isInput()) &&
           any_of(W.Arguments,
                  [&](const Value &Own) { return Own.T == Arg.T; });
  };
  return any_of(C.Events.Launches, [&](const Launch &L) {
    return L.Capture->Bounds.Hi >= engine::FirstCapture &&
           any_of(L.KernelArguments, IsShared);
  });
}

static void check(RuleContext &C, const Work &W, bool IsRecorded) {
  domain::Terms &Make = C.Make;
  if (std::optional<hip::Releases> Versions = hip::escapesCapture(W.Name))
    report(C, W, Make.truth(true),
           {isCapturing(C, W.At, W.Capture), nullptr, W.Stream, W.Capture},
           "call", *Versions, "is not captured",
           "use a form that is captured on those releases, or make the call "
           "outside the capture");
  if (!IsRecorded)
    return;

  const Term *IsDefault = engine::takes(Make, W.Stream.T, [](const Term *T) {
    return Range{hip::NullStream, hip::LegacyStream}.contains(T->Bounds);
  });
  // A member or an element may be another name for the capturing stream.
  const bool IsApart = (W.Stream->K == Term::Handle ||
                        (W.Stream->K == Term::Symbol && W.Stream->isInput())) &&
                       W.Capture->Bounds.Hi < engine::FirstCapture;
  for (const OpenCapture &Open : openCaptures(C, W.At)) {
    // Other threads go about their own business.
    if ((Open.Begun ? Open.Begun->Thread : 0) != W.At.Thread)
      continue;
    report(C, W, IsDefault, Open, "null-stream", {{6, 4}},
           "uses the null stream during a capture",
           "pass the capturing stream");
    if (Open.Begun && IsApart && sharesMemoryWithGraph(C, W))
      report(
          C, W, engine::isKnown(Make, W.Capture.T), Open, "other-stream",
          {{6, 4}},
          "works on the graph's data, but on a stream that is not part of the "
          "capture",
          "pass the capturing stream, or fork this one from it with an event");
  }
}

/// Finds work that runs at once during a capture, and is missing from the
/// graph.
void checkEscapedWork(RuleContext &C) {
  for (const Launch &L : C.Events.Launches)
    if (L.Form->usesStream())
      check(C, {L, L.Form->Name, L.Stream, L.Capture, L.KernelArguments}, true);
  for (const engine::ApiCall &Call : C.Events.Calls)
    if (Call.Stream.T)
      check(C, {Call, Call.Name, Call.Stream, Call.Capture, Call.Arguments},
            Call.Api->Does == hip::Effect::Enqueue);
}

} // namespace hiptidy
