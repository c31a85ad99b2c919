// What models can do that no function of HIP does. A model calls an intrinsic
// as a function of HIP named "OWNER#intrinsic", where OWNER is the function
// that is modelled.

#ifndef HIP_TIDY_CHECKS_HIP_INTRINSICS_H
#define HIP_TIDY_CHECKS_HIP_INTRINSICS_H

#include "checks/hip/Api.h"

namespace hiptidy::hip {

enum class Intrinsic {
  Unknown,     ///< A value that only the unseen code knows.
  Bounded,     ///< (least, greatest): an input within these.
  Forget,      ///< (pointer), whose target becomes unknown.
  Memory,      ///< (storage, device, is pinned): a pointer to such memory.
  IsNew,       ///< (pointer): whether its object was seen to be made.
  Free,        ///< (stream, pointer), which goes back to that stream's pool.
  LoadStream,  ///< (table, device): the current stream.
  StoreStream, ///< (table, device, stream).

  // These have rows, as the functions of HIP do.
  Enqueue,      ///< (stream).
  EnqueueRead,  ///< (stream, pointer).
  EnqueueWrite, ///< (stream, pointer).
};

std::string intrinsicName(llvm::StringRef Owner, Intrinsic Which);
std::optional<Intrinsic> findIntrinsic(llvm::StringRef Name);
/// The owner of an intrinsic, and any other name as it is.
inline llvm::StringRef displayName(llvm::StringRef Name) {
  return Name.split('#').first;
}
/// Null for an intrinsic that the engine carries out itself.
const Entry *findEntry(Intrinsic Which);
/// What Intrinsic::Free means for order and memory. It is no call of HIP's, so
/// it does not make its caller worth analysing.
const Entry &poolFree();

} // namespace hiptidy::hip

#endif // HIP_TIDY_CHECKS_HIP_INTRINSICS_H
