// RUN: %{check} 'hip-grid-ex*,hip-grid-un*,hip-grid-size*' --both
// Ways in which an input reaches y or z. Their corrections are in grid-bounded.hip.
#include "common.h"
#include <algorithm>
#include <array>
#include <functional>
#include <memory>
#include <numeric>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

void parameter(int batch) {
  dim3 grid;
  grid.z = batch;
  k<<<grid, 64>>>();
  // CHECK: :[[@LINE-1]]:7: warning: grid dimension z can exceed the limit of 65535 blocks [hip-grid-unchecked-dimension]
  // CHECK-NEXT: note: '<<<>>>' fails above 65535 on NVIDIA GPUs, and fails above 65536 on gfx12 and later with HIP 6.4 and later
  // CHECK-NEXT: :[[@LINE-6]]:20: note: 'batch' enters here, and the launch goes wrong when it is 65536
  // CHECK-NEXT: :[[@LINE-5]]:10: note: it goes into 'grid.z' here
  // CHECK-NEXT: :[[@LINE-5]]:7: note: reject larger sizes first
}

void bothAxes(int rows, int layers) {
  k<<<dim3(1, rows, layers), 64>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y
  // CHECK: note: dimension z has no bound either; it comes from 'layers'
}

struct Shape {
  int64_t extent[4];
  const Shape *parent;
};
void member(const Shape *shape) {
  k<<<dim3(1, shape->parent->extent[2]), 64>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y
  // CHECK: note: 'shape->parent->extent[2]' is read here
}

struct Tensor {
  int64_t size(int axis) const;
  Tensor contiguous() const;
  bool isDense() const;
};
int64_t rowsOf(const Tensor &);
void accessor(const Tensor &t) {
  REQUIRE(t.isDense());
  k<<<dim3(1, t.size(0)), 64>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y
  // CHECK: note: 't.size(0)' is read here
  k<<<dim3(1, rowsOf(t)), 64>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y
  // CHECK: note: 'rowsOf(t)' is read here
  const Tensor copy = t.contiguous();
  k<<<dim3(1, copy.size(1)), 64>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y
}

void trailingExtents(const std::vector<size_t> &extents) {
  dim3 grid(extents[0] / 256, 1, 1);
  for (size_t d = 2; d < extents.size(); ++d)
    grid.z *= extents[d];
  k<<<grid, 256>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension z
}

void accumulated(std::span<const int64_t> extents) {
  const int64_t rest = std::accumulate(extents.begin() + 1, extents.end(), int64_t(1), std::multiplies<>());
  k<<<dim3(1, 1, rest), 256>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension z
}

void byRank(const size_t *extents, int rank) {
  size_t size[3] = {1, 1, 1};
  for (int d = 0; d < rank; ++d)
    size[std::min(d, 2)] *= extents[d];
  REQUIRE(size[1] <= 65535);
  k<<<dim3(1, size[1], size[2]), 256>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension z
}

template <size_t Rank> dim3 fold(const std::array<uint32_t, Rank> &range) {
  dim3 grid(1, 1, 1);
  for (uint32_t extent : range)
    grid.z *= extent;
  return grid;
}
void rangeFor(const std::array<uint32_t, 4> &range) {
  k<<<fold(range), 256>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension z
}

template <class... Extents> unsigned product(Extents... e) { return (1u * ... * e); }
void foldExpression(int a, int b) {
  k<<<dim3(1, 1, product(a, b)), 256>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension z
}

void factorsBoundedApart(int a, int b) {
  REQUIRE(a > 0 && a <= 1000 && b > 0 && b <= 1000);
  k<<<dim3(1, a * b), 64>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y
}

void wrongAxisTested(int rows, int layers) {
  const dim3 grid(1, rows, layers);
  if (grid.y > 65535)
    return;
  k<<<grid, 64>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension z
}

void eitherInsteadOfBoth(int rows, int layers) {
  if (rows > 65535 && layers > 65535)
    return;
  k<<<dim3(1, rows, layers), 64>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y
}

void testOnlyWarns(int rows) {
  if (rows > 65535)
    printf("too many rows: %d\n", rows);
  k<<<dim3(1, rows), 64>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y
}

void changedAfterTest(int rows, int copies) {
  REQUIRE(rows <= 65535);
  rows *= copies;
  k<<<dim3(1, rows), 64>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y
}

void clampResultDropped(int rows) {
  (void)std::min(rows, 65535);
  k<<<dim3(1, std::max(rows, 1)), 64>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y
}

static void clampCopy(dim3 grid) { grid.y = std::min(grid.y, 65535u); }
void clampedByValue(int rows) {
  dim3 grid(1, rows);
  clampCopy(grid);
  k<<<grid, 64>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y
}

void divisorCanBeOne(int rows, bool wide) {
  const int each = wide ? 1 : 8;
  k<<<dim3(1, (rows + each - 1) / each), 64>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y
}

void tilesTimesBatch(int height, int batch) {
  k<<<dim3(1, (height + 15) / 16 * batch), 64>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y
  // CHECK: note: 'batch' enters here, and the launch goes wrong when it is 65536 (on AMD GPUs, 65537){{$}}
}

enum Status { Ok, BadSize, BadPointer, Done };
static Status checkArguments(int n, int lda, const float *a, int batch) {
  if (n < 0 || lda < n || batch < 0)
    return BadSize;
  if (n && !a)
    return BadPointer;
  return n == 0 || batch == 0 ? Done : Ok;
}
Status afterArgumentChecks(int n, int lda, float *a, int batch) {
  if (Status s = checkArguments(n, lda, a, batch); s != Ok)
    return s;
  REQUIRE(batch % 32 == 0);
  k<<<dim3(1, n), 64>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y
  k<<<dim3(1, batch), 64>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y
  // CHECK: note: 'batch' enters here, and the launch goes wrong when it is 65536
  return Ok;
}

