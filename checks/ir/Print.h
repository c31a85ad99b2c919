// The lowered program as text, for people and for tests of lowering.

#ifndef HIP_TIDY_CHECKS_IR_PRINT_H
#define HIP_TIDY_CHECKS_IR_PRINT_H

#include "checks/ir/Program.h"
#include "llvm/Support/raw_ostream.h"

namespace hiptidy::ir {

/// Prints the user's globals, kernels and function bodies, in source order.
void print(const Program &P, llvm::raw_ostream &OS);

} // namespace hiptidy::ir

#endif // HIP_TIDY_CHECKS_IR_PRINT_H
