// Collects what the checks make of each launch and each call.

#ifndef HIP_TIDY_CHECKS_DIAGNOSTICS_JUDGEMENTS_H
#define HIP_TIDY_CHECKS_DIAGNOSTICS_JUDGEMENTS_H

#include "checks/diagnostics/Report.h"
#include "checks/domain/Loss.h"
#include <map>

namespace hiptidy {

Location locate(const ir::Program &P, ir::Position Where);

/// One judgement for each place and check. Of several verdicts, the worst
/// stays.
class JudgementSet {
public:
  explicit JudgementSet(const ir::Program &P) : P(P) {}

  /// \p Missing is the loss behind an undecided verdict, and \p Warning the
  /// place of the finding behind a reported one.
  void add(ir::Position Where, llvm::StringRef Check, Verdict Result,
           const domain::Loss *Missing = nullptr, ir::Position Warning = {});
  /// Adds a fact that the verdict rests on.
  void explain(ir::Position Where, llvm::StringRef Check, Note Fact);
  Verdict verdictAt(ir::Position Where, llvm::StringRef Check) const;

  /// Each has its facts as its first notes.
  std::vector<Judgement> take() &&;

private:
  struct Entry {
    Judgement Worst;
    std::vector<Note> Facts;
  };
  Entry &entry(ir::Position Where, llvm::StringRef Check);

  const ir::Program &P;
  std::map<std::pair<ir::Position, llvm::StringRef>, Entry> Entries;
};

} // namespace hiptidy

#endif // HIP_TIDY_CHECKS_DIAGNOSTICS_JUDGEMENTS_H
