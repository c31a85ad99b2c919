// RUN: %{check} 'hip-grid-ex*,hip-grid-un*,hip-grid-size*' --silent
// Code that is right, or of which too little is known. None of it is reported.
#include "common.h"
#include <algorithm>
#include <array>
#include <cassert>
#include <climits>
#include <cmath>
#include <stdexcept>
#include <vector>

void clamps(int64_t n) {
  k<<<dim3(1, std::min<int64_t>(n, 65535)), 64>>>();
  k<<<dim3(1, MIN(n, UINT16_MAX)), 64>>>();
  k<<<dim3(1, std::clamp<int64_t>(n, 1, USHRT_MAX)), 64>>>();
  k<<<dim3(1, std::min({n, n + 7, int64_t(65535)})), 64>>>();
  k<<<dim3(1, min(int(n), 65535)), 64>>>();
  k<<<dim3(1, n & 0xffff, n % 65535), 64>>>();
  k<<<dim3(1, uint16_t(n)), 64>>>();
  dim3 grid(1, n);
  if (grid.y > 65535)
    grid.y = 65535;
  k<<<grid, 64>>>();
}

void asserted(int a, int b, int c, size_t d) {
  assert(a <= 65535);
  k<<<dim3(1, a), 64>>>();
  if (__builtin_expect(!(b < 65536), 0))
    throw std::length_error("b");
  k<<<dim3(1, b), 64>>>();
  const bool fits = (c + 1) / 2 * 2 <= 65535;
  if (!fits)
    goto done;
  k<<<dim3(1, c), 64>>>();
done:
  if (d >> 16)
    return;
  k<<<dim3(1, d), 64>>>();
}

void productTested(int a, int b) {
  if (int64_t(a) * b > 65535)
    return;
  k<<<dim3(1, 1, b * a), 64>>>();
}
void quotientTested(size_t a, size_t b) {
  if (b == 0 || a > 65535 / b)
    return;
  k<<<dim3(1, 1, a * b), 64>>>();
}

void chunks(int64_t n) {
  for (int64_t done = 0; done < n; done += 65535)
    k<<<dim3(1, std::min<int64_t>(65535, n - done)), 64>>>();
  for (int64_t first = 0; first < n; first += 65535)
    k<<<dim3(1, std::min<int64_t>(first + 65535, n) - first), 64>>>();
  for (int64_t left = n; left > 0;) {
    const int64_t now = left > 32768 ? 32768 : left;
    k<<<dim3(1, now), 64>>>();
    left -= now;
  }
}

void splits(int64_t n) {
  if (n > 65535) {
    splits(n / 2);
    splits(n - n / 2);
    return;
  }
  k<<<dim3(1, n), 64>>>();
}

void halves(unsigned n) {
  unsigned y = n, z = 1;
  while (y > 65535) {
    y = (y + 1) / 2;
    z *= 2;
  }
  k<<<dim3(1, y, z), 64>>>();
}

void growsTile(int rows) {
  int tile = 1;
  while ((rows + tile - 1) / tile > 65535)
    tile *= 2;
  k<<<dim3(1, (rows + tile - 1) / tile), 64>>>();
}

void spreads(int n) {
  const int z = (n + 65534) / 65535;
  k<<<dim3(1, (n + z - 1) / z, z), 64>>>();
  const int side = int(std::ceil(std::sqrt(n)));
  k<<<dim3(side, side), 64>>>();
}

void everyExtentTested(const std::vector<size_t> &extents) {
  for (size_t extent : extents)
    if (extent > 65535)
      throw std::length_error("extent");
  k<<<dim3(1, extents[5], extents[6]), 64>>>();
}
void testedByAlgorithm(const std::array<size_t, 3> &size) {
  if (std::any_of(size.begin() + 1, size.end(), [](size_t s) { return s > 65535; }))
    return;
  k<<<dim3(1, size[1], size[2]), 64>>>();
}
void testedAgainstTable(const std::array<size_t, 3> &size) {
  constexpr size_t most[] = {1 << 20, 65535, 65535};
  bool fits = true;
  for (int axis = 0; axis < 3; ++axis)
    fits &= size[axis] <= most[axis];
  if (fits)
    k<<<dim3(size[0], size[1], size[2]), 64>>>();
}

