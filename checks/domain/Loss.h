// Why a value is not known. Every variable that is no input points to a loss,
// so that a verdict which depends on it can say what is missing.

#ifndef HIP_TIDY_CHECKS_DOMAIN_LOSS_H
#define HIP_TIDY_CHECKS_DOMAIN_LOSS_H

#include "checks/ir/Program.h"

namespace hiptidy::domain {

struct Loss {
  enum Cause : uint8_t {
    // Opaque values come from code that is not seen. Their size is unknown, but
    // they have an identity: each equals itself, and two of them may differ.

    /// The body of the function Subject is not seen.
    UnseenFunction,
    /// A call goes through a pointer whose target is not known.
    IndirectCall,
    /// Code that is not seen may have set the global variable Subject.
    Global,
    /// A caller that is not seen decides Subject.
    Caller,
    /// The function Subject of the runtime gives it.
    Runtime,

    // Lost values were thrown away. No finding rests on one.

    Unmodelled,
    /// A loop changes it.
    Loop,
    /// A recursive call of the function Subject was not followed.
    Recursion,
    /// The function Subject ran out of budget.
    Budget,
    /// Other instantiations of the template Subject were analysed instead.
    Instantiation,
    /// A term or an aggregate grew too large.
    TooComplex,
    /// The function Subject has errors, or several definitions.
    BrokenFunction,
    /// The name Subject was taken as a hint.
    Hint,
    /// A condition has neither a witness nor a refutation.
    Search,
  };

  Cause Why;
  ir::Position Where;
  llvm::StringRef Subject;

  bool isOpaque() const { return Why < Unmodelled; }
};

} // namespace hiptidy::domain

#endif // HIP_TIDY_CHECKS_DOMAIN_LOSS_H
