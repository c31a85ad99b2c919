// What a rule is given: a trace to read, its options, and a way to report.

#ifndef HIP_TIDY_CHECKS_DIAGNOSTICS_RULECONTEXT_H
#define HIP_TIDY_CHECKS_DIAGNOSTICS_RULECONTEXT_H

#include "checks/diagnostics/Check.h"
#include "checks/diagnostics/Report.h"
#include "checks/engine/Verdict.h"
#include <any>
#include <map>

namespace hiptidy {

using engine::HipSource;
using engine::HipStep;
using engine::Int;
using engine::Launch;
using engine::Origin;
using engine::Range;
using engine::Source;
using engine::Term;
using engine::Value;
using engine::Violation;

/// A place in the user's code, and the call that is running there.
struct Site {
  ir::Position Where;
  const engine::Frame *In;
};

inline Site siteOf(const engine::Event &At) { return {At.Where, At.Stack}; }

/// Where to report a value that an event at \p Own uses: in the function that
/// made the value at the time \p Born, not in a wrapper that only passes it on.
Site blame(const engine::Event &At, ir::Position Own, uint32_t Born);

/// Quotes a variable or an address, or gives \p Otherwise if it has no name.
std::string quote(const Term *T, llvm::StringRef Otherwise = "the value");

/// Adds notes to a finding. Does nothing if its place already had one.
class FindingBuilder {
public:
  FindingBuilder(const ir::Program &P, Finding *F, Site At)
      : P(P), F(F), At(At) {}

  FindingBuilder &note(ir::Position Where, const llvm::Twine &Message);
  /// Tells how a value travelled along \p Steps, on its way to \p Use.
  FindingBuilder &follow(llvm::ArrayRef<const Origin *> Steps,
                         const engine::Event &Use);
  /// Leads from the place of the finding down to the event, if they differ.
  FindingBuilder &reach(const engine::Event &Use, const llvm::Twine &Message);
  /// Says what to do. This comes last.
  FindingBuilder &advise(const llvm::Twine &Message);
  FindingBuilder &cause(llvm::StringRef Input);
  FindingBuilder &reproduce(Scenario How);
  FindingBuilder &edit(ir::Position Where, llvm::StringRef Old,
                       const llvm::Twine &New);

private:
  const ir::Program &P;
  Finding *F;
  Site At;
};

/// Findings by place and check, which is what makes one of them the same as
/// another.
using FindingMap = std::map<std::pair<ir::Position, llvm::StringRef>, Finding>;

class RuleContext {
public:
  RuleContext(engine::Trace &T, const EnabledCheck &Check, FindingMap &Found,
              std::any &Memory)
      : Events(T), Make(T.Make), Settings(Check.Settings),
        Target(Settings.Target), Check(Check.Which->Name), Found(Found),
        Memory(Memory) {}

  engine::Trace &Events;
  domain::Values &Make;
  const Options &Settings;
  const hip::Target &Target;

  /// Whether there is no need to look at this place again.
  bool isSettled(Site At) const {
    return !At.Where || Found.contains({At.Where, Check});
  }
  bool hasFinding(Site At, llvm::StringRef OfCheck) const {
    return Found.contains({At.Where, OfCheck});
  }
  /// What the check keeps from one trace to the next. It cannot hold terms.
  template <typename T> T &memory() {
    return Memory.has_value() ? std::any_cast<T &>(Memory)
                              : Memory.emplace<T>();
  }

  FindingBuilder warn(Site At, const llvm::Twine &Message);

  /// The condition under which the program runs on one of \p Versions, as far
  /// as it can tell by asking the runtime. False if the target has none of
  /// them.
  const Term *runsOn(hip::Releases Versions);

private:
  llvm::StringRef Check;
  FindingMap &Found;
  std::any &Memory;
};

Location locate(const ir::Program &P, ir::Position Where);

} // namespace hiptidy

#endif // HIP_TIDY_CHECKS_DIAGNOSTICS_RULECONTEXT_H
