#include "checks/rules/Checks.h"

using namespace llvm;

namespace hiptidy {

#define CHECK(Name, Function, Summary) void Function(RuleContext &);
#include "checks/rules/Checks.def"

ArrayRef<Check> allChecks() {
  static constexpr Check Checks[] = {
#define CHECK(Name, Function, Summary) {Name, Summary, Function},
#include "checks/rules/Checks.def"
  };
  return Checks;
}

} // namespace hiptidy
