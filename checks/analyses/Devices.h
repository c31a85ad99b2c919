// What the stream checks share: whose a handle is, and whether that can be
// another device than the one it is used with.

#ifndef HIP_TIDY_CHECKS_ANALYSES_DEVICES_H
#define HIP_TIDY_CHECKS_ANALYSES_DEVICES_H

#include "checks/analyses/DeviceComparison.h"
#include <deque>

namespace hiptidy {

/// One way in which a stream or an event came to belong to a device.
struct Ownership {
  const Term *When;
  const Term *Handle;
  /// Never wrapped as an answer.
  const Term *Device;
  /// Whether hipGetDevice picked it from a table. Otherwise it was created.
  bool IsPicked;
  /// Whether it, or the answer that picked it, was kept in a static variable.
  const Origin *Kept;
  /// The steps from the hipGetDevice or the creation to the use.
  llvm::SmallVector<const Origin *, 8> Steps;
};

llvm::SmallVector<Ownership, 2> owners(RuleContext &C, Value Handle);

/// The device of a handle, as far as it is known from its creation, or with
/// \p MayAssume, from an invariant.
Value deviceOf(RuleContext &C, Value Handle, Value Current,
               bool MayAssume = false);

/// A call that needs a handle to belong to a certain device.
struct HandleUse {
  const engine::Event &At;
  ir::Position Where;
  llvm::StringRef Call;
  /// "stream" or "event".
  llvm::StringRef Noun;
  Value Handle;
  /// The device that it must belong to.
  Value Device;
  /// The releases that reject the call otherwise.
  hip::Releases Versions;
  const Launch *AsLaunch = nullptr;
  /// Whether the handle is a received stream, and the device that of an event
  /// which is recorded on it.
  bool IsForEvent = false;
  /// Whether the call is a library's, which launches on the handle.
  bool IsInLibrary = false;

  Site site() const { return blame(At, Where, Handle.born()); }
  /// Whether another device's handle is rejected anywhere in the target.
  bool canFail(const RuleContext &C) const;
  /// Reads on from a semicolon.
  std::string consequence(const RuleContext &C) const;
  Scenario scenario(llvm::StringRef Detail) const;
};

/// The launches, whose stream must be the current device's, and the recordings
/// of events, which must be their stream's device's. They are in the order in
/// which they happen.
std::deque<HandleUse> handleUses(RuleContext &C);

/// Whether the owner can differ from \p Device at the event while \p Given
/// holds, with no help from an unseen test of either, or of \p Also.
inline bool canDiffer(RuleContext &C, const engine::Event &At,
                      const Ownership &Owner, const Term *Device,
                      const Term *Given, const Term *Also = nullptr) {
  return canDiffer(C, At, Owner.Device, Device, C.Make.both(Owner.When, Given),
                   Also);
}

/// A device in words, for --why.
std::string describeDevice(const Term *Device);

/// Adds the notes on how a handle was picked or created, and came to be used.
void explainOwner(FindingBuilder &Out, const Ownership &Owner,
                  const engine::Event &Use);
/// Adds a note on where a device was selected.
void explainSelection(FindingBuilder &Out, Value Device,
                      const engine::Event &Use);

} // namespace hiptidy

#endif // HIP_TIDY_CHECKS_ANALYSES_DEVICES_H
