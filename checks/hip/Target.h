// The HIP releases and GPUs that the analysed code has to run on.

#ifndef HIP_TIDY_CHECKS_HIP_TARGET_H
#define HIP_TIDY_CHECKS_HIP_TARGET_H

#include "checks/hip/Spelling.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <compare>
#include <string>

namespace hiptidy::hip {

/// A HIP version. 7.11 comes after 7.2.
struct Release {
  unsigned Major;
  unsigned Minor;

  auto operator<=>(const Release &) const = default;
  std::string str() const;
  /// The lowest value of HIP_VERSION in this release.
  unsigned versionNumber() const { return Major * 10000000 + Minor * 100000; }
};

/// The oldest release whose runtime was read.
inline constexpr Release Oldest{5, 7};
/// Stands for every release to come.
inline constexpr Release Future{99, 99};

/// The releases from First to Last, both included.
struct Releases {
  Release First = Oldest;
  Release Last = Future;

  bool overlaps(Releases Other) const {
    return First <= Other.Last && Other.First <= Last;
  }
  /// For example "HIP 6.4 to 7.2".
  std::string str() const;
};

/// The classes of GPU on which launches behave differently, as a bit set.
enum Gpus : unsigned {
  BeforeGfx12 = 1,
  FromGfx12 = 2,
  Nvidia = 4,
  /// Set only when the user named no GPU: the code must be portable.
  Unnamed = 8,
  Amd = BeforeGfx12 | FromGfx12,
  AnyGpu = Amd | Nvidia | Unnamed,
};

struct Target {
  Releases Versions;
  unsigned GpuSet = AnyGpu;
  /// The LDS that a block can have on every AMD GPU of the target.
  uint64_t SharedBytes = 64 << 10;

  bool includes(Releases R, unsigned On = Amd) const {
    return (GpuSet & On) && Versions.overlaps(R);
  }
};

/// Parses "7.2", "7.2.4" or "7.2+". An empty string is every release.
llvm::Expected<Releases> parseReleases(llvm::StringRef Text,
                                       WarningHandler Warn = ignoreWarning);

/// Narrows a target to a list such as "gfx942,nvidia". An empty one is any GPU.
/// So is a well-formed gfx name that is not known, with a warning.
llvm::Error parseGpus(llvm::StringRef Text, Target &Out,
                      WarningHandler Warn = ignoreWarning);

} // namespace hiptidy::hip

#endif // HIP_TIDY_CHECKS_HIP_TARGET_H
