// Recipes for races, and for memory that is gone, elsewhere or too small.

#include "tool/companions/Recipes.h"

using namespace llvm;

namespace hiptidy::companions {

static constexpr StringLiteral WrongResult = "the result is {{.*}}, not 1",
                               InvalidValue =
                                   "{{.*}} returned hipErrorInvalidValue";

Recipe race(const Scenario &S) {
  return {"race-" + S.Detail, everywhere, WrongResult.str()};
}

Expected<Recipe> freedInUse(const Scenario &S) {
  if (S.Detail == "stream" || S.Detail == "event")
    return createStringError("what a destroyed " + S.Detail +
                             " does is undefined, and need not show");
  if (S.Detail == "recycled")
    return Recipe{"race-host-write", everywhere, WrongResult.str()};
  if (S.Detail == "graph")
    return Recipe{"freed-graph", everywhere,
                  "{{the result is .*|crashed: .*|.* returned hipError.*}}"};
  return Recipe{"freed-" + S.Detail, everywhere,
                (S.Detail == "buffer" ? InvalidValue : WrongResult).str()};
}

Expected<Recipe> wrongSpace(const Scenario &S) {
  if (S.Detail == "device-on-host")
    return Recipe{"space-device-on-host",
                  [](const hip::Target &T) { return T.GpuSet == hip::Nvidia; },
                  "crashed: {{.*}}"};
  if (S.Detail == "call")
    return Recipe{"space-call", everywhere, InvalidValue.str()};
  if (S.Detail == "kind")
    return createStringError("the runtimes that can be run ignore the kind");
  return createStringError(
      "whether it faults depends on how the system is set up");
}

Recipe wrongSize(const Scenario &S) {
  return {"size-" + S.Detail, everywhere,
          (S.Detail == "past" ? InvalidValue : WrongResult).str()};
}

} // namespace hiptidy::companions
