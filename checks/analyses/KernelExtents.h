// Which part of a buffer a kernel uses, as far as its indices say.

#ifndef HIP_TIDY_CHECKS_ANALYSES_KERNELEXTENTS_H
#define HIP_TIDY_CHECKS_ANALYSES_KERNELEXTENTS_H

#include "checks/ir/Program.h"

namespace hiptidy {

struct KernelExtent {
  /// Whether a parameter is added to every index, and so says where it starts.
  bool HasOwnStart = false;
  /// The parameter that an index runs up to, and the size of an element.
  std::optional<unsigned> Count;
  unsigned ElementSize = 0;
};

/// For the pointer that is the kernel's parameter \p Pointer.
KernelExtent findExtent(const ir::Indexing &Indices, unsigned Pointer);

} // namespace hiptidy

#endif // HIP_TIDY_CHECKS_ANALYSES_KERNELEXTENTS_H
