// RUN: %{check} hip-grid-unchecked-dimension
// RUN: %{check} hip-grid-unchecked-dimension --prefixes=STRICT,HEADS,LANES Strict=true --both
// RUN: %{check} hip-grid-unchecked-dimension --prefixes=HEADS SmallCounts=lane
#include "common.h"
#include <cmath>

void tiles(int rows) {
  k<<<dim3(1, (rows + 15) / 16), 64>>>();
  // STRICT: :[[@LINE-1]]:{{.*}} warning: grid dimension y
  // STRICT: note: 'rows' enters here, and the launch goes wrong when it is 1048561
  k<<<dim3(1, rows >> 4), 64>>>();
  // STRICT: :[[@LINE-1]]:{{.*}} warning: grid dimension y
  k<<<dim3(1, std::ceil(rows / 16.0)), 64>>>();
  // STRICT: :[[@LINE-1]]:{{.*}} warning: grid dimension y
}

struct Tensor {
  int size(int axis) const;
};
void smallCounts(int numHeads, const Tensor &weights, int lanes) {
  k<<<dim3(1, numHeads), 64>>>();
  // HEADS: :[[@LINE-1]]:{{.*}} warning: grid dimension y
  const int n_experts = weights.size(0);
  k<<<dim3(1, n_experts), 64>>>();
  // HEADS: :[[@LINE-1]]:{{.*}} warning: grid dimension y
  k<<<dim3(1, lanes), 64>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y
  // LANES: :[[@LINE-2]]:{{.*}} warning: grid dimension y
}

void oneThreadEach(int64_t n) {
  k<<<n, 1>>>();
  // STRICT: :[[@LINE-1]]:{{.*}} warning: grid dimension x can exceed the limit of 2147483647
}

void countedOnDevice(const int *count) {
  int rows;
  MUST(hipMemcpy(&rows, count, sizeof rows, hipMemcpyDeviceToHost));
  k<<<dim3(1, rows), 64>>>();
  // STRICT: :[[@LINE-1]]:{{.*}} warning: grid dimension y
}

void benchmark(int rows) {
  k<<<dim3(1, rows), 64>>>();
  // STRICT: :[[@LINE-1]]:{{.*}} warning: grid dimension y
}
int main(int, char **argv) { benchmark(atoi(argv[1])); }

void sequences(int n_seq, int seq_len) {
  k<<<dim3(1, n_seq), 64>>>();
  // HEADS: :[[@LINE-1]]:{{.*}} warning: grid dimension y
  k<<<dim3(1, seq_len), 64>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y
  // HEADS: :[[@LINE-2]]:{{.*}} warning: grid dimension y
}
