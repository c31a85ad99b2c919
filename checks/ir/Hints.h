// The words from which the analysis guesses the role of a function or a number,
// where no body or type tells. Users can replace each list.

#ifndef HIP_TIDY_CHECKS_IR_HINTS_H
#define HIP_TIDY_CHECKS_IR_HINTS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <array>
#include <string>
#include <vector>

namespace hiptidy::ir {

struct Hints {
  /// docs/hints.md says what each one does.
  enum Kind {
    SmallCounts,
    GridWords,
    GridQualifiers,
    BlockWords,
    BoundWords,
    ValidatorWords,
    DeviceWords,
    DeviceQualifiers,
    SwitchWords,
    SetterWords,
    GetterWords,
    CaptureWords,
    HardwareWords,
    WaitWords,
    NumKinds,
  };

  struct Row {
    /// The key in .clang-tidy.
    llvm::StringRef Option;
    llvm::StringRef Default;
  };
  /// In the order of Kind.
  static llvm::ArrayRef<Row> table();
  static const Hints &defaults();

  /// In lower case.
  std::array<std::vector<std::string>, NumKinds> Words;

  /// \p List is separated by semicolons, commas or spaces.
  void set(Kind Which, llvm::StringRef List);

  /// Whether \p Word, or its singular, is in the list.
  bool contains(Kind Which, llvm::StringRef Word) const;
  /// Whether any word of \p Identifier is.
  bool matches(Kind Which, llvm::StringRef Identifier) const;

  /// "device", "gpu_id" or "getDeviceIndex", but not "peer_device" or
  /// "devices".
  bool namesOwnDevice(llvm::StringRef Identifier) const;
  /// "grid_y" or "gridSize", but not "grid_points".
  bool namesGrid(llvm::StringRef Identifier) const;
};

} // namespace hiptidy::ir

#endif // HIP_TIDY_CHECKS_IR_HINTS_H
