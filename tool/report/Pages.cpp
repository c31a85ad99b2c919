#include "tool/report/Pages.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace hiptidy::report {

StringRef pageOf(const Check &C) {
  return StringSwitch<StringRef>(C.Name)
#include "Pages.inc"
      .Default(C.Summary);
}

} // namespace hiptidy::report
