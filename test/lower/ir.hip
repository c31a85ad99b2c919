// What lowering makes of control flow, scopes, exceptions and kernels.
// RUN: hip-tidy --dump-ir %s | FileCheck %s
#include <hip/hip_runtime.h>

int counter;
// CHECK: global @counter

__global__ void __launch_bounds__(256) oneRow(float *v) { v[blockIdx.y] = warpSize; }
// CHECK-LABEL: kernel @oneRow
// CHECK-NEXT: max-threads 256
// CHECK-NEXT: unstrided y
// CHECK-NEXT: writes-parameters 0
// CHECK-NEXT: pointer 0 written
// CHECK-NEXT: reads-wave-size

long widen(int n) { return n + 1; }
// CHECK-LABEL: exported function @widen(n: i32) -> i64
// CHECK: %[[N:[0-9]+]] = load i32
// CHECK: %[[SUM:[0-9]+]] = add i32 %[[N]],
// CHECK: %[[WIDE:[0-9]+]] = cast i64 %[[SUM]]
// CHECK: return i64 %[[WIDE]]

void work();
void loop(int n) {
  while (n--)
    work();
}
// CHECK-LABEL: function @loop
// CHECK: loop-test %{{[0-9]+}} to [[END:[0-9]+]]
// CHECK: call @work
// CHECK-NEXT: jump to 1
// CHECK-NEXT: [[END]]: return

struct Guard { ~Guard(); };
void safe() noexcept;
void unwinds() {
  Guard guard;
  work();
  safe();
  work();
}
// Calls that may throw share one landing pad, which runs the destructor.
// CHECK-LABEL: function @unwinds
// CHECK: call @work cleanup [[PAD:[0-9]+]]
// CHECK-NEXT: call @safe ;
// CHECK-NEXT: call @work cleanup [[PAD]]
// CHECK-NEXT: call @Guard::~Guard
// CHECK-NEXT: jump
// CHECK-NEXT: %[[PAD]] = call @Guard::~Guard
// CHECK-NEXT: throw

void catches() {
  try {
    work();
  } catch (int) {
    ++counter;
  }
}
// CHECK-LABEL: function @catches
// CHECK: call @work catch [[HANDLERS:[0-9]+]]
// CHECK: %[[HANDLERS]] = exception
// CHECK: field ._Is int
// CHECK: global @counter
// CHECK: throw

template <int Mode> __global__ void variant(float *v, int n) {
  if constexpr (Mode == 3)
    v[blockIdx.x] = 0;
  else
    for (int i = blockIdx.x; i < n; i += gridDim.x)
      v[i] = Mode;
}
template <int... Modes> void launchAll(float *v) { (variant<Modes><<<1, 1>>>(v, 1), ...); }
template void launchAll<0, 1, 2, 3>(float *);
// Instances are read until one is found that does not stride.
// CHECK-COUNT-4: kernel @variant
// CHECK-NEXT: unstrided x
