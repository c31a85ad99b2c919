// What entry points show about the devices that stored handles belong to, and
// the invariants that follow. This is plain data, which passes between tasks.

#ifndef HIP_TIDY_CHECKS_ENGINE_EVIDENCE_H
#define HIP_TIDY_CHECKS_ENGINE_EVIDENCE_H

#include "checks/ir/Archive.h"
#include "checks/ir/Records.h"
#include "llvm/ADT/ArrayRef.h"

namespace hiptidy::engine {

/// One node of a DeviceFormula.
struct FormulaNode {
  enum Kind : uint8_t {
    Index,    ///< The index with this Number in the path to the handle.
    Object,   ///< The object that holds the handle.
    Select,   ///< (aggregate, key).
    Member,   ///< The key for the member Name.
    Pointee,  ///< What (pointer) points into.
    Global,   ///< The global variable whose identity is Number.
    Binary,   ///< (left, right) under the BinaryOp Number.
    Constant, ///< Number.
    Local,    ///< A term, with this Number, that only one trace has.
  };
  Kind K = Constant;
  int64_t Number = 0;
  std::string Name = {};
  ir::Type Ty = {};

  bool operator==(const FormulaNode &) const = default;
};

/// A device in terms of where a handle is kept: `i` or `devices[i]` for
/// `streams[i]`. Each node comes before its operands.
using DeviceFormula = std::vector<FormulaNode>;

bool uses(const DeviceFormula &Formula, FormulaNode::Kind K);

/// A position that does not depend on which files were linked.
struct FilePosition {
  std::string File;
  uint32_t Line = 0, Column = 0;

  auto operator<=>(const FilePosition &) const = default;
};

/// What one place in the code does with the handles of one PathSuffix.
struct HandleSite {
  enum Kind : uint8_t {
    /// It leaves a handle there.
    Stored,
    /// It launches on one, with a device that it has selected.
    Selected,
    /// It launches on one, with whichever device its caller has selected.
    Unselected,
    /// It records one, or records an event on one.
    Recorded,
  };
  Kind K = Stored;
  std::string Suffix;
  FilePosition Where;
  /// The formulas that give the device each time that the place is reached.
  std::vector<DeviceFormula> Candidates;
  /// The device and then each index, where it is always the same number. A
  /// formula may then fit by chance.
  std::vector<std::optional<int64_t>> Constants;
  /// Whether it has other indices than the first use in its entry point.
  bool HasOtherIndices = false;
  /// The identity of the entry point.
  ir::Digest Entry = 0;
};

/// The device that every handle with one PathSuffix belongs to.
struct Invariant {
  std::string Suffix;
  DeviceFormula Device;
  /// Whether all the code that stores such handles shows it. Otherwise the
  /// code that launches on them does.
  bool IsFromWriters = false;
  /// A place that shows it.
  FilePosition Example;
  /// If nearly all entry points that launch on such a handle select its device
  /// first: how many do, and one of those launches.
  uint32_t Siblings = 0;
  FilePosition Sibling;
};

/// The invariant that the sites of one suffix agree on, if any. One
/// that rests on launches needs \p Majority of them for each that disagrees.
std::optional<Invariant> inferInvariant(llvm::ArrayRef<HandleSite> Seen,
                                        unsigned Majority);

HIP_TIDY_RECORD(FormulaNode, K, Number, Name, Ty)
HIP_TIDY_RECORD(FilePosition, File, Line, Column)
HIP_TIDY_RECORD(HandleSite, K, Suffix, Where, Candidates, Constants,
                HasOtherIndices, Entry)
HIP_TIDY_RECORD(Invariant, Suffix, Device, IsFromWriters, Example, Siblings,
                Sibling)

} // namespace hiptidy::engine

#endif // HIP_TIDY_CHECKS_ENGINE_EVIDENCE_H
