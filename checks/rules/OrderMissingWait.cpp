#include "checks/analyses/Races.h"

using namespace llvm;

namespace hiptidy {

static void report(RuleContext &C, const Race &R) {
  const Operation &Earlier = *R.First->By->Op, &Later = *R.Second->By->Op;
  const bool OnHost = !R.To.Handle;
  // The wait belongs in the function that makes both uses.
  FindingBuilder Out =
      C.warn(blame(Later, Later.Where, Earlier.Stack->Entered),
             actor(C, Later) + " " + deed(*R.Second) +
                 " with nothing that waits for earlier work on " +
                 describe(R.From, Earlier) + ", which can still be " +
                 (R.First->Writes ? "writing" : "reading") + " it");
  noteOperation(Out, Earlier, Later,
                actor(C, Earlier) + " " + deed(*R.First) + " here");
  Out.reach(Later, "the later use is here");
  explainRace(Out, R, Later);
  Out.advise(OnHost ? "synchronise that stream, or an event that is recorded "
                      "after the work, first"
                    : "record an event after that work, and make this stream "
                      "wait for it with 'hipStreamWaitEvent'")
      .reproduce({Scenario::Fault::Race, Later.Name.str(),
                  !OnHost           ? "streams"
                  : R.Second->Reads ? "host-read"
                                    : "host-write"});
}

/// Finds two uses of a buffer, one of them a write, that nothing orders.
void checkMissingWait(RuleContext &C) {
  forEachRace(C, Race::MissingWait, [&](const Race &R) { report(C, R); });
}

} // namespace hiptidy
