// What identifiers say about the things they name. Used only where a body or a
// type cannot tell: for opaque functions, and for the role of a plain integer.

#ifndef HIP_TIDY_CHECKS_IR_NAMES_H
#define HIP_TIDY_CHECKS_IR_NAMES_H

#include "checks/ir/Program.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace hiptidy::ir {

/// Splits "numKVHeads_2" into num, kv and heads.
llvm::SmallVector<std::string, 4> splitWords(llvm::StringRef Identifier);

/// Whether a word of the identifier is one of \p Words, or its plural.
bool hasWord(llvm::StringRef Identifier, llvm::ArrayRef<llvm::StringRef> Words);

/// "device", "gpu_id" or "getDeviceIndex", but not "peer_device" or "devices".
bool namesOwnDevice(llvm::StringRef Identifier);

/// A function that may reject its arguments: "check_shape", "fitsInGrid".
bool namesValidator(llvm::StringRef Identifier);

/// A function or class that may change the current device.
bool namesDeviceSwitch(llvm::StringRef Identifier);

/// An integer that is a bound on another: "max_batch", "chunk".
bool namesBound(llvm::StringRef Identifier);

/// "num_xcds", "kWaveSize", but not "blocks_per_cu".
std::optional<Topology> namesTopology(llvm::StringRef Identifier);

} // namespace hiptidy::ir

#endif // HIP_TIDY_CHECKS_IR_NAMES_H
