// RUN: %{check} hip-grid-empty
// RUN: %{check} hip-grid-empty --prefixes=CHECK,STRICT Strict=true
#include "common.h"
#include <algorithm>

void constants() {
  constexpr int n = 100;
  k<<<n / 256, 256>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension x is zero
  k<<<dim3(8, 8, 0), 256>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension z is zero
  k<<<(n + 255) / 256, 256>>>();
}

void emptyInput(int n) {
  k<<<(n + 255) / 256, 256>>>();
  // STRICT: :[[@LINE-1]]:{{.*}} warning: grid dimension x can be zero
  // STRICT: note: 'n' enters here, and the launch goes wrong when it is 0
  k<<<std::max((n + 255) / 256, 1), 256>>>();
  k<<<n / 256 + 1, 256>>>();
  if (n <= 0)
    return;
  k<<<(n + 255) / 256, 256>>>();
  k<<<n / 256, 256>>>();
  // STRICT: :[[@LINE-1]]:{{.*}} warning: grid dimension x can be zero
}

void callersGrid(dim3 grid) { k<<<grid, 256>>>(); }
