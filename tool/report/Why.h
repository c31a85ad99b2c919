// Answers --why: what each check made of the launch or HIP call on one line.

#ifndef HIP_TIDY_TOOL_REPORT_WHY_H
#define HIP_TIDY_TOOL_REPORT_WHY_H

#include "tool/report/Outcome.h"
#include "tool/run/Lowering.h"

namespace hiptidy::report {

/// Whether the text of \p Line is part of a launch, or calls the runtime.
bool hasLaunchOrCall(const Location &Line, driver::Workspace &W);

class Question {
public:
  /// \p Asked has a canonical path and a line.
  Question(Location Asked, const driver::Plan &P,
           llvm::ArrayRef<driver::UnitResult> Lowered,
           driver::Configuration &Config, driver::Workspace &W)
      : Asked(std::move(Asked)), P(P), Lowered(Lowered), Config(Config), W(W) {}

  /// Runs every check, also those that are off, and has each give its facts
  /// about the line. A line within a launch stands for the launch.
  llvm::Expected<driver::Reports> analyse(driver::RunContext &Run);

  enum class Answer { Quiet, Reported, NotAnalysed };
  /// Prints the verdicts. \p O must be made from \p Found.
  Answer answer(const driver::Reports &Found, const Outcome &O,
                llvm::raw_ostream &OS);

private:
  /// A verdict as the user sees it. They are printed in this order.
  enum class Word { Reported, Undecided, Silenced, Strict, Safe };
  struct Entry {
    Judgement Of;
    Word Said;
    std::string Reason;
  };

  bool isOnLine(const Location &Where) const {
    return Where.File == Asked.File && Where.Line == Asked.Line;
  }
  std::optional<Location> findSubject(const driver::Reports &Found);
  bool isSwitchedOn(llvm::StringRef Check) const;
  Entry describe(Judgement J, const driver::Reports &Found,
                 const Outcome &O) const;
  std::string whyNotAnalysed(const Outcome &O);

  Location Asked;
  const driver::Plan &P;
  llvm::ArrayRef<driver::UnitResult> Lowered;
  driver::Configuration &Config;
  driver::Workspace &W;
};

} // namespace hiptidy::report

#endif // HIP_TIDY_TOOL_REPORT_WHY_H
