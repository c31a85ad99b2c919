// hipModuleLaunchKernel tests y and z on every AMD GPU, where <<<>>> does so
// only from gfx12.
//
// RUN: %{lint} hip-grid-exceeds-limit
// RUN: %{run}
// FAILS: nvidia || hip-6.4+ && !hip-7.3+ => hipModuleLaunchKernel returned hipErrorInvalidValue

#include "companion.h"

void faulty() {
  Output Out = makeOutput(65537);
  uint64_t First = 0;
  void *Arguments[] = {&Out, &First};
  TRY(hipModuleLaunchKernel(functionOf(fill), 1, 1, 65537, 64, 1, 1, 0, nullptr,
                            Arguments, nullptr));
  expectFilled(Out);
}

// The fix: put the large extent on x.
void fixed() {
  Output Out = makeOutput(65537);
  uint64_t First = 0;
  void *Arguments[] = {&Out, &First};
  TRY(hipModuleLaunchKernel(functionOf(fill), 65537, 1, 1, 64, 1, 1, 0, nullptr,
                            Arguments, nullptr));
  expectFilled(Out);
}