void afterLoop(int rows, float *host) {
  for (int i = 0; i < rows; ++i)
    host[i] = 0;
  k<<<dim3(1, rows), 64>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y
}

static void shapeInto(dim3 *grid, unsigned &threads, int rows) {
  *grid = dim3(1, rows);
  threads = 64;
}
void outParameters(int rows) {
  dim3 grid;
  unsigned threads;
  shapeInto(&grid, threads, rows);
  k<<<grid, threads>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y
}

static std::pair<dim3, dim3> asPair(int rows) { return {dim3(1, rows), dim3(64)}; }
static std::tuple<dim3, int> asTuple(int rows) { return std::make_tuple(dim3(1, rows), 64); }
static std::optional<dim3> asOptional(int rows) {
  if (rows <= 0)
    return std::nullopt;
  return dim3(1, rows);
}
void returned(int rows) {
  auto [grid, block] = asPair(rows);
  k<<<grid, block>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y
  const auto [other, threads] = asTuple(rows);
  k<<<other, threads>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y
  std::tie(grid, block) = asPair(rows + 1);
  k<<<grid, block>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y
  if (auto maybe = asOptional(rows))
    k<<<*maybe, 64>>>();
    // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y
}

static void later(const std::function<void(int)> &body, int n) { body(n); }
template <class Body> void dispatch(bool half, Body body) {
  half ? body(short()) : body(float());
}
void defer(std::function<void()> task);
void lambdas(int rows, bool half) {
  auto run = [&] { k<<<dim3(1, rows), 64>>>(); };
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y
  run();
  later([](int n) { k<<<dim3(1, n), 64>>>(); }, rows);
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y
  dispatch(half, [=](auto) { k<<<dim3(1, rows), 64>>>(); });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y
  defer([=] { k<<<dim3(1, rows), 64>>>(); });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y
}

class Plan {
public:
  explicit Plan(int batch) : grid_(1, 1, batch) {}
  void run() const { k<<<grid_, 64>>>(); }
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension z

private:
  dim3 grid_;
};

class Builder {
public:
  Builder &rows(int n) {
    grid_.y = n;
    return *this;
  }
  dim3 grid() const { return grid_; }

private:
  dim3 grid_;
};
void chained(int rows) {
  k<<<Builder().rows(rows).grid(), 64>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y
  auto builder = std::make_unique<Builder>();
  builder->rows(rows);
  k<<<builder->grid(), 64>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y
}

static void viaTable(int rows) { k<<<dim3(1, rows), 64>>>(); }
// CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y
void (*const operations[])(int) = {viaTable};

void inSwitch(int kind, int rows) {
  unsigned y = 1;
  switch (kind) {
  case 0:
    y = 8;
    break;
  case 7:
    y = rows;
    [[fallthrough]];
  default:
    break;
  }
  k<<<dim3(1, y), 64>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y
}

// One place gives one finding, however many instantiations reach it.
template <class Count> void instantiated(Count rows) {
  k<<<dim3(1, rows), 64>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y
}
template void instantiated(int);
template void instantiated(int64_t);

// A wrapper that only passes the grid on is judged at its callers.
static void enqueue(dim3 grid) { k<<<grid, 64>>>(); }
void throughWrapper(int rows) {
  enqueue(dim3(1, 8));
  enqueue(dim3(1, rows));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y
  // CHECK: :[[@LINE-5]]:{{.*}} note: the launch is here
}

void silenced(int rows) {
  k<<<dim3(1, rows), 64>>>(); // NOLINT(hip-grid-unchecked-dimension)
  // NOLINTNEXTLINE
  hipLaunchKernelGGL(k, dim3(1, rows), 64, 0, 0);
}

struct Array {
  int rank() const;
  int extent(int axis) const;
};
void checkThat(bool condition);
void unseenAssertion(const Array &a) {
  checkThat(a.extent(a.rank() - 1) > 0);
  k<<<dim3(1, a.extent(a.rank() - 1)), 64>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y
}

// An unseen test of one member says nothing of the others.
int64_t elementSize(int64_t type);
void otherMemberTested(const Shape *shape) {
  const int64_t stride = shape ? shape->extent[0] : 0;
  const int64_t rows = shape ? shape->extent[1] : 0;
  REQUIRE(stride == elementSize(stride));
  k<<<dim3(1, rows), 64>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y
}

// The finding is where the sizes become a grid.
static void overSizes(int rows, int layers, int copies) {
  enqueue(dim3(rows, layers, copies));
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y
}
void passesSizes(int a, int b, int c) { overSizes(a, b, c); }

// Code that is given a launcher may pass it more than the caller that is seen.
static void handedOut(int rows) {
  k<<<dim3(1, rows), 64>>>();
  // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y
}
void registerLauncher(void (*launcher)(int));
void handsOut() {
  handedOut(8);
  registerLauncher(handedOut);
}

// Only GPUs with waves of 32 limit y and z in this form of launch.
struct Handle { int wavefront_size; };
void byWaveSize(const Handle &handle, hipFunction_t f, int batches) {
  if (handle.wavefront_size == 32) {
    k<<<dim3(1, batches), 32>>>();
    // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y
  } else {
    k<<<dim3(1, batches), 64>>>();
    MUST(hipModuleLaunchKernel(f, 1, batches, 1, 64, 1, 1, 0, nullptr, nullptr, nullptr));
    // CHECK: :[[@LINE-1]]:{{.*}} warning: grid dimension y
  }
}
