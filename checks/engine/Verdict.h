// The questions that rules ask about values. A "yes" comes with a witness, and
// rests on nothing that the engine does not know.

#ifndef HIP_TIDY_CHECKS_ENGINE_VERDICT_H
#define HIP_TIDY_CHECKS_ENGINE_VERDICT_H

#include "checks/domain/Witness.h"
#include "checks/engine/Trace.h"

namespace hiptidy::engine {

using domain::Witness;
using TermTest = llvm::function_ref<bool(const Term *)>;

/// Whether the searches in a trace have spent their budget. Any more then fail.
bool hasSearchedTooLong(const domain::Terms &Make);

/// The condition under which no unknown value goes into \p T.
const Term *isKnown(domain::Terms &Make, const Term *T);

/// The condition under which an input that \p Counts reaches \p T without being
/// divided by more than 1.
const Term *isUndivided(domain::Terms &Make, const Term *T, TermTest Counts);

/// The condition under which the alternative that \p T takes passes \p Test.
const Term *takes(domain::Terms &Make, const Term *T, TermTest Test);

/// The condition under which a path to \p Later has passed \p Earlier.
const Term *follows(domain::Terms &Make, const Event &Earlier,
                    const Event &Later);

/// Whether a test on the way to an event uses a variable that \p Matches.
bool isTestedOnPath(const Event &At, TermTest Matches);

/// Whether \p Goal is shown not to hold at an event, given that sizes are not
/// negative and nothing overflows.
bool cannotHold(domain::Terms &Make, const Event &At, const Term *Goal);

/// Why a goal about \p Subjects has neither a witness nor a refutation: a loss
/// within them, or in a test of them, or else that of the search itself.
const Loss *explainSilence(domain::Terms &Make, const Event &At,
                           llvm::ArrayRef<const Term *> Subjects);

/// Whether \p Goal can hold at an event, without the help of an unseen test of
/// the variables in \p Subjects.
std::optional<Witness> findCase(domain::Terms &Make, const Event &At,
                                const Term *Goal,
                                llvm::ArrayRef<const Term *> Subjects = {});

/// Why a size is, or can be, out of bounds.
struct Violation {
  enum Reason {
    Always,
    /// It is one of several constants, or follows from the hardware.
    Sometimes,
    /// The code bounds it, but not tightly enough.
    WideClamp,
    WideGuard,
    Unchecked,
  };
  Reason Why;
  Witness Example;
  /// The input that does most to make it so, if there is one.
  const Term *Input = nullptr;
  /// The comparison that bounds it, and the most that this lets through.
  const Term *Test = nullptr;
  Int Bound = 0;
};

/// Looks for the smallest inputs that make \p Goal hold, which is a statement
/// about \p Size. Blames an input that is \p Preferred if it can.
std::optional<Violation> findViolation(domain::Terms &Make, const Event &At,
                                       const Term *Size, const Term *Goal,
                                       TermTest Preferred = nullptr);

} // namespace hiptidy::engine

#endif // HIP_TIDY_CHECKS_ENGINE_VERDICT_H
