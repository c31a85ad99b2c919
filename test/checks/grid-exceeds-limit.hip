// RUN: %{check} 'hip-grid-ex*,hip-grid-un*,hip-grid-size*' --both
#include "common.h"
#include <algorithm>
#include <array>
#include <vector>

void atLimit() { k<<<dim3(1, 1, 65535), 64>>>(); }
void pastLimit() { k<<<dim3(1, 1, 65536), 64>>>(); }
// CHECK: :[[@LINE-1]]:24: warning: grid dimension z exceeds the limit of 65535 blocks [hip-grid-exceeds-limit]
// CHECK-NEXT: note: '<<<>>>' fails above 65535
// CHECK-NEXT: :[[@LINE-3]]:35: note: the value is 65536 here

// The fit test knows only the limit on work-items.
static bool fits(const dim3 &grid) {
  const uint64_t most = UINT32_MAX / 1024;
  return grid.x <= most && grid.y <= most && grid.z <= most;
}
static void overIndexSpace(const std::vector<size_t> &extents) {
  dim3 grid(extents[0], extents[1], 1);
  for (size_t d = 2; d < extents.size(); ++d)
    grid.z *= extents[d];
  if (fits(grid))
    k<<<grid, 64>>>();
    // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension z exceeds
}
void classic() { overIndexSpace({5, 5, 5, 240000}); }

void wrongFitTest(unsigned a, unsigned b) {
  const dim3 grid(1, 1, a * b);
  if (fits(grid))
    k<<<grid, 64>>>();
    // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension z can exceed {{.*}} [hip-grid-exceeds-limit]
  // CHECK: note: this test lets up to 4194303 through
}

void clampOffByOne(int n) {
  k<<<dim3(1, std::min(n, 65536)), 64>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y can exceed {{.*}} [hip-grid-exceeds-limit]
  // CHECK: note: this clamp lets up to 65536 through
  // CHECK: note: lower the bound to 65535
}

void wideBoundsOnTiles(int n) {
  k<<<dim3(1, MIN((n + 15) / 16, 1 << 20)), 64>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y can exceed {{.*}} [hip-grid-exceeds-limit]
  const int tiles = (n + 7) / 8;
  if (tiles <= 65536)
    k<<<dim3(1, tiles), 64>>>();
    // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y can exceed {{.*}} [hip-grid-exceeds-limit]
}

void chunksTooLarge(size_t n) {
  constexpr size_t chunk = 1 << 16;
  for (size_t done = 0; done < n; done += chunk)
    k<<<dim3(1, 1, std::min(chunk, n - done)), 64>>>();
    // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension z can exceed {{.*}} [hip-grid-exceeds-limit]
  for (size_t first = 0; first < n; first += chunk) {
    const size_t last = std::min(first + chunk, n);
    k<<<dim3(1, last - first), 64>>>();
    // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y can exceed {{.*}} [hip-grid-exceeds-limit]
  }
}

void limitOfAnotherAxis(size_t n, const hipDeviceProp_t &properties) {
  k<<<dim3(1, std::min<size_t>(n, properties.maxGridSize[0])), 64>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y can exceed {{.*}} [hip-grid-exceeds-limit]
}

void oneOfTwoConstants(bool large) {
  k<<<dim3(1, large ? 100000 : 100), 64>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y can exceed {{.*}} [hip-grid-exceeds-limit]
}

void afterCountedLoop() {
  unsigned rows = 0;
  for (int i = 0; i < 100; ++i)
    rows += 1000;
  k<<<dim3(1, rows), 64>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y exceeds
}

struct Volume {
  static constexpr std::array<int, 2> size = {300, 300};
};
const dim3 fixedGrid(1, 70000);
void constants() {
  k<<<dim3(1, Volume::size[0] * Volume::size[1]), 64>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y exceeds
  k<<<fixedGrid, 64>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y exceeds
}

// The bad value is the caller's, and so is the finding.
static void launchRows(int rows) { k<<<dim3(1, rows), 64>>>(); }
void callers() {
  launchRows(100);
  launchRows(100000);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y exceeds
}

void neverRuns() {
  constexpr int rows = 100000;
  if (rows <= 65535)
    k<<<dim3(1, rows), 64>>>();
}
