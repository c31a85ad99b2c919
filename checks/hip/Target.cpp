#include "checks/hip/Target.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/VersionTuple.h"

using namespace llvm;

namespace hiptidy::hip {

std::string Release::str() const { return formatv("{0}.{1}", Major, Minor); }

std::string Releases::str() const {
  if (Last == Future)
    return "HIP " + First.str() + " and later";
  if (First == Last)
    return "HIP " + First.str();
  return "HIP " + First.str() + " to " + Last.str();
}

/// The series of HIP releases. ROCm's previews took the numbers from 7.9 on.
static constexpr Releases KnownReleases[] = {
    {Oldest, Oldest}, {{6, 0}, {6, 4}}, {{7, 0}, {7, 2}}, {{7, 9}, {7, 18}}};

Expected<Releases> parseReleases(StringRef Text, WarningHandler Warn) {
  StringRef Number = Text.trim();
  if (Number.empty() || Number == "all")
    return Releases{};
  const bool AndLater = Number.consume_back("+");
  VersionTuple Version;
  if (Version.tryParse(Number) || !Version.getMinor())
    return createStringError("'" + Text +
                             "' is not a HIP version; write 7.2 or 7.2+");
  const Release First{Version.getMajor(), *Version.getMinor()};
  if (First < Oldest && !AndLater)
    return createStringError("nothing is known about HIP " + First.str() +
                             "; the oldest known release is " + Oldest.str());
  if (First > Future)
    return createStringError("there is no HIP " + First.str());
  if (First >= Oldest && none_of(KnownReleases, [&](Releases Series) {
        return Series.overlaps({First, First});
      })) {
    Release Before = Oldest;
    for (const Releases Series : KnownReleases)
      if (Series.Last < First)
        Before = Series.Last;
    Warn("HIP " + First.str() + " is not a known release" +
         didYouMean(Before.str()));
  }
  return Releases{First, AndLater ? Future : First};
}

/// From ROCm's GPU specifications and, for gfx1250, LLVM's AMDGPU.td.
static uint64_t sharedBytes(StringRef Gpu) {
  // The most that a kernel can opt in to on an H100 or H200.
  if (Gpu == "nvidia")
    return 227 << 10;
  if (Gpu.starts_with("gfx125"))
    return 320 << 10;
  return Gpu.starts_with("gfx950") ? 160 << 10 : 64 << 10;
}

/// LLVM's own list is not used, since a target must not depend on its version.
static constexpr StringRef KnownGpus[] = {
    "any",     "nvidia",  "gfx600",  "gfx601",  "gfx602",  "gfx700",  "gfx701",
    "gfx702",  "gfx703",  "gfx704",  "gfx705",  "gfx801",  "gfx802",  "gfx803",
    "gfx805",  "gfx810",  "gfx900",  "gfx902",  "gfx904",  "gfx906",  "gfx908",
    "gfx909",  "gfx90a",  "gfx90c",  "gfx940",  "gfx941",  "gfx942",  "gfx950",
    "gfx1010", "gfx1011", "gfx1012", "gfx1013", "gfx1030", "gfx1031", "gfx1032",
    "gfx1033", "gfx1034", "gfx1035", "gfx1036", "gfx1100", "gfx1101", "gfx1102",
    "gfx1103", "gfx1150", "gfx1151", "gfx1152", "gfx1153", "gfx1200", "gfx1201",
    "gfx1250", "gfx1251"};

/// The classes that one name stands for.
static Expected<unsigned> parseGpu(StringRef Written, WarningHandler Warn) {
  // The major version, two more digits, and features such as ":xnack-".
  const Regex AmdName("^(gfx([6-9]|[1-9][0-9])[0-9][0-9a-f])(:[a-z]+[-+])*$");
  const std::string Name = Written.lower();
  if (Name == "any" || Name == "nvidia")
    return Name == "any" ? AnyGpu : Nvidia;

  const StringRef Bare = StringRef(Name).split(':').first;
  const auto *Longer =
      find_if(KnownGpus, [&](StringRef Gpu) { return Gpu.starts_with(Bare); });
  const StringRef Nearest =
      Longer != std::end(KnownGpus) ? *Longer : nearestName(Bare, KnownGpus);
  SmallVector<StringRef> Groups;
  if (!AmdName.match(Name, &Groups))
    return createStringError(
        "'" + Written + "' is not a GPU" +
        (spellingDistance(Bare, Nearest) <= 2
             ? didYouMean(Nearest)
             : "; write a name such as gfx942, or nvidia"));
  if (!is_contained(KnownGpus, Groups[1])) {
    Warn("'" + Written + "' is not a known GPU, and counts as any GPU" +
         didYouMean(Nearest));
    return AnyGpu;
  }
  unsigned Major = 0;
  to_integer(Groups[2], Major, 10);
  return Major >= 12 ? FromGfx12 : BeforeGfx12;
}

Error parseGpus(StringRef Text, Target &Out, WarningHandler Warn) {
  SmallVector<StringRef> Names;
  SplitString(Text, Names, ",; \t\r\n");
  unsigned Set = 0;
  uint64_t Shared = Names.empty() ? Target().SharedBytes : UINT32_MAX;
  for (const StringRef Name : Names) {
    Expected<unsigned> Classes = parseGpu(Name, Warn);
    if (!Classes)
      return Classes.takeError();
    Set |= *Classes;
    Shared = std::min(Shared, *Classes == AnyGpu ? Target().SharedBytes
                                                 : sharedBytes(Name.lower()));
  }
  Out.GpuSet = Set ? Set : AnyGpu;
  Out.SharedBytes = Shared;
  return Error::success();
}

} // namespace hiptidy::hip
