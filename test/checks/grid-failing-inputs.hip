// RUN: %{check} hip-grid-unchecked-dimension
// RUN: %{check} hip-grid-unchecked-dimension --prefixes=CHECK,STRICT Strict=true
#include "common.h"
#include <algorithm>
#include <cstdlib>

void onlyInOneMode(int rows, int mode) {
  if (mode == 3)
    k<<<dim3(1, rows), 64>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning:
  // CHECK: note: 'rows' enters here, and the launch goes wrong when it is 65536 and 'mode' = 3
}

void guardsOnlyZ(int rows, int batch) {
  if (batch > 65535)
    return;
  k<<<dim3(1, rows, batch), 64>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y
}

struct Workspace {
  size_t floats;
};

void workspaceIsNoLimit(unsigned rows, const Workspace &scratch) {
  if (scratch.floats < size_t(rows) * 2)
    return;
  k<<<dim3(1, rows), 64>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning:
}

// These fail early only for inputs that are far-fetched.
void pagesOfOne(unsigned tokens, unsigned page) {
  k<<<dim3(1, tokens / page), 64>>>();
  // STRICT: :[[@LINE-1]]:{{.*}} warning:
  // STRICT: note: {{.*}} and 'page' = 1
}

void forDebugging(int rows) {
  if (std::getenv("DUMP_ROWS"))
    k<<<dim3(1, rows), 64>>>();
  // STRICT: :[[@LINE-1]]:{{.*}} warning:
}

struct Queue {
  int batch;
  int generation;
};

void clampedOnSomeGpus(int count, const Queue &queue) {
  const int blocks = queue.generation == 12 ? std::min(count, 65535) : count;
  k<<<dim3(1, 1, blocks), 64>>>();
  // STRICT: :[[@LINE-1]]:{{.*}} warning:
}

void clampedOnRequest(int count, bool clamp) {
  k<<<dim3(1, 1, clamp ? std::min(count, 65535) : count), 64>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning:
}

void inChunks(int count, const Queue &queue) {
  for (int done = 0; done < count; done += queue.batch) {
    const int rest = count - done;
    k<<<dim3(1, 1, queue.batch < rest ? queue.batch : rest), 64>>>();
  }
}
