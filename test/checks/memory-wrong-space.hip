// RUN: %{check} hip-memory-wrong-space --both
// RUN: %{check} hip-memory-wrong-space --prefixes=CHECK,STRICT Strict=true
#include "buffers.h"
#include <cstring>
#include <string>
#include <vector>

float read() {
  float *a = onDevice(64);
  produce<<<1, 64>>>(a);
  return a[1];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the host reads {{.*}}, which is device memory
  // CHECK-NEXT: note: that is not portable
  // CHECK: note: 'hipMalloc' allocates it here
}

struct Grid {
  float *cells;
};
void member() {
  Grid *grid;
  MUST(hipMalloc(&grid, sizeof(Grid)));
  MUST(hipMalloc(&grid->cells, 256));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the host writes 'grid'
}

void library(const float *from, size_t bytes) {
  float *a = onDevice(64);
  std::memcpy(a, from, bytes);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the host writes
  produce<<<1, 64>>>(a);
}

void vector() {
  std::vector<float> host(64);
  produce<<<1, 64>>>(host.data());
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the kernel 'produce' writes 'host', which is pageable host memory
}

void fromMalloc(float *b) {
  float *host = static_cast<float *>(std::malloc(256));
  consume<<<1, 64>>>(host, b);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: the kernel 'consume' reads {{.*}} pageable
  MUST(hipFree(host));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'hipFree' is given pageable host memory
}

void hostFree() {
  float *host = pinned(64);
  produce<<<1, 64>>>(host);
  std::free(host);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: 'free' is given memory that HIP has allocated
}

void noBody() {
  float local[64];
  fill<<<1, 64>>>(local);
  // STRICT: :[[@LINE-1]]:{{.*}} warning: the kernel 'fill' uses 'local'
}

float kind() {
  float value;
  MUST(hipMemcpy(&value, onDevice(1), 4, Up));
  // STRICT: :[[@LINE-1]]:{{.*}} warning: the kind of the copy says that its destination is on the device, but it is host memory
  return value;
}

int main() {
  MUST(hipSetDevice(1));
  float *a = onDevice(64);
  MUST(hipSetDevice(0));
  produce<<<1, 64>>>(a);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: {{.*}} another GPU's memory, and nothing enables peer access
}

// These are right.

__global__ void keep(float **slot, float *pointer) { *slot = pointer; }
void onlyStored(float **slot) {
  float local;
  keep<<<1, 1>>>(slot, &local);
}

void reachable() {
  std::vector<float> host(64);
  MUST(hipHostRegister(host.data(), 256, 0));
  consume<<<1, 64>>>(pinned(64), host.data());
  MUST(hipHostUnregister(host.data()));
}

void arithmetic() {
  float *a = onDevice(128);
  produce<<<1, 64>>>(&a[64]);
}

template <typename T> struct Managed {
  using value_type = T;
  T *allocate(size_t count) {
    T *data;
    MUST(hipMallocManaged(&data, count * sizeof(T)));
    return data;
  }
  void deallocate(T *data, size_t) { MUST(hipFree(data)); }
};
void ownAllocator() {
  std::vector<float, Managed<float>> values(64);
  produce<<<1, 64>>>(values.data());
}

struct Shared {
  static void *operator new(size_t bytes) {
    return Managed<char>().allocate(bytes);
  }
  float values[64];
};
void ownNew() { produce<<<1, 64>>>((new Shared)->values); }

float byMode(bool onHost) {
  float *a = onHost ? pinned(64) : onDevice(64);
  MUST(hipMemset(a, 0, 256));
  return onHost ? *a : 0;
}
