// A callable that unseen code is given may have run, so what it changes is lost.
// RUN: hip-tidy %s | count 0
// RUN: hip-tidy --checks='-*,hip-grid-*' %s 2>&1 | FileCheck %s
// CHECK: 2 undecided
#include <functional>
#include <hip/hip_runtime.h>

__global__ void kernel();
void unseen(void (*)());
void unseen(const std::function<void()> &);

static int rows;
static void shrink() { rows = 1; }
void global() {
  rows = 1 << 20;
  unseen(shrink);
  kernel<<<dim3(1, rows), 1>>>();
}

void captured() {
  int own = 1 << 20;
  auto f = [&] { own = 1; };
  unseen(f);
  kernel<<<dim3(1, own), 1>>>();
}

static void toFirst() { (void)hipSetDevice(0); }
void device() {
  hipStream_t stream;
  toFirst();
  (void)hipStreamCreate(&stream);
  (void)hipSetDevice(1);
  unseen(toFirst);
  kernel<<<1, 1, 0, stream>>>();
}
