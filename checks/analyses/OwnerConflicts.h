// The ways in which a handle may belong to another device than the one that it
// is used with. Its creation, an invariant or an earlier use tells its owner.

#ifndef HIP_TIDY_CHECKS_ANALYSES_OWNERCONFLICTS_H
#define HIP_TIDY_CHECKS_ANALYSES_OWNERCONFLICTS_H

#include "checks/analyses/Devices.h"

namespace hiptidy {

struct OwnerConflict {
  Ownership Owner;
  /// The device that the handle must belong to.
  const Term *Device;
  /// The conditions under which a difference of the two is a finding in the
  /// default tier, and in the strict one.
  const Term *ByDefault, *IfStrict;
  /// The invariant that gives the owner, or says that it is usually selected.
  const engine::Invariant *Basis = nullptr;
  /// The earlier use that implies the owner, or the device.
  const HandleUse *Earlier = nullptr;
  /// Whether the earlier use is of another handle, and so implies the device.
  bool SharesDevice = false;
};

/// For a handle whose creation was seen.
OwnerConflict conflictWithCreation(RuleContext &C, const HandleUse &Use,
                                   const Ownership &Owner);

/// Is given the uses of a trace in the order in which they happen.
class ConflictFinder {
public:
  explicit ConflictFinder(RuleContext &C) : C(C) {}

  /// Leaves out handles that hipGetDevice has picked, or that a static variable
  /// keeps. \p Use must outlive this.
  llvm::SmallVector<OwnerConflict, 2> add(const HandleUse &Use);

private:
  using Conflicts = llvm::SmallVector<OwnerConflict, 2>;
  struct Record {
    const HandleUse *Use;
    const Term *When, *Device;
  };

  void addCreated(const HandleUse &Use, const Ownership &Owner, Conflicts &Out);
  void addAssumed(const HandleUse &Use, domain::Alternative Handle,
                  Conflicts &Out);
  void addImplied(const HandleUse &Use, domain::Alternative Handle,
                  Conflicts &Out);
  void addSharedDevice(const HandleUse &Use, OwnerConflict Own, Conflicts &Out);

  RuleContext &C;
  /// The first use of each received handle, and the last with another device.
  llvm::DenseMap<const Term *, llvm::SmallVector<Record, 2>> Received;
  /// By the caller's device: the first use with it of a handle whose owner is
  /// known, with that owner.
  llvm::DenseMap<const Term *, Record> WithCallersDevice;
};

} // namespace hiptidy

#endif // HIP_TIDY_CHECKS_ANALYSES_OWNERCONFLICTS_H
