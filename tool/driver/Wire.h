// Turns a result into bytes and back. Both ends are the same build.

#ifndef HIP_TIDY_TOOL_DRIVER_WIRE_H
#define HIP_TIDY_TOOL_DRIVER_WIRE_H

#include "tool/driver/Unit.h"

namespace hiptidy::driver {

std::string encodeResult(UnitResult Result);
UnitResult decodeResult(llvm::StringRef Bytes);

} // namespace hiptidy::driver

#endif // HIP_TIDY_TOOL_DRIVER_WIRE_H