void deviceLimits(int n, int device) {
  hipDeviceProp_t properties;
  MUST(hipGetDeviceProperties(&properties, device));
  k<<<dim3(1, std::min(n, properties.maxGridSize[1])), 64>>>();
  int most = 0;
  MUST(hipDeviceGetAttribute(&most, hipDeviceAttributeMaxGridDimZ, device));
  if (n <= most)
    k<<<dim3(1, 1, n), 64>>>();
}

// Bounds whose value is not seen.
struct Context {
  int rowsPerLaunch, y;
  int largestY() const;
};
int limit();
int limited(int n);
bool isSmallEnough(int n);
void validateRows(int n);
void adjust(dim3 &grid);
extern int gridRows;
void unseenClamp(int n, int chunk, const Context &context) {
  k<<<dim3(1, std::min(n, limit())), 64>>>();
  k<<<dim3(1, std::min(n, context.y)), 64>>>();
  k<<<dim3(1, std::min(n, chunk)), 64>>>();
  k<<<dim3(1, std::min(n, gridRows)), 64>>>();
  k<<<dim3(1, limited(n)), 64>>>();
  k<<<std::min(limit(), INT_MAX), 256>>>();
  dim3 grid(1, n);
  adjust(grid);
  k<<<grid, 64>>>();
}
void unseenTest(int a, int b, int c, int d, int e, const Context &context) {
  if (a <= context.largestY())
    k<<<dim3(1, a), 64>>>();
  if (isSmallEnough(b))
    k<<<dim3(1, b), 64>>>();
  validateRows(c);
  k<<<dim3(1, c), 64>>>();
  if (double(d) < 65000.5)
    k<<<dim3(1, d), 64>>>();
  REQUIRE(e <= limit());
  k<<<dim3(1, e), 64>>>();
}

void handled(int n) {
  try {
    if (n > 65535)
      throw std::length_error("n");
  } catch (const std::length_error &) {
    n = 65535;
  }
  k<<<dim3(1, n), 64>>>();
}

void correlated(int n) {
  const bool flat = n > 65535;
  const dim3 grid = flat ? dim3(n) : dim3(1, n);
  k<<<grid, 1>>>();
  int mode = 0;
  if (!flat)
    mode = 2;
  if (mode == 2)
    k<<<dim3(1, n), 64>>>();
}

// Whoever passes in a grid has chosen it.
void forwards(dim3 grid, dim3 block, hipFunction_t f) {
  k<<<grid, block>>>();
  MUST(hipModuleLaunchKernel(f, grid.x, grid.y, grid.z, 64, 1, 1, 0, 0, nullptr, nullptr));
}

class CheckedPlan {
public:
  explicit CheckedPlan(int batch) { resize(batch); }
  void resize(int batch) {
    if (batch > 65535)
      throw std::length_error("batch");
    batch_ = batch;
  }
  void run() const { launch(batch_); }

private:
  static void launch(int n) { k<<<dim3(1, n), 64>>>(); }
  int batch_;
};

template <class T> void internal(T n) { k<<<dim3(1, n), 64>>>(); }
void guardsItsCall(int n) {
  if (n <= 65535)
    internal(n);
}

namespace own {
struct dim3 {
  unsigned x, y, z;
};
int hipLaunchKernel(const void *, dim3, dim3, void **, size_t, void *);
void emulates(unsigned n) { hipLaunchKernel(nullptr, {1, n, 70000}, {1, 1, 1}, nullptr, 0, nullptr); }
} // namespace own

enum class Parts { One, Two, Three };
void checkThat(bool condition);
void smallByType(Parts parts, int n) {
  checkThat(n <= 65535);
  k<<<dim3(1, int(parts) + 1, n), 64>>>();
}

void overlappingMasks(unsigned flags) {
  if ((flags & 6) == 0)
    if (flags & 4)
      k<<<dim3(1, 70000), 64>>>();
}

void reorderedUnseen() {
  std::vector<int> rows{70000, 1};
  std::nth_element(rows.begin(), rows.begin(), rows.end());
  k<<<dim3(1, rows[0]), 64>>>();
}

class Extent {
public:
  explicit Extent(unsigned rows) : rows_(rows) { REQUIRE(rows <= 65535); }
  unsigned rows() const { return rows_; }

private:
  unsigned rows_;
};
void boundedByType(const Extent &first, Extent second) {
  k<<<dim3(1, first.rows(), second.rows()), 64>>>();
}
