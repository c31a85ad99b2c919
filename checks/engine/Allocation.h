// What a pointer leads into. The address that an allocation gives is a symbol
// which carries the facts about it, since none of them changes afterwards.

#ifndef HIP_TIDY_CHECKS_ENGINE_ALLOCATION_H
#define HIP_TIDY_CHECKS_ENGINE_ALLOCATION_H

#include "checks/engine/HipValues.h"
#include "checks/hip/Effect.h"

namespace hiptidy::engine {

struct Allocation {
  /// Space::Host stands for pageable memory.
  hip::Space Where;
  /// The device that was current.
  const Term *Device;
  /// Null if the call does not say.
  const Term *Bytes;
  /// The value of the sizeof that went into Bytes, or 0.
  unsigned ElementSize;
  /// Names the call, and its position.
  const Loss *Call;
};

const Term *newAllocation(domain::Terms &Make, const Allocation &Facts,
                          llvm::StringRef Name);
std::optional<Allocation> asAllocation(const Term *Base);

/// The pointer variable, or the object, that an address is derived from. Null
/// for a choice, and for what is no address.
const Term *baseOf(const Term *Address);

/// One of the addresses that a pointer can hold.
struct Target {
  const Term *When, *Base, *Address;

  /// The number of elements from Base to Address. Null if Address is that of a
  /// member.
  const Term *index() const;
};
llvm::SmallVector<Target, 2> targetsOf(domain::Terms &Make,
                                       const Term *Pointer);

/// The value of the sizeof that goes into a size, or 0 if there is none.
unsigned elementSizeIn(Value Bytes);

} // namespace hiptidy::engine

#endif // HIP_TIDY_CHECKS_ENGINE_ALLOCATION_H
