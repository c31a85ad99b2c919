// What a rule is given: a trace to read, its options, and a way to report.

#ifndef HIP_TIDY_CHECKS_DIAGNOSTICS_RULECONTEXT_H
#define HIP_TIDY_CHECKS_DIAGNOSTICS_RULECONTEXT_H

#include "checks/diagnostics/Check.h"
#include "checks/diagnostics/Judgements.h"
#include "checks/engine/Verdict.h"
#include <any>
#include <map>

namespace hiptidy {

using engine::blame;
using engine::HipSource;
using engine::HipStep;
using engine::Int;
using engine::Launch;
using engine::Loss;
using engine::Origin;
using engine::Range;
using engine::Site;
using engine::Source;
using engine::Term;
using engine::Value;
using engine::Violation;

inline Site siteOf(const engine::Event &At) {
  return {At.Where, At.Stack, &At};
}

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
  FindingBuilder &grid(ir::Position Where);
  FindingBuilder &failsAt(llvm::StringRef Input, int64_t Value);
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

/// What the checks have made of the traces of one task so far.
struct Results {
  explicit Results(const ir::Program &P) : Judged(P) {}

  FindingMap Found;
  JudgementSet Judged;
};

/// One object for each type, by the address that stands for the type.
using SharedMemory = std::map<const void *, std::any>;

/// Where a check keeps what it needs again.
struct Memories {
  /// Its own, from one trace to the next.
  std::any &Own;
  /// For one trace, and for all checks that have the same options.
  SharedMemory &Shared;
};

class RuleContext {
public:
  RuleContext(engine::Trace &T, const EnabledCheck &Check, Results &Out,
              Memories Memory)
      : Events(T), Make(T.Make), Settings(Check.Settings),
        Target(Settings.Target), Check(Check.Which->Name), Found(Out.Found),
        Judged(Out.Judged), Memory(Memory) {}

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
  template <typename T> T &memory() { return get<T>(Memory.Own); }
  /// What it shares with other checks for the length of this trace.
  template <typename T> T &shared() {
    static const char Key = 0;
    return get<T>(Memory.Shared[&Key]);
  }

  /// Makes a finding, and gives the event that it is about the verdict
  /// Reported. What follows a semicolon in the message is the consequence, and
  /// becomes the first note.
  FindingBuilder warn(Site At, const llvm::Twine &Message);

  /// Records a verdict. An undecided one needs the loss that it is due to.
  void judge(const engine::Event &At, Verdict Result,
             const Loss *Missing = nullptr);
  /// Records the verdict on an event that may have had a finding at \p At:
  /// reported if it has, safe if \p IsWrong is refuted, and otherwise
  /// undecided, for the reason that \p Subjects show.
  void judge(Site At, const Term *IsWrong,
             llvm::ArrayRef<const Term *> Subjects);
  /// Whether recording this verdict could still change anything.
  bool needsJudging(const engine::Event &At, Verdict Result) const;
  /// Whether --why asks about this event, or about a call that leads to it.
  bool isExplained(const engine::Event &At) const {
    return bool(askedAbout(At));
  }
  /// Gives --why a fact behind the verdict on an event.
  void explain(const engine::Event &At, ir::Position Where,
               const llvm::Twine &Fact);

  /// The condition under which the program runs on one of \p Versions, as far
  /// as it can tell by asking the runtime. False if the target has none of
  /// them.
  const Term *runsOn(hip::Releases Versions);

private:
  template <typename T> static T &get(std::any &Held) {
    return Held.has_value() ? std::any_cast<T &>(Held) : Held.emplace<T>();
  }
  ir::Position askedAbout(const engine::Event &At) const;
  void record(const engine::Event &At, Verdict Result, const Loss *Missing,
              ir::Position Warning);

  llvm::StringRef Check;
  FindingMap &Found;
  JudgementSet &Judged;
  Memories Memory;
};

} // namespace hiptidy

#endif // HIP_TIDY_CHECKS_DIAGNOSTICS_RULECONTEXT_H
