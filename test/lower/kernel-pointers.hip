// RUN: hip-tidy --dump-ir %s -- -std=c++20 | FileCheck %s
#include <hip/hip_runtime.h>

// CHECK-LABEL: kernel @direct
// CHECK: pointer 0 written{{$}}
// CHECK-NEXT: pointer 1 read{{$}}
// CHECK-NEXT: pointer 2 read written atomically{{$}}
// CHECK-NEXT: pointer 3 stored{{$}}
// CHECK-NEXT: pointer 4 written{{$}}
// CHECK-NEXT: pointer 5{{$}}
__global__ void direct(float *out, float *in, int *sum, float *kept,
                       float **table, float *tested) {
  float *row = out + blockIdx.x;
  if (tested)
    row[0] = in[0];
  atomicAdd(sum, 1);
  table[0] = kept;
}

struct View {
  float *data;
  __device__ View(float *data) : data(data) {}
  __device__ float &operator[](int i) const { return data[i]; }
};
struct Pair {
  View to, from;
};
template <typename T> __device__ void copy(T to, const T &from) {
  to[0] = from[0];
}

// CHECK-LABEL: kernel @members
// CHECK: pointer 0.to.data written{{$}}
// CHECK-NEXT: pointer 0.from.data read{{$}}
// CHECK-NEXT: pointer 1 written{{$}}
// CHECK-NEXT: pointer 2 read{{$}}
__global__ void members(Pair pair, float *out, float *in) {
  copy(pair.to, pair.from);
  const Pair own{View(out), View(in)};
  [&] { copy(own.to, own.from); }();
}

__device__ void unseen(float *, const float *);

// CHECK-LABEL: kernel @handsOn
// CHECK: pointer 0 escapes{{$}}
// CHECK-NEXT: pointer 1 read{{$}}
__global__ void handsOn(float *out, float *in) { unseen(out, in); }

// CHECK-LABEL: kernel @declared
// CHECK: pointer 0 escapes{{$}}
// CHECK-NEXT: pointer 1 const escapes{{$}}
__global__ void declared(float *out, const float *in);
void launch() { declared<<<1, 1>>>(nullptr, nullptr); }
