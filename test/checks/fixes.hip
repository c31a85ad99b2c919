// The fixed file has the expected text, still parses, and keeps only the findings
// that have no safe fix.
// RUN: rm -rf %t && mkdir -p %t && grep -v '^ *//' %s > %t/test.hip && cd %t
// RUN: clang-tidy -load %{plugin} --checks='-*,hip-*' --config='{}' --quiet --fix test.hip -- %{hip-flags} -w -I %S/Inputs
// RUN: FileCheck %s --input-file=test.hip
// RUN: not hip-tidy test.hip --checks='hip-*' -- -I %S/Inputs | FileCheck %s --check-prefix=LEFT --implicit-check-not=warning:
#include "common.h"
#include <algorithm>
#include <climits>

__global__ void strides(float *v, size_t n) {
  for (size_t y = blockIdx.y; y < n; y += gridDim.y)
    for (size_t x = blockIdx.x; x < n; x += gridDim.x)
      v[y * n + x] = 0;
}
__global__ void oneRow(float *v) { v[blockIdx.y] = 0; }

void clamps(float *v, int rows, size_t n) {
  strides<<<dim3(1, std::min(rows, 65536)), 64>>>(v, n);
  // CHECK: std::min(rows, 65535))
  strides<<<dim3(1, MIN(rows, 1 << 20)), 64>>>(v, n);
  // CHECK: MIN(rows, 65535))
  strides<<<dim3(1, rows > 65536 ? 65536 : rows), 64>>>(v, n);
  // CHECK: rows > 65535 ? 65535 : rows
  strides<<<std::min<size_t>(n, INT_MAX), 256>>>(v, n);
  // CHECK: std::min<size_t>(n, 16777215)
}

template <int Threads> void anyBlock(float *v, size_t n) {
  constexpr size_t most = INT_MAX;
  strides<<<std::min(n, most), Threads>>>(v, n);
  // CHECK: std::min(n, static_cast<size_t>(4194303))
}
template void anyBlock<64>(float *, size_t);
template void anyBlock<1024>(float *, size_t);

void chunks(float *v, int rows) {
  const int chunk = 1 << 16;
  // CHECK: const int chunk = 65535;
  for (int done = 0; done < rows; done += chunk)
    oneRow<<<dim3(1, std::min(chunk, rows - done)), 64>>>(v + done);
}

void literalChunks(float *v, int rows) {
  for (int done = 0; done < rows; done += 65536)
    oneRow<<<dim3(1, std::min(rows - done, 65536)), 64>>>(v + done);
  // CHECK: done += 65535)
  // CHECK-NEXT: rows - done, 65535)
}

// A tighter clamp would skip more work.
void doesNotLoop(float *v, int rows) {
  oneRow<<<dim3(1, std::min(rows, 65536)), 64>>>(v);
  // CHECK: std::min(rows, 65536))
  // LEFT: warning: grid dimension y is clamped
  // LEFT: warning: grid dimension y can exceed
}

extern hipStream_t streams[16];
void adopt(hipStream_t received) {
  int device;
  MUST(hipGetDevice(&device));
  // CHECK: MUST(hipStreamGetDevice(received, &device));
  streams[device] = received;
}
