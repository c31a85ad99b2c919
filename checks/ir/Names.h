// Takes identifiers apart into words.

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

/// "num_xcds", "kWaveSize", but not "blocks_per_cu".
std::optional<Topology> namesTopology(llvm::StringRef Identifier);

} // namespace hiptidy::ir

#endif // HIP_TIDY_CHECKS_IR_NAMES_H
