// RUN: %{check} hip-grid-unchecked-dimension --both
#include "common.h"

void oneEdit(int batch, bool wide) {
  const dim3 grid(1, 1, batch);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension z can exceed the limit of 65535 blocks [hip-
  // CHECK-NEXT: note: '<<<>>>' fails above 65535
  if (wide)
    k<<<grid, 256>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} note: the grid is used here
  else
    k<<<grid, 64>>>();
  // CHECK-NEXT: :[[@LINE-1]]:{{.*}} note: the grid is used here
}

void twoEdits(int batch) {
  const dim3 first(1, 1, batch);
  const dim3 second(2, 1, batch);
  k<<<first, 64>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning:
  k<<<second, 64>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning:
}

void acceptedAtGrid(int batch) {
  const dim3 grid(1, 1, batch); // NOLINT
  k<<<grid, 256>>>();
  k<<<grid, 64>>>();
}

void acceptedAtLaunches(int batch) {
  const dim3 grid(1, 1, batch);
  k<<<grid, 256>>>(); // NOLINT
  k<<<grid, 64>>>();  // NOLINT
}

void acceptedAtOne(int batch) {
  const dim3 grid(1, 1, batch);
  k<<<grid, 256>>>(); // NOLINT
  k<<<grid, 64>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning:
}
