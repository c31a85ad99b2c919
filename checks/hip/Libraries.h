// The calls of hipBLAS and rocBLAS that launch kernels on a handle's stream.

#ifndef HIP_TIDY_CHECKS_HIP_LIBRARIES_H
#define HIP_TIDY_CHECKS_HIP_LIBRARIES_H

#include "llvm/ADT/StringRef.h"

namespace hiptidy::hip {

/// What a function does with the library's handle, which is its first argument.
enum class LibraryEffect {
  None,
  /// Binds the handle to the stream that is its second argument.
  SetStream,
  /// Launches kernels on that stream, without selecting its device.
  Launch,
};

LibraryEffect findLibraryEffect(llvm::StringRef Function);

} // namespace hiptidy::hip

#endif // HIP_TIDY_CHECKS_HIP_LIBRARIES_H
