// Compresses cache entries. Lowered code and lists of paths shrink about
// tenfold.

#ifndef HIP_TIDY_TOOL_SUPPORT_COMPRESS_H
#define HIP_TIDY_TOOL_SUPPORT_COMPRESS_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace hiptidy::driver {

std::string compress(llvm::StringRef Bytes);

/// Empty if \p Packed is not from compress().
std::string decompress(llvm::StringRef Packed);

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_SUPPORT_COMPRESS_H
