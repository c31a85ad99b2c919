// What rests on a lost value, or on a flag, is neither reported nor safe.
// RUN: hip-tidy --checks='-*,hip-order-*' %s -- -I %S/Inputs 2>&1 | FileCheck %s
// CHECK: 0 findings {{.*}}; 4 undecided
#include "buffers.h"

static void first(float *a, hipStream_t stream) { produce<<<1, 64>>>(a); }
void lostStream(float *a) {
  hipStream_t stream;
  asm("" : "=r"(stream));
  first(a, stream);
}

static void second(float *a, hipStream_t stream) { produce<<<1, 64>>>(a); }
void lostChoice(float *a, int n) {
  int even = 0;
  for (int i = 0; i < n; ++i)
    even = (even * 3 + 2 * i) % 1000;
  second(a, even % 2 ? nonBlocking() : nullptr);
}

void lostBuffer(hipStream_t stream) {
  float *a;
  asm("" : "=r"(a));
  produce<<<1, 64>>>(a);
}

__global__ void whenReady(volatile int *ready, float *in, float *out) {
  while (*ready == 0)
    ;
  out[threadIdx.x] = in[threadIdx.x];
}
void spins(int *ready, float *a, float *b) {
  produce<<<1, 64, 0, nonBlocking()>>>(a);
  whenReady<<<1, 64, 0, nonBlocking()>>>(ready, a, b);
}
