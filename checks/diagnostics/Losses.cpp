#include "checks/diagnostics/Losses.h"

using namespace llvm;

namespace hiptidy {

using domain::Loss;

LossText describe(const Loss &Missing) {
  const auto Name = [&](StringRef Otherwise) {
    return Missing.Subject.empty() ? Otherwise.str()
                                   : "'" + Missing.Subject.str() + "'";
  };
  const std::string Test = "test the value after this point";
  switch (Missing.Why) {
  case Loss::UnseenFunction:
    return {"the body of " + Name("a function") + " is not seen",
            "add the file that defines it to the inputs, or " + Test};
  case Loss::IndirectCall:
    return {"the target of a call through a pointer is not known",
            "add the file that sets the pointer to the inputs, or " + Test};
  case Loss::Global:
    return {"other code may set " + Name("a global variable"),
            "make the variable const, or test the value where it is used"};
  case Loss::Caller:
    return {
        "a caller that is not seen decides " + Name("a value"),
        "add the callers to the inputs, or test the value against a constant"};
  case Loss::Runtime:
    return {"only the runtime knows what " + Name("it") + " gives", Test};
  case Loss::Unmodelled:
    return {
        "a value is not set, or comes from an operation that is not modelled",
        "compute it with integer arithmetic, or " + Test};
  case Loss::Loop:
    return {"a loop changes a value",
            "test or clamp the value where it is used"};
  case Loss::Recursion:
    return {"the recursion in " + Name("a function") + " is not followed",
            "test the value where it is used"};
  case Loss::Budget:
    return {"the analysis of " + Name("a function") + " ran out of budget",
            "split the function, or test the value where it is used"};
  case Loss::Instantiation:
    return {"only some of many instantiations of a template are analysed",
            "test the sizes in " + Name("the template") + " itself"};
  case Loss::TooComplex:
    return {"a value depends on too many branches or elements", Test};
  case Loss::BrokenFunction:
    return {
        Name("a function") + " has errors, or more than one definition",
        "supply the headers and flags that it needs, and only one definition"};
  case Loss::Hint:
    return {
        "the name " + Name("of something") + " is taken as a hint",
        "add its definition to the inputs, or change the hints in .clang-tidy"};
  case Loss::Search:
    return {"neither a failing input nor a proof was found",
            "test the value itself against a constant"};
  }
  llvm_unreachable("covered switch");
}

} // namespace hiptidy
