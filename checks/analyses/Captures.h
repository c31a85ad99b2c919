// What the capture checks share: whether a stream is capturing, and why.

#ifndef HIP_TIDY_CHECKS_ANALYSES_CAPTURES_H
#define HIP_TIDY_CHECKS_ANALYSES_CAPTURES_H

#include "checks/diagnostics/RuleContext.h"

namespace hiptidy {

/// The condition under which a stream in this capture state counts as
/// capturing: a capture was seen to begin, the code has asked and been told so,
/// or the options say that the caller's streams may be.
const Term *isCapturing(RuleContext &C, const engine::Event &At, Value Capture);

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
};
llvm::SmallVector<OpenCapture, 2> openCaptures(RuleContext &C,
                                               const engine::Event &At);

/// Adds the notes on where the capture began, and how the stream joined it.
void explainCapture(FindingBuilder &Out, Value Capture, Value Stream,
                    engine::Witness &Example);

/// The condition under which a launch has an attribute with this id.
const Term *hasId(RuleContext &C, const engine::LaunchAttribute &A,
                  hip::Attribute Id);

/// The condition under which a launch may have a cooperative attribute that is
/// set.
const Term *mayBeCooperative(RuleContext &C, const Launch &L);

/// Adds a note on where a launch attribute got its id.
void explainAttribute(FindingBuilder &Out, const engine::LaunchAttribute &A,
                      hip::Attribute Id);

} // namespace hiptidy

#endif // HIP_TIDY_CHECKS_ANALYSES_CAPTURES_H
