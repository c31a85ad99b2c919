// The order and memory checks do not see the work of a function whose summary
// has no room for it, and so must not call it safe.
// RUN: hip-tidy --why=%s:15 %s -- -I %S/Inputs | FileCheck %s
// CHECK-DAG: hip-order-wrong-stream: undecided: the analysis of 'many' ran out of budget
// CHECK-DAG: hip-memory-freed-in-use: undecided: the analysis of 'many' ran out of budget
// CHECK-DAG: hip-grid-exceeds-limit: safe
#include "buffers.h"

static int many(float **buffers, float *a, int n, hipStream_t stream) {
  PADDING(n)
  int next = 0;
  TEN(TEN(MUST(hipMemsetAsync(buffers[next++], 0, 256, stream));))
  TEN(TEN(MUST(hipMemsetAsync(buffers[next++], 0, 256, stream));))
  TEN(TEN(MUST(hipMemsetAsync(buffers[next++], 0, 256, stream));))
  produce<<<1, 64>>>(a);
  return n;
}

void run(float **buffers, float *a, int n, hipStream_t stream) {
  many(buffers, a, n, stream);
}
