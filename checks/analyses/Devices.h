// What the stream checks share: whose a handle is, and whether that can be
// another device than the one it is used with.

#ifndef HIP_TIDY_CHECKS_ANALYSES_DEVICES_H
#define HIP_TIDY_CHECKS_ANALYSES_DEVICES_H

#include "checks/diagnostics/RuleContext.h"

namespace hiptidy {

/// One way in which a stream or an event came to belong to a device.
struct Ownership {
  const Term *When;
  const Term *Handle;
  /// Never a choice, and never wrapped as an answer.
  const Term *Device;
  /// Whether hipGetDevice picked it from a table. Otherwise it was created.
  bool IsPicked;
  /// Whether it, or the answer that picked it, was kept in a static variable.
  const Origin *Kept;
  /// The steps from the hipGetDevice or the creation to the use.
  llvm::SmallVector<const Origin *, 8> Steps;
};

llvm::SmallVector<Ownership, 2> owners(RuleContext &C, Value Handle);

/// The device of a stream, as far as it is known.
Value deviceOf(RuleContext &C, Value Stream, Value Current);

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

  Site site() const { return blame(At, Where, Handle.born()); }
  /// Whether another device's handle is rejected anywhere in the target.
  bool canFail(const RuleContext &C) const;
  /// Reads on from a semicolon.
  std::string consequence(const RuleContext &C) const;
  Scenario scenario(llvm::StringRef Detail) const;
};

/// The launches, whose stream must be the current device's, and the recordings
/// of events, which must be their stream's device's.
std::vector<HandleUse> handleUses(RuleContext &C);

/// Whether the owner can differ from \p Device at the event while \p Given
/// holds, with no help from an unseen test of either, or of \p Also.
bool canDiffer(RuleContext &C, const engine::Event &At, const Ownership &Owner,
               const Term *Device, const Term *Given,
               const Term *Also = nullptr);

/// The condition under which the program has chosen \p Device itself, rather
/// than left it as the caller had it.
const Term *isChosen(RuleContext &C, const Term *Device);

/// Adds the notes on how a handle was picked or created, and came to be used.
void explainOwner(FindingBuilder &Out, const Ownership &Owner,
                  const engine::Event &Use);
/// Adds a note on where a device was selected.
void exuntainted(FindingBuilder &Out, Value Device);

} // namespace hiptidy

#endif // HIP_TIDY_CHECKS_ANALYSES_DEVICES_H
