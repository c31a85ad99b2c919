// Carries out what models do beyond the functions of HIP.

#ifndef HIP_TIDY_CHECKS_ENGINE_INTRINSICS_H
#define HIP_TIDY_CHECKS_ENGINE_INTRINSICS_H

#include "checks/domain/State.h"
#include "checks/engine/HipValues.h"
#include "checks/hip/Intrinsics.h"

namespace hiptidy::engine {

struct IntrinsicCall {
  hip::Intrinsic Which;
  /// The function that is modelled.
  llvm::StringRef Owner;
  llvm::ArrayRef<Value> Args;
  ir::Type Result;
  ir::Position Where;
};

Value applyIntrinsic(const IntrinsicCall &Call, domain::Values &Make,
                     domain::State &Now);

/// The device that a pointer from Intrinsic::Memory is on, which is negative
/// for the host. Null for any other term.
const Term *deviceOfMemory(const Term *Pointer);
/// Where such memory is, or Space::Any if that is not known.
hip::Space spaceOfMemory(const Term *Pointer);

} // namespace hiptidy::engine

#endif // HIP_TIDY_CHECKS_ENGINE_INTRINSICS_H
