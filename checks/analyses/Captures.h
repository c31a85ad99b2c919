// What the capture checks share: whether a stream is capturing, and why.

#ifndef HIP_TIDY_CHECKS_ANALYSES_CAPTURES_H
#define HIP_TIDY_CHECKS_ANALYSES_CAPTURES_H

#include "checks/diagnostics/RuleContext.h"

namespace hiptidy {

/// The condition under which a stream in this capture state counts as
/// capturing: a capture was seen to begin, the code has asked and been told so,
/// or the options say that the caller's streams may be.
const Term *isCapturing(RuleContext &C, const engine::Event &At, Value Capture);

/// The condition under which a handle in this state is known not to be.
const Term *isIdle(RuleContext &C, Value Capture);

/// The condition under which a stream is the null or the legacy stream.
const Term *usesNullStream(RuleContext &C, Value Stream);

/// Where in the target a mistake shows.
struct Affected {
  /// The condition under which the program runs there.
  const Term *When;
  /// "AMD GPUs with HIP 6.4 and later".
  std::string Text;
};
/// \p OnNvidia says that the mistake was measured with CUDA too.
Affected affected(RuleContext &C, hip::Releases Versions, bool OnNvidia);

/// A capture that is open at an event.
struct OpenCapture {
  const Term *When;
  /// Null for one that the caller began, which is taken to be global.
  const engine::Capture *Begun;
  /// A stream that is part of it, and that stream's capture state.
  Value Stream, State;

  unsigned thread() const { return Begun ? Begun->Thread : 0; }
};
/// The captures that a stream in this state may be part of.
llvm::SmallVector<OpenCapture, 2>
capturesOf(RuleContext &C, const engine::Event &At, Value Stream, Value State);
llvm::SmallVector<OpenCapture, 2> openCaptures(RuleContext &C,
                                               const engine::Event &At);

/// The loss behind a variable that \p T can be when \p Given holds, or null.
const Loss *findVariable(RuleContext &C, const engine::Event &At, const Term *T,
                         const Term *Given);
/// Why it is not known whether a capture is open at an event, or null.
const Loss *findCaptureLoss(RuleContext &C, const engine::Event &At);
/// Why it is not known whether a stream in this state is capturing, or null.
const Loss *findCaptureLoss(RuleContext &C, const engine::Event &At,
                            Value Stream, Value State);

/// Judges an event for which each way to go wrong has been judged: undecided if
/// \p FindLoss gives a loss, and otherwise safe. Tells --why which captures are
/// open, and the \p State of the event's stream if it has one.
void judgeCapture(RuleContext &C, const engine::Event &At, Value State,
                  llvm::function_ref<const Loss *()> FindLoss);

/// Adds the notes on where the capture began, and how the stream joined it.
void explainCapture(FindingBuilder &Out, Value Capture, Value Stream,
                    engine::Witness &Example);

/// The condition under which a launch has an attribute with this id.
const Term *hasId(RuleContext &C, const engine::LaunchAttribute &A,
                  hip::Attribute Id);

/// Why it is not known which attribute this is, or whether it is given.
const Loss *findAttributeLoss(RuleContext &C, const Launch &L,
                              const engine::LaunchAttribute &A);

/// The condition under which a launch may have a cooperative attribute that is
/// set.
const Term *mayBeCooperative(RuleContext &C, const Launch &L);

/// Adds a note on where a launch attribute got its id.
void explainAttribute(FindingBuilder &Out, const engine::LaunchAttribute &A,
                      hip::Attribute Id);

} // namespace hiptidy

#endif // HIP_TIDY_CHECKS_ANALYSES_CAPTURES_H
