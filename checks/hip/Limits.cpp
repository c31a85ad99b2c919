// File names in the evidence are under hipamd/src of AMD's CLR. No runtime
// source was read for 7.0, 7.1 and 7.11 to 7.17: a row covers those only where
// its comment says why.

#include "checks/hip/Limits.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace hiptidy::hip {
namespace {

struct Row {
  unsigned Paths;
  unsigned Axes;
  uint64_t Max;
  unsigned On;
  Releases Versions;
  Outcome Result = Outcome::Rejected;
};

constexpr unsigned OnX = 1 << X, OnYZ = 1 << Y | 1 << Z, OnAll = OnX | OnYZ;
constexpr unsigned CudaPaths = AnyPath & ~WorkItemPath;

constexpr Row BlockCounts[] = {
    // HIP's NVIDIA platform forwards launches unchanged. Measured on CUDA 13.
    {CudaPaths, OnYZ, 65535, Nvidia, {}},
    // CUDA's published limit.
    {CudaPaths, OnX, INT32_MAX, Nvidia, {}},
    // ihipLaunchKernel in hip_platform.cpp, since 0a918c8f9. Measured on 6.4.3
    // and 7.2.4, as gfx1201.
    {KernelPath, OnYZ, 65536, FromGfx12, {{6, 4}}},
    // hipModuleLaunchKernel in hip_module.cpp, the same in 6.4 and 7.2.
    {ModulePath, OnX, INT32_MAX, Amd, {Oldest, {7, 2}}},
    {ModulePath, OnYZ, 65536, Amd, {{6, 4}, {7, 2}}},
    {ModulePath, OnYZ, 2097151, Amd, {{6, 0}, {6, 3}}},
    {ModulePath, OnYZ, INT32_MAX, Amd, {Oldest, Oldest}},
    // maxGridSize, from ihipGetDeviceProperties in hip_device.cpp.
    {WorkItemPath,
     OnYZ,
     65536,
     Unnamed,
     {Oldest, {7, 2}},
     Outcome::AboveReported},
};

constexpr unsigned DirectPaths =
    KernelPath | ModulePath | CooperativePath | DriverPath;

constexpr Row WorkItems[] = {
    // HIPLaunchParams in ndrange.hpp multiplies in 32 bits and then tests the
    // product. The first and last releases that do so are not known.
    {DirectPaths, OnAll, UINT32_MAX, Amd, {{7, 2}, {7, 2}}, Outcome::Wraps},
    // The 64-bit test, read in 5.7 to 6.4 and in the 2026 development branch.
    {DirectPaths, OnAll, UINT32_MAX, Amd, {Oldest, {6, 4}}},
    // ihipGraphAddKernelNode in hip_graph.cpp has a 64-bit test of its own.
    {GraphPath, OnAll, UINT32_MAX, Amd, {}},
    // validateKernelParams in hip_graph_internal.hpp. Measured on 6.4.3
    // and 7.2.4.
    {NodeUpdatePath, OnAll, UINT32_MAX, Amd, {{6, 4}, {7, 2}}, Outcome::Wraps},
};

std::string describe(const Row &R) {
  if (R.On == Nvidia)
    return formatv("fails above {0} on NVIDIA GPUs", R.Max);
  if (R.Result == Outcome::AboveReported)
    return formatv("is not checked against the {0} that {1} report as the "
                   "device's limit",
                   R.Max, R.Versions.str());
  const StringRef Where = R.On == FromGfx12 ? "gfx12 and later" : "AMD GPUs";
  if (R.Max != UINT32_MAX)
    return formatv("fails above {0} on {1} with {2}", R.Max, Where,
                   R.Versions.str());
  return formatv(R.Result == Outcome::Wraps
                     ? "silently runs too few blocks on {0} with {1}"
                     : "fails on {0} with {1}",
                 Where, R.Versions.str());
}

std::optional<Limit> tightest(ArrayRef<Row> Table, const Target &T,
                              LaunchPath Path, Axis A) {
  SmallVector<const Row *> Rows;
  for (const Row &R : Table)
    if ((R.Paths & Path) && (R.Axes & 1 << A) && T.includes(R.Versions, R.On))
      Rows.push_back(&R);
  if (Rows.empty())
    return std::nullopt;
  sort(Rows, [](const Row *L, const Row *R) {
    return std::pair(L->Max, L) < std::pair(R->Max, R);
  });
  const bool IsOnlyForWave32 = all_of(
      Rows, [](const Row *R) { return R->On == Nvidia || R->On == FromGfx12; });
  // A third, looser limit would only lengthen the message.
  Rows.truncate(std::min<size_t>(Rows.size(), 2));
  return Limit{Rows.front()->Max,
               join(map_range(Rows, [](const Row *R) { return describe(*R); }),
                    ", and "),
               IsOnlyForWave32};
}

} // namespace

std::optional<Limit> blockCountLimit(const Target &T, LaunchPath Path, Axis A) {
  return tightest(BlockCounts, T, Path, A);
}

std::optional<Limit> workItemLimit(const Target &T, LaunchPath Path, Axis A) {
  if (!(T.GpuSet & Amd))
    return std::nullopt;
  if (Path == WorkItemPath)
    return Limit{UINT32_MAX, "takes 32-bit sizes in every HIP release, so "
                             "the upper bits are lost"};
  if (std::optional<Limit> Known = tightest(WorkItems, T, Path, A))
    return Known;
  // Whether an unread release wraps or rejects, its dispatch packet has 32
  // bits.
  return Limit{UINT32_MAX, "fails or runs too few blocks on AMD GPUs with " +
                               T.Versions.str()};
}

} // namespace hiptidy::hip
