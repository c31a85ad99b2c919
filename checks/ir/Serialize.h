// Turns a lowered file into bytes and back.

#ifndef HIP_TIDY_CHECKS_IR_SERIALIZE_H
#define HIP_TIDY_CHECKS_IR_SERIALIZE_H

#include "checks/ir/Program.h"

namespace hiptidy::ir {

std::string serialize(Program P);

/// Gives nothing unless the bytes are a program that can be linked and run.
std::optional<Program> deserialize(llvm::StringRef Bytes);

} // namespace hiptidy::ir

#endif // HIP_TIDY_CHECKS_IR_SERIALIZE_H
