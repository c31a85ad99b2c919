#include "checks/analyses/Captures.h"

using namespace llvm;

namespace hiptidy {

/// Finds forked streams that are not joined before their capture ends.
void checkUnjoinedFork(RuleContext &C) {
  // The test of the leaf nodes in hipStreamEndCapture_common.
  constexpr hip::Releases Versions{{6, 4}};
  if (!C.Target.includes(Versions, hip::AnyGpu))
    return;
  for (const engine::LooseEnd &End : C.Events.LooseEnds) {
    std::optional<engine::Witness> Example =
        findCase(C.Make, End, End.When, End.Stream);
    if (!Example)
      continue;
    // A helper that only ends the capture cannot know what was forked.
    const Origin *Fork = findStep(End.Capture.O, HipStep::Fork);
    FindingBuilder Out = C.warn(
        blame(End, End.Where, Fork ? Fork->Born : 0),
        Twine("the capture ") + (End.When->isConstant(1) ? "ends" : "can end") +
            " while a forked stream has work that is not joined; "
            "'hipStreamEndCapture' then fails "
            "with hipErrorStreamCaptureUnjoined on AMD GPUs with " +
            Versions.str());
    explainCapture(Out, End.Capture, {}, *Example);
    Out.note(End.Work, "this work is not waited for")
        .reach(End, "the capture ends here")
        .advise("on every path, record an event on the forked stream and wait "
                "for it on the capturing one")
        .reproduce({Scenario::Fault::UnjoinedFork, "hipStreamEndCapture"});
  }
}

} // namespace hiptidy
