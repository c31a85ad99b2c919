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

Expected<Releases> parseReleases(StringRef Text) {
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

Error parseGpus(StringRef Text, Target &Out) {
  // The major version, two more digits, and features such as ":xnack-".
  const Regex AmdName("^gfx([0-9]{1,2})[0-9][0-9a-f](:[a-z]+[-+])*$");
  SmallVector<StringRef> Names;
  SplitString(Text, Names, ",; \t");
  unsigned Set = 0;
  uint64_t Shared = Names.empty() ? Target().SharedBytes : UINT32_MAX;
  for (StringRef Name : Names) {
    const std::string Lower = Name.lower();
    SmallVector<StringRef> Groups;
    unsigned Major = 0;
    Shared = std::min(Shared, sharedBytes(Lower));
    if (Lower == "any")
      Set |= AnyGpu;
    else if (Lower == "nvidia")
      Set |= Nvidia;
    else if (AmdName.match(Lower, &Groups) && to_integer(Groups[1], Major, 10))
      Set |= Major >= 12 ? FromGfx12 : BeforeGfx12;
    else
      return createStringError(
          "'" + Name +
          "' is not a GPU; write a name such as gfx942, or nvidia");
  }
  Out.GpuSet = Set ? Set : AnyGpu;
  Out.SharedBytes = Shared;
  return Error::success();
}

} // namespace hiptidy::hip
